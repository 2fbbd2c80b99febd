import type { MainlineCommit } from '../core/history.js'
import type { Sources } from '../features/index.js'
import { valueOf } from '../lib/reading.js'

type Rename = { from: string; to: string }

/** A folder goes where a file in it went, if that file kept its place inside. */
function renamedBy({ from, to }: Rename, path: string): string | undefined {
  if (from === path) return to
  const inside = from.slice(path.length)
  return from.startsWith(`${path}/`) && to.endsWith(inside) ? to.slice(0, -inside.length) : undefined
}

function renamesIn({ changes }: MainlineCommit): Rename[] {
  return changes.flatMap(({ from, path }) => (from === undefined ? [] : { from, to: path }))
}

/** From its last rename on: an earlier one was of another file with that name. */
function destination(path: string, renames: readonly Rename[]): string | undefined {
  const last = renames.findLastIndex((rename) => renamedBy(rename, path) !== undefined)
  return last < 0 ? undefined : renames.slice(last).reduce((at, rename) => renamedBy(rename, at) ?? at, path)
}

export function existsIn({ workspace }: Pick<Sources, 'workspace'>): (path: string) => boolean {
  return (path) => path !== '' && (workspace.hasFile(path) || workspace.hasFolder(path))
}

/** Those of the paths that are gone, each with its new place if git knows one. */
export async function movedFiles(sources: Sources, paths: readonly string[]): Promise<Map<string, string | undefined>> {
  const exists = existsIn(sources)
  const gone = paths.filter((path) => !exists(path))
  const renames = gone.length > 0 ? (valueOf(await sources.history.mainline())?.commits.flatMap(renamesIn) ?? []) : []
  return new Map(gone.map((path) => [path, destination(path, renames)]))
}
