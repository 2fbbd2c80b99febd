import { partition, sumBy } from 'es-toolkit'
import { hasRun, wasMissed, wasUnread } from '../core/signal.js'
import type { Report } from '../features/index.js'
import { groupBy } from '../lib/collections.js'
import { dayOf, type Day } from '../lib/dates.js'
import { clipped, listed } from '../lib/words.js'
import { lapseOf, type Responses } from './answers.js'
import type { CollectedItems } from './collect-items.js'
import { countOf, deltaOf, type Delta } from './delta.js'
import { answeredEntries, entriesOf, freshWords, type Entry } from './entries.js'
import { boxOfKey, lastingFixes, subjectsOf } from './fixes.js'
import { offersOf, withoutWords, type Scanned } from './items.js'
import { endedIds, isRadarItem, kindOf, steadyIds } from './radar-items.js'
import { LAYOUT, type Answer, type Item, type State } from './state.js'
import type { Stock } from './take-stock.js'

export const SHOWN_OF_A_RULE = 10
export const SHOWN_OF_A_GROUP = 30
/** Past this many, findings that are not shown are only counted. */
const MOST_UNSHOWN = 2000

export interface Reconciled {
  state: State
  delta: Delta
  /** A group counts once. */
  openCount: number
  /** Something is open that was not before. Only this reopens an issue that a person closed. */
  hasNews: boolean
}

function coverageOf({ signals, skipped }: Report): Pick<State, 'notChecked' | 'unread'> {
  const causes = groupBy(signals.filter(wasMissed), ({ reason = '', cure }) => `${reason}.${cure ? ` ${cure}` : ''}`)
  const names = (group: Report['signals']): string[] => group.map(({ name }) => name)
  const unread = skipped.filter(wasUnread)
  const files = unread.slice(0, SHOWN_OF_A_RULE).map(({ path, reason }) => ({ path, reason: clipped(reason, 200) }))
  return {
    notChecked: [...causes].slice(0, 8).map(([cause, group]) => clipped(`${listed(names(group), 4)}: ${cause}`, 300)),
    unread: unread.length > 0 ? { files, count: unread.length } : undefined,
  }
}

/** Parts the items into those whose answer holds and the rest. */
function underAnswers(
  { items, radar }: CollectedItems,
  given: Responses['answers'],
  today: Day,
): { answers: State['answers']; unanswered: Item[]; returned: Item[] } {
  const [ended, steady] = [endedIds(radar), steadyIds(radar)]
  // An answer outlives its finding, which may come back with the same evidence.
  const answers = new Map(
    Object.entries(given)
      .filter(([id, { kind }]) => kind !== 'reviewed' || !ended.has(id))
      .map(([id, { item, ...answer }]): [string, Answer] => [id, { rule: item?.rule, path: item?.path, ...answer }]),
  )
  const [unanswered, returned]: [Item[], Item[]] = [[], []]
  for (const item of items.values()) {
    const { id, rule, path, isQuiet, fingerprint } = item
    const answer = answers.has(id) ? given[id] : undefined
    const lapse = answer && lapseOf(answer, steady.has(id) ? { ...item, fingerprint: answer.fingerprint } : item, today)
    if (answer && lapse === undefined) {
      // What was answered stays as it was seen, so that a spill of old answers seldom changes.
      const isAsSeen = answer.item?.message && answer.item.fingerprint === fingerprint && !isRadarItem(item)
      const seen = (isAsSeen && answer.item) || item
      const kept = { ...seen, fingerprint: answer.fingerprint, isQuiet, returned: undefined }
      answers.set(id, { ...answer, rule, path, item: kept })
      continue
    }
    answers.delete(id)
    unanswered.push(lapse === undefined ? item : { ...item, returned: lapse })
    if (lapse !== undefined && !isQuiet) returned.push({ ...item, returned: lapse })
  }
  return { answers: Object.fromEntries(answers), unanswered, returned }
}

