import type { Commit } from '../model/history.js'

/** Where a branch stood just before a time. Undefined when it is younger. */
export function tipBefore(commits: readonly Commit[], tip: string, time: number): string | undefined {
  const bySha = new Map(commits.map((commit) => [commit.sha, commit]))
  let commit = bySha.get(tip)
  while (commit && commit.time >= time) commit = bySha.get(commit.parents[0] ?? '')
  return commit?.sha
}
