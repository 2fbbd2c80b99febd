import { append } from '../../../lib/collections.js'
import type { WindowCommit } from '../context.js'

/** A file's name today, or the commit that deleted it. */
export type CurrentPath = { path: string; deletedBy?: undefined } | { path?: undefined; deletedBy: string }

/** `sha` is the commit in which the file had this name. One from before `commits` is followed through all of them. */
export type FollowPath = (path: string, sha?: string) => CurrentPath

/** `commits` are oldest first. */
export function pathFollower(commits: readonly WindowCommit[]): FollowPath {
  const positions = new Map(commits.map(({ sha }, position) => [sha, position]))
  const departures = new Map<string, { position: number; sha: string; to?: string }[]>()
  const vacated = new Set<string>()
  commits.forEach(({ sha, changes }, position) => {
    for (const { kind, path, from = path } of changes) {
      if (kind !== 'deleted' && kind !== 'renamed') continue
      append(departures, from, { position, sha, to: kind === 'renamed' ? path : undefined })
      vacated.add(from)
    }
    for (const { kind, path } of changes) if (kind === 'added' || kind === 'renamed') vacated.delete(path)
  })
  return (start, sha = '') => {
    let [path, after] = [start, positions.get(sha) ?? -1]
    // A branch can change a file under its old name after trunk has moved it.
    if (vacated.has(path)) after = Math.min(after, (departures.get(path)?.at(-1)?.position ?? 0) - 1)
    for (;;) {
      const next = departures.get(path)?.find(({ position }) => position > after)
      if (!next) return { path }
      if (next.to === undefined) return { deletedBy: next.sha }
      ;[path, after] = [next.to, next.position]
    }
  }
}