/** The first of each rule are shown, and what is back or approved before the others. */
function shownAmong(entries: readonly Entry[], fixes: State['fixes']): Set<Entry> {
  const approved = new Set(Object.keys(fixes).map((key) => boxOfKey(key).id))
  const rank = ({ id, returned }: Entry): number => Number(returned !== undefined || approved.has(id))
  const worded = entries.filter(({ members }) => members.some(({ message }) => message !== ''))
  const byRule = [...groupBy(worded, kindOf).values()]
  return new Set(byRule.flatMap((group) => group.sort((a, b) => rank(b) - rank(a)).slice(0, SHOWN_OF_A_RULE)))
}

/** A shown group keeps every member, so that a tick on it can answer each. */
function stored(shown: readonly Entry[], hidden: readonly Entry[]): Pick<State, 'items' | 'unshown' | 'backlog'> {
  let room = MOST_UNSHOWN
  const waiting = groupBy(
    hidden.flatMap(({ members }) => members),
    ({ rule, signal }) => `${rule} ${signal}`,
  )
  const [named, counted] = partition(
    [...waiting.values()].sort((a, b) => a.length - b.length),
    (group) => (room -= group.length) >= 0,
  )
  return {
    items: shown.flatMap(({ members }) => members.slice(0, SHOWN_OF_A_GROUP)),
    unshown: [...shown.flatMap(({ members }) => members.slice(SHOWN_OF_A_GROUP)), ...named.flat()].map(withoutWords),
    backlog: counted.map((group) => ({
      rule: group[0]?.rule ?? '',
      signal: group[0]?.signal ?? '',
      count: group.length,
      seen: [],
    })),
  }
}

/** The next state: what the scan found, less what people have answered. */
export function reconcile(
  { previous, collected, responses }: Pick<Stock, 'previous' | 'collected' | 'responses'>,
  scanned: Scanned,
): Reconciled {
  const { report, isBrief } = scanned
  const today = dayOf(report.now)
  const { answers, unanswered, returned } = underAnswers(collected, responses.answers, today)
  const withOwnFix = new Set(Object.keys(responses.fixes).map((key) => boxOfKey(key).id))
  const withFix = new Set(Object.entries(responses.fixes).flatMap(([key, fix]) => subjectsOf(key, fix)))
  // A finding with a pull request of its own keeps its own box.
  const open = unanswered.flatMap((item) =>
    item.isQuiet ? [] : withOwnFix.has(item.id) ? { ...item, group: undefined } : item,
  )
  const words = freshWords(scanned, previous)
  const entries = entriesOf(open, words)
  const isShown = shownAmong(entries, responses.fixes)
  const [shown, hidden] = partition(entries, (entry) => isShown.has(entry))
  const { items, unshown, backlog } = stored(shown, hidden)
  const groups = [...shown, ...answeredEntries(answers, words).map(({ entry }) => entry)]
    .filter(({ members }) => members.length > 1)
    .map(({ fingerprint, message, offers, files }) => [fingerprint, { message, offers, files }] as const)
  const counted = [
    ...report.signals.filter(hasRun).map(({ name }) => name),
    ...report.findings.map(({ signal }) => signal),
  ]
  const state: State = {
    ...previous,
    ...(!isBrief && coverageOf(report)),
    layout: LAYOUT,
    lastRun: today,
    head: report.head ?? undefined,
    counted: { ...previous.counted, ...Object.fromEntries(counted.map((name) => [name, today])) },
    items,
    unshown: [...unshown, ...unanswered.filter(({ id, isQuiet }) => isQuiet && withFix.has(id)).map(withoutWords)],
    backlog: [...collected.carriedBacklog, ...backlog],
    groups: Object.fromEntries(groups),
    fixable: entries.filter((entry) => offersOf(entry).length > 0).length,
    answers,
    fixes: lastingFixes(responses.fixes, (id) => collected.items.has(id), entries),
    handled: responses.handled,
    radar: collected.radar,
    reportedWith: collected.reportedWith,
  }
  const delta = deltaOf(
    previous,
    collected,
    { open, returned, answers: { ...previous.answers, ...responses.answers } },
    words,
  )
  const wasTakenBack = open.some(({ id }) => previous.answers[id] !== undefined)
  const openCount = entries.length + sumBy(collected.carriedBacklog, ({ count }) => count)
  return {
    state,
    delta,
    openCount,
    hasNews: openCount > 0 && (countOf(delta.added) > 0 || returned.length > 0 || wasTakenBack),
  }
}
