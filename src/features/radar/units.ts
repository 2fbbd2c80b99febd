import type { Commit } from '../../core/history.js'
import { pullRequestOf } from './commit-kind.js'

/**
 * The change that brought each commit in, by sha: the pull request that its subject names, else the innermost
 * numbered merge, else the outermost merge, else the commit itself.
 */
export function changeUnits(bySha: ReadonlyMap<string, Commit>, tip: string): Map<string, string> {
  const units = new Map<string, string>()
  const pending: { commit: Commit; enclosing?: string }[] = []
  const queueChain = (from: string, enclosing?: string): void => {
    for (let commit = bySha.get(from); commit && !units.has(commit.sha); commit = bySha.get(commit.parents[0] ?? ''))
      pending.push({ commit, enclosing })
  }
  queueChain(tip)
  // Oldest first, so that a branch ends where it meets what trunk already had.
  for (let next = pending.pop(); next; next = pending.pop()) {
    const { sha, subject, parents } = next.commit
    if (units.has(sha)) continue
    const unit = pullRequestOf(subject) ?? next.enclosing ?? sha
    units.set(sha, unit)
    for (const parent of parents.slice(1)) queueChain(parent, unit)
  }
  return units
}

/** Its pull request, else the commit itself: an unnumbered merge has another subject. */
export function cited({ unit, sha }: { unit: string; sha: string }): string {
  return unitName(unit.startsWith('#') ? unit : sha)
}

/** `#12`, or a short sha. */
export function unitName(unit: string): string {
  return unit.startsWith('#') ? unit : unit.slice(0, 7)
}
