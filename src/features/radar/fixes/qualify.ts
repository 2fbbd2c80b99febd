import { uniq } from 'es-toolkit'
import type { Evidence } from '../../../core/finding.js'
import type { PathChange } from '../../../core/history.js'
import { daysBetween } from '../../../lib/dates.js'
import { isProductPath } from '../../../lib/path-kind.js'
import { clipped } from '../../../lib/words.js'
import { isCosmetic } from '../commit-kind.js'
import type { WindowCommit } from '../context.js'
import type { GitContext } from '../git-context.js'
import type { RadarTarget } from '../section.js'
import type { TrunkLog } from '../trunk-log.js'
import type { FollowPath } from './renames.js'

/** What the signals that read fixes share. */
export interface FixSources {
  context: GitContext
  log: TrunkLog
  follow: FollowPath
  isExcluded: (path: string) => boolean
}

/** A commit that changes more product files than this is a sweep, whatever it is called. */
const WIDEST_FIX = 8

/** Not those that it added, deleted or only moved. */
export function editedFiles({ changes }: WindowCommit): PathChange[] {
  return changes.filter(({ kind, similarity }) => kind === 'modified' || (kind === 'renamed' && similarity !== 100))
}

/** By its message and author alone. */
export function claimsToFix({ type, isBot, subject }: Pick<WindowCommit, 'type' | 'isBot' | 'subject'>): boolean {
  return (type === 'fix' || type === 'revert') && !isBot && !isCosmetic(subject)
}

export function isNarrow(commit: WindowCommit): boolean {
  return editedFiles(commit).filter(({ path }) => isProductPath(path)).length <= WIDEST_FIX
}

/** A person's correction of behaviour, narrow enough to say something about the files that it touches. */
export function isQualifyingFix(commit: WindowCommit): boolean {
  return claimsToFix(commit) && isNarrow(commit)
}

export function unitsOf(commits: readonly WindowCommit[]): string[] {
  return uniq(commits.map(({ unit }) => unit))
}

export function daysOf(commits: readonly WindowCommit[]): string[] {
  return uniq(commits.map(({ day }) => day)).sort()
}

/** Calendar days from the first to the last, both counted. */
export function spanOf(commits: readonly WindowCommit[]): number {
  const days = daysOf(commits)
  return daysBetween(days[0] ?? '', days.at(-1) ?? '') + 1
}

export function asFix({ sha, subject, day, unit }: WindowCommit): RadarTarget['fixes'][number] {
  return { sha, subject: clipped(subject, 300), date: day, unit }
}

export function asEvidence(commit: WindowCommit): Evidence {
  const { sha, subject, date } = asFix(commit)
  return { kind: 'commit', sha, subject, date }
}
