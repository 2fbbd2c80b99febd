import { finding, type Finding } from '../../model/finding.js'
import type { PathChange } from '../../model/history.js'
import type { TrackedTarget } from '../../model/radar-memory.js'
import { isReportFile } from '../../model/report-files.js'
import { listedPaths } from '../../model/words.js'

const VERBS = { added: 'adds', modified: 'edits', deleted: 'deletes', renamed: 'moves' }

export function touchedTargets(targets: readonly TrackedTarget[], changed: ReadonlySet<string>): Finding[] {
  return targets.flatMap(({ id, state, paths, headline, firstSeen }) => {
    const files = paths.filter((file) => changed.has(file))
    const [path] = files
    if (state === 'struck' || path === undefined) return []
    const subject = `${listedPaths(files)} ${files.length > 1 ? 'are' : 'is'}`
    return finding({
      rule: 'radar-target-touched',
      path,
      about: [id],
      facts: [],
      message: `${subject} part of the open radar target ${id} (${headline}, since ${firstSeen}). If this is its lasting fix, name the target in the commit or the description.`,
      evidence: [{ kind: 'file', path }],
      data: { target: id },
    })
  })
}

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
