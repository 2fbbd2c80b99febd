import type { Commit } from '../../core/history.js'

/** Where a branch stood just before a time. Undefined when it is younger. */
export function tipBefore(commits: readonly Commit[], tip: string, time: number): string | undefined {
  const later = new Map(commits.filter((commit) => commit.time >= time).map(({ sha, parents }) => [sha, parents[0]]))
  let sha: string | undefined = tip
  while (sha !== undefined && later.has(sha)) sha = later.get(sha)
  return commits.find((commit) => commit.sha === sha)?.sha
}
