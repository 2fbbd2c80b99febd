import type { Entry } from '../../analyzers/catalog/entries.js'
import { touchFinder } from '../../evidence/touched.js'
import { append } from '../../model/collections.js'
import { finding, type Finding } from '../../model/finding.js'
import type { ProposedChange } from '../../model/proposed-change.js'
import type { TrackedTarget } from '../../model/radar-memory.js'
import { isReportFile } from '../../model/report-files.js'
import { clipped, listed } from '../../model/words.js'
import type { FileTree } from '../../model/workspace.js'

const MOST_LESSONS = 5
/** A file that more lessons than this name is a hub: only those that dwell on it are about it. */
const MOST_LESSONS_OF_A_FILE = 2
const MENTIONS_TO_DWELL = 3

function quoted(paths: readonly string[]): string {
  return listed(
    paths.map((path) => `\`${path}\``),
    3,
  )
}

/** The lessons written about the changed files, the most telling first. */
export function relevantLessons(entries: readonly Entry[], changed: readonly string[], tree: FileTree): Finding[] {
  const touchedBy = touchFinder(changed, tree)
  const byFile = new Map<string, { entry: Entry; file: string; line: number; mentions: number }[]>()
  for (const entry of entries.filter(
    ({ path, status }) => !changed.includes(path) && status !== 'stale' && status !== 'draft',
  )) {
    for (const [file, found] of touchedBy(entry)) append(byFile, file, { entry, file, ...found })
  }
  const telling = [...byFile.values()].flatMap((hits) =>
    hits.filter(({ mentions }) => hits.length <= MOST_LESSONS_OF_A_FILE || mentions >= MENTIONS_TO_DWELL),
  )
  const byEntry = new Map<Entry, typeof telling>()
  for (const hit of telling) append(byEntry, hit.entry, hit)
  const weight = (hits: typeof telling): number => hits.reduce((sum, { mentions }) => sum + mentions, 0)
  return [...byEntry]
    .sort(([, a], [, b]) => weight(b) - weight(a))
    .slice(0, MOST_LESSONS)
    .map(([{ path, title }, hits]) => {
      const files = hits.map(({ file }) => file)
      const line = hits[0]?.line
      const message = `A lesson was written about ${quoted(files)}: “${clipped(title, 160)}”.`
      return finding({
        rule: 'lesson-relevant',
        path,
        line,
        facts: files,
        message,
        evidence: [{ kind: 'file', path, line }],
        data: { files },
      })
    })
}

export function touchedTargets(targets: readonly TrackedTarget[], changed: readonly string[]): Finding[] {
  return targets.flatMap(({ id, state, paths, headline, firstSeen }) => {
    const [path, ...others] = paths.filter((file) => changed.includes(file))
    if (state === 'struck' || path === undefined) return []
    const message = `${quoted([path, ...others])} ${others.length > 0 ? 'are' : 'is'} part of the open radar target ${id} (${headline}, since ${firstSeen}). If this is its lasting fix, name the target in the commit or the description.`
    return finding({
      rule: 'radar-target-touched',
      path,
      about: [id],
      facts: [],
      message,
      evidence: [{ kind: 'file', path }],
      data: { target: id },
    })
  })
}

/** Moving one whole, as when a folder is renamed, loses nothing. */
export function editedReports({ changes }: ProposedChange): Finding[] {
  return changes
    .filter(
      ({ kind, path, from, similarity }) =>
        kind !== 'added' && isReportFile(from ?? path) && !(similarity === 100 && isReportFile(path)),
    )
    .map(({ kind, path }) =>
      finding({
        rule: 'report-edited',
        path,
        facts: [kind],
        message: `This ${{ deleted: 'deletes', renamed: 'moves' }[kind as string] ?? 'edits'} a stored report. Reports are the record of what was seen, and later runs read them: leave it as it was.`,
        evidence: [{ kind: 'file', path }],
        ...(kind === 'deleted' && { data: { onBase: true } }),
      }),
    )
}
