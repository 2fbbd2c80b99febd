import type { Commit } from '../../../core/history.js'
import { isProductPath } from '../../../lib/path-kind.js'
import { gistOf, isRelanding } from '../commit-kind.js'
import type { WindowCommit } from '../context.js'
import type { TrunkLog } from '../trunk-log.js'
import { culpritFinder } from './culprits.js'
import { sharedWord } from './shared-cause.js'

/** A revert of the window whose work has not simply been put back. */
export interface Revert {
  revert: WindowCommit
  origin: Commit
  /** A later change took up its subject in the same files, and answers for it now. */
  isRedone: boolean
}

function redoes(later: WindowCommit, origin: WindowCommit, files: ReadonlySet<string>): boolean {
  const shared = later.changes.find(({ path }) => files.has(path))
  return shared !== undefined && sharedWord([origin.subject, later.subject], shared.path) !== undefined
}

function findStanding(log: TrunkLog): Revert[] {
  const culpritOf = culpritFinder(log)
  const reverts = log.current.flatMap((revert, index) => {
    const culprit = revert.type === 'revert' ? culpritOf(revert) : undefined
    return culprit?.outcome === 'reverted' ? [{ revert, index, origin: log.describe(culprit.origin) }] : []
  })
  // Newest first, since a commit that put the work back may have been reverted in turn.
  const undone = new Set<string>()
  const standing: Revert[] = []
  for (const { revert, index, origin } of reverts.reverse()) {
    if (undone.has(revert.sha)) continue
    const later = log.current.slice(index + 1)
    const gist = gistOf(origin.subject)
    const putsBack = ({ subject, body }: WindowCommit): boolean =>
      gistOf(subject) === gist ||
      (isRelanding(subject) && (subject.includes(gist) || [revert, origin].some(({ sha }) => body.includes(sha))))
    if (later.some((commit) => !undone.has(commit.sha) && putsBack(commit))) continue
    undone.add(origin.sha)
    const files = new Set(revert.changes.map(({ path }) => path).filter(isProductPath))
    const isRedone = later.some((commit) => commit.type !== 'revert' && redoes(commit, origin, files))
    // Reverting a revert lands the work again.
    if (origin.type !== 'revert') standing.push({ revert, origin, isRedone })
  }
  return standing
}

const found = new WeakMap<TrunkLog, Revert[]>()

/** Several signals ask, and the search indexes the whole history. */
export function standingReverts(log: TrunkLog): Revert[] {
  const reverts = found.get(log) ?? findStanding(log)
  found.set(log, reverts)
  return reverts
}
