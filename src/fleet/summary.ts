import { uniq } from 'es-toolkit'
import { isQueued, placeOf } from '../core/finding.js'
import { hasRun, lacksToken, wasMissed } from '../core/signal.js'
import { FEATURE_NAMES, type Report } from '../features/index.js'
import { dayOf } from '../lib/dates.js'
import { clipped, listed } from '../lib/words.js'
import { unread } from '../render/gaps.js'
import { inTurns, kindOf, ownersOf, todosOf, type Todo } from '../render/queue.js'
import type { RollupItem, RollupRepository } from './rollup.js'

/** A message ends with its advice, so this is far above any that a rule writes. */
const LONGEST_MESSAGE = 2000

/** All that is kept of a report, so that a thousand need not be held whole. */
export interface Summary {
  repository: RollupRepository
  /** Whether this report would have shown the item, had it still been there. */
  couldFind: (item: RollupItem) => boolean
}

function itemOf(todo: Todo): RollupItem {
  const { id, rule, severity = 'warning', message, next, members } = todo
  const [first, second] = members
  const place = first && placeOf(first)
  return {
    id,
    rule,
    kind: kindOf(todo),
    severity,
    message: clipped(message, LONGEST_MESSAGE),
    path: place?.path,
    line: second ? undefined : place?.line,
    owners: ownersOf(todo),
    command: next?.[0]?.command,
    findings: second && members.map((member) => member.id),
    paths: second && uniq(members.flatMap((member) => member.path ?? [])),
    signals: uniq(members.map(({ signal }) => signal)),
  }
}

function lengthOf(list: unknown): number {
  return Array.isArray(list) ? list.length : 0
}

function featuresLeftOut(report: Report): string[] {
  return FEATURE_NAMES.filter((name) => report[name] === undefined)
}

function finder(report: Report): Summary['couldFind'] {
  const ran = new Set(report.signals.filter(hasRun).map(({ name }) => name))
  const missed = new Set(report.signals.filter(wasMissed).map(({ name }) => name))
  const skipped = report.skipped.map(({ path }) => path.replace(/\/$/, ''))
  const isFiltered = report.filter !== undefined
  // With the last file of its kind, a signal goes too.
  const isWhole = featuresLeftOut(report).length === 0
  const wasChecked = (signal: string): boolean => !missed.has(signal) && (isWhole || ran.has(signal))
  return ({ signals, path = '', paths = [path] }) =>
    !isFiltered &&
    (signals.length > 0 ? signals.every(wasChecked) : isWhole && missed.size === 0) &&
    !skipped.some((place) => paths.some((file) => `${file}/`.startsWith(`${place}/`)))
}

export function summarise(name: string, report: Report): Summary {
  const items = inTurns(todosOf(report)).map(itemOf)
  const leftOut = featuresLeftOut(report)
  const url = report.repository?.url
  const repository: RollupRepository = {
    name,
    url: url !== undefined && /^https?:\/\/[^\s@]+$/i.test(url) ? url : undefined,
    commit: report.head,
    day: dayOf(report.now),
    queued: report.findings.filter(isQueued).length,
    todo: items.length,
    read: {
      decisions: lengthOf(report.decisions?.records),
      lessons: lengthOf(report.catalog?.entries),
      guides: lengthOf(report.guides?.files),
      changes: lengthOf(report.changes?.active),
    },
    notChecked: [
      ...unread(report),
      ...(leftOut.length > 0 ? [`${listed(leftOut)} (not part of that scan)`] : []),
      ...(report.filter ? ['whatever a filter left out of that scan'] : []),
    ],
    isOffline: report.signals.some(lacksToken),
    items,
  }
  return { repository, couldFind: finder(report) }
}
