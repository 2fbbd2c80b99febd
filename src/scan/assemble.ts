import { uniqBy } from 'es-toolkit'
import { SEVERITIES, type Finding } from '../core/finding.js'
import { joinResults, type Results } from '../core/report.js'
import type { FileTree } from '../core/workspace.js'
import { RULE_NAMES, type Report, type Sources } from '../features/index.js'
import { compareText } from '../lib/words.js'
import { withAttention } from './attention.js'
import { applyExceptions } from './exceptions.js'

const RULE_ORDER: readonly string[] = RULE_NAMES

function dueOf({ data }: Finding): string {
  return typeof data?.due === 'string' ? data.due : ''
}

/** The worst first, then the longest overdue. Otherwise the feature's own order stands. */
function byImportance(a: Finding, b: Finding): number {
  return (
    SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity) ||
    RULE_ORDER.indexOf(a.rule) - RULE_ORDER.indexOf(b.rule) ||
    compareText(dueOf(a), dueOf(b))
  )
}

/** Joins results into a report. Ignore comments are read from `trusted`. */
export function assembleReport(
  sources: Sources,
  results: readonly Partial<Results>[],
  trusted: FileTree = sources.workspace,
): Report {
  const joined = joinResults(results)
  const found = uniqBy(joined.findings, ({ id }) => id)
  const { findings, ignored } = applyExceptions(found, sources.config, trusted)
  return {
    schemaVersion: 1,
    now: sources.now.toISOString(),
    head: sources.history.head,
    ...(sources.repository && { repository: sources.repository }),
    findings: findings.map(withAttention).sort(byImportance),
    signals: joined.signals,
    skipped: uniqBy(joined.skipped, ({ path }) => path),
    ...(ignored && { ignored }),
  }
}
