import { isQueued } from '../core/finding.js'
import type { Filter } from '../core/report.js'
import { wasMissed } from '../core/signal.js'
import type { Report } from '../features/index.js'
import { listed, listedPaths, plural } from '../lib/words.js'
import { severityCounts } from './findings.js'
import { unread } from './gaps.js'
import { todosOf } from './queue.js'

function narrowing({ paths, owners, since }: Filter = {}): string {
  const parts = [
    paths && ` about ${listedPaths(paths)}`,
    owners && ` for ${listed(owners, 3)}`,
    since && ` since ${since}`,
  ]
  return parts.join('')
}

/** As in `3 things to do`. It never reads as clean while something could not be read. */
export function headline(report: Report, count: number): string {
  const { filter } = report
  const isNews = filter?.since !== undefined
  if (count > 0) return `${plural(count, isNews ? 'new thing' : 'thing')} to do${narrowing(filter)}`
  const caveat = unread(report).length > 0 ? ' in what could be read' : ''
  return `Nothing ${isNews ? 'new ' : ''}to do${narrowing(filter)}${caveat}`
}

/** For a run with nothing to do: what it read, and whether that is in order. */
export function assurance(report: Report, read: readonly string[]): string | undefined {
  if (report.filter) return undefined
  const isWhole = unread(report).length === 0
  if (read.length === 0) return isWhole ? 'Found nothing to read.' : undefined
  return `Read ${listed(read)}${isWhole && !report.findings.some(isQueued) ? ': all in order' : ''}.`
}

/** The run in one line, for a log or a reply. */
export function verdict(report: Report): string {
  const missed = report.signals.filter(wasMissed).length
  const found = report.check
    ? severityCounts(report.findings) || 'No findings'
    : headline(report, todosOf(report).length)
  return missed > 0 ? `${found}. ${plural(missed, 'check')} did not run.` : `${found}.`
}
