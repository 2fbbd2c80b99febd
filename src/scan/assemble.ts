import { uniqueBy } from '../model/collections.js'
import { SEVERITIES, type Finding } from '../model/finding.js'
import type { Report, Results } from '../model/report.js'
import { RULE_NAMES } from '../model/rules/index.js'
import type { Sources } from '../model/sources.js'
import { compareText } from '../model/words.js'
import type { FileTree } from '../model/workspace.js'
import { applyExceptions } from './exceptions.js'

function dueOf({ data }: Finding): string {
  return typeof data?.due === 'string' ? data.due : ''
}

/** The worst first, then the longest overdue. Otherwise the analyzer's own order stands. */
function byImportance(a: Finding, b: Finding): number {
  return (
    SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity) ||
    RULE_NAMES.indexOf(a.rule) - RULE_NAMES.indexOf(b.rule) ||
    compareText(dueOf(a), dueOf(b))
  )
}

/** Joins results into a report. Ignore comments are read from `trusted`. */
export function assembleReport(
  sources: Sources,
  results: readonly Results[],
  trusted: FileTree = sources.workspace,
): Report {
  const found = uniqueBy(
    results.flatMap(({ findings }) => findings),
    ({ id }) => id,
  )
  const { findings, ignored } = applyExceptions(found, sources.config, trusted)
  return {
    schemaVersion: 1,
    now: sources.now.toISOString(),
    head: sources.history.head,
    ...(sources.repository && { repository: sources.repository }),
    findings: findings.sort(byImportance),
    signals: results.flatMap(({ signals }) => signals),
    skipped: uniqueBy(
      results.flatMap(({ skipped }) => skipped),
      ({ path }) => path,
    ),
    ...(ignored && { ignored }),
  }
}
