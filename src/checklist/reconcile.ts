import { hasRun, wasMissed } from '../core/signal.js'
import { RULES, type Report } from '../features/index.js'
import { groupBy } from '../lib/collections.js'
import { dayOf } from '../lib/dates.js'
import { clipped, listed } from '../lib/words.js'
import { lapseOf, type Responses } from './answers.js'
import { agesIn, type CollectedItems } from './collect-items.js'
import { BOX_RULE, boxItems, isRadarItem, radarItems, steadyIds } from './radar-items.js'
import type { Answer, Backlog, Item, State } from './state.js'

export const SHOWN_IN_SECTION = 10
/** Past this many, findings that are not shown are only counted. */
const MOST_BACKLOG_IDS = 2000

export interface Delta {
  /** Counts include findings that are too many to be known by id. */
  added: { items: Item[]; count: number }
  cleared: { items: Item[]; count: number }
  returned: Item[]
}

export interface Reconciled {
  state: State
  delta: Delta
  openCount: number
  /** Something is open that was not before. Only this reopens an issue that a person closed. */
  hasNews: boolean
}

export function headingOf({ rule }: { rule: string }): string {
  return RULES[rule]?.heading ?? 'Other findings'
}

function backlogOf(hidden: readonly Item[]): Backlog[] {
  let room = MOST_BACKLOG_IDS
  const groups = [...groupBy(hidden, ({ rule, signal }) => `${rule} ${signal}`).values()].sort(
    (a, b) => a.length - b.length,
  )
  return groups.map((group) => ({
    rule: group[0]?.rule ?? '',
    signal: group[0]?.signal ?? '',
    count: group.length,
    seen: (room -= group.length) < 0 ? [] : group.map(({ id, firstSeen, runs }) => [id, firstSeen, runs]),
  }))
}

function notChecked({ signals }: Report): string[] {
  const causes = groupBy(signals.filter(wasMissed), ({ reason = '', cure }) => `${reason}.${cure ? ` ${cure}` : ''}`)
  return [...causes].slice(0, 8).map(([cause, group]) =>
    clipped(
      `${listed(
        group.map(({ name }) => name),
        4,
      )}: ${cause}`,
      300,
    ),
  )
}

function deltaOf(
  previous: State,
  { items, carriedBacklog }: CollectedItems,
  { answers }: Responses,
  returned: Item[],
): Delta {
  const earlierRadar = radarItems(previous.radar, '').filter(({ rule }) => rule !== BOX_RULE)
  const known = new Set([
    ...agesIn(previous).keys(),
    ...earlierRadar.map(({ id }) => id),
    ...Object.keys({ ...previous.answers, ...answers }),
  ])
  const counted = previous.backlog.filter((group) => !carriedBacklog.includes(group))
  const unknown = groupBy(
    [...items.values()].filter(({ id, rule }) => !known.has(id) && rule !== BOX_RULE),
    ({ rule, signal }) => `${rule} ${signal}`,
  )
  const gone = [...previous.items, ...earlierRadar].filter(
    ({ id }) => !items.has(id) && !previous.answers[id] && !answers[id],
  )
  const delta: Delta = { added: { items: [], count: 0 }, cleared: { items: gone, count: gone.length }, returned }
  for (const { rule, signal, count, seen } of counted) {
    delta.cleared.count += seen.filter(([id]) => !items.has(id)).length
    if (seen.length > 0) continue
    const growth = (unknown.get(`${rule} ${signal}`)?.length ?? 0) - count
    delta[growth > 0 ? 'added' : 'cleared'].count += Math.abs(growth)
    unknown.delete(`${rule} ${signal}`)
  }
  delta.added.items = [...unknown.values()].flat()
  delta.added.count += delta.added.items.length
  return delta
}

/** The next state: what the scan found, less what people have answered. */
export function reconcile(
  previous: State,
  collected: CollectedItems,
  responses: Responses,
  report: Report,
): Reconciled {
  const today = dayOf(report.now)
  // An answer outlives its finding, which may come back with the same evidence.
  const answers = new Map(
    Object.entries(responses.answers).map(([id, answer]): [string, Answer] => [id, { ...answer, item: undefined }]),
  )
  // A struck target that comes back is work to be done again.
  const struck = collected.radar.targets.filter(({ state }) => state === 'struck')
  for (const { id } of struck.flatMap(boxItems)) answers.delete(id)
  const steady = steadyIds(collected.radar)
  const open: Item[] = []
  const returned: Item[] = []
  for (const item of collected.items.values()) {
    const answer = responses.answers[item.id]
    const lapse =
      answer && lapseOf(answer, steady.has(item.id) ? { ...item, fingerprint: answer.fingerprint } : item, today)
    if (answer && lapse === undefined) {
      // What was answered stays as it was seen, so that a spill of old answers seldom changes.
      answers.set(item.id, { ...answer, item: { ...(answer.item ?? item), returned: undefined } })
      continue
    }
    answers.delete(item.id)
    if (item.rule === BOX_RULE) continue
    open.push(lapse === undefined ? item : { ...item, returned: lapse })
    if (lapse !== undefined) returned.push({ ...item, returned: lapse })
  }

  const isFirst = ({ id, returned: why }: Item): number =>
    Number(why !== undefined || responses.fixes[id] !== undefined)
  const sections = [
    ...groupBy(
      open.filter((item) => !isRadarItem(item)),
      headingOf,
    ).values(),
  ].map((group) => group.sort((a, b) => isFirst(b) - isFirst(a)))
  const backlog = [
    ...collected.carriedBacklog,
    ...backlogOf(sections.flatMap((group) => group.slice(SHOWN_IN_SECTION))),
  ]
  const delta = deltaOf(previous, collected, responses, returned)
  const counted = [
    ...report.signals.filter(hasRun).map(({ name }) => name),
    ...report.findings.map(({ signal }) => signal),
  ]
  const state: State = {
    ...previous,
    lastRun: today,
    counted: { ...previous.counted, ...Object.fromEntries(counted.map((name) => [name, today])) },
    items: sections.flatMap((group) => group.slice(0, SHOWN_IN_SECTION)),
    backlog,
    answers: Object.fromEntries(answers),
    fixes: Object.fromEntries(Object.entries(responses.fixes).filter(([id]) => collected.items.has(id))),
    handled: responses.handled,
    radar: collected.radar,
    reportedWith: collected.reportedWith,
    notChecked: notChecked(report),
  }
  const wasTakenBack = open.some(({ id }) => previous.answers[id] !== undefined)
  const openCount = open.length + collected.carriedBacklog.reduce((sum, { count }) => sum + count, 0)
  return {
    state,
    delta,
    openCount,
    hasNews: openCount > 0 && (delta.added.count > 0 || returned.length > 0 || wasTakenBack),
  }
}
