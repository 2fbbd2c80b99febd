import { wasMissed } from '../core/signal.js'
import type { Report } from '../features/index.js'
import { plural } from '../lib/words.js'
import { severityCounts } from './findings.js'

/** The run in one line. It never reads as clean while a check did not run. */
export function verdict({ findings, signals }: Report): string {
  const missed = signals.filter(wasMissed).length
  const found =
    findings.length > 0
      ? `${severityCounts(findings)}.`
      : missed > 0
        ? 'No findings in what was checked.'
        : 'No findings.'
  return missed > 0 ? `${found} ${plural(missed, 'check')} did not run.` : found
}
