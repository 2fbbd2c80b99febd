import { finding } from '../core/common-rules.js'
import type { Finding } from '../core/finding.js'
import type { PathChange } from '../core/history.js'
import { isReportFile } from '../core/report-files.js'

const VERBS = { added: 'adds', modified: 'edits', deleted: 'deletes', renamed: 'moves' }

function altersReport({ kind, path, from = path, similarity }: PathChange): boolean {
  // Moving one whole, to another folder of reports, loses nothing.
  const isMovedWhole = similarity === 100 && isReportFile(path)
  return kind !== 'added' && isReportFile(from) && !isMovedWhole
}

export function editedReports(changes: readonly PathChange[]): Finding[] {
  return changes.filter(altersReport).map(({ kind, path }) =>
    finding({
      rule: 'report-edited',
      path,
      facts: [kind],
      message: `This ${VERBS[kind]} a stored report. Reports are the record of what was seen, and later runs read them: leave it as it was.`,
      evidence: [{ kind: 'file', path }],
      ...(kind === 'deleted' && { data: { onBase: true } }),
    }),
  )
}
