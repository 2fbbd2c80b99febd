import { uniq } from 'es-toolkit'
import { indexFiles } from '../core/file-index.js'
import type { Skipped } from '../core/signal.js'
import type { Workspace } from '../core/workspace.js'
import type { FEATURES, Sources } from '../features/index.js'
import { foldersOf } from '../lib/paths.js'

/** Files that show whether any feature would look into a folder. */
const SAMPLES = ['0001-a.md', 'solutions/a.md', 'a/tasks.md', 'changes/a/tasks.md']
const DOCUMENT = /\.(md|mdx|markdown|rst|adoc|asciidoc|txt)$/i

/** Those of these unlisted paths that a feature would read if git listed them. */
async function wanted(sources: Sources, features: typeof FEATURES, paths: readonly string[]): Promise<Set<string>> {
  if (paths.length === 0) return new Set()
  const workspace = { ...sources.workspace, ...indexFiles([...sources.workspace.files, ...paths]) }
  const lists = await Promise.all(
    features.map(async ({ reads }) => (await reads?.())?.({ ...sources, workspace }) ?? []),
  )
  return new Set(lists.flat())
}

/** A folder stands for its files where all of them are missing. */
function unfetchedPlaces({ files, unfetched }: Workspace): string[] {
  if (unfetched.length === 0) return []
  const missing = new Set(unfetched)
  const partlyRead = foldersOf(files.filter((path) => !missing.has(path)))
  return uniq(unfetched.map((path) => [...foldersOf([path])].sort().find((folder) => !partlyRead.has(folder)) ?? path))
}

/** What the features could not know to be missing, because no list of files shows it. */
export async function unreadPlaces(sources: Sources, features: typeof FEATURES): Promise<Skipped[]> {
  const { workspace } = sources
  const untracked = (await workspace.untracked()).filter((path) => DOCUMENT.test(path) && !workspace.hasFile(path))
  const samplesIn = (folder: string): string[] => SAMPLES.map((name) => `${folder}/${name}`)
  const isWanted = await wanted(sources, features, [...untracked, ...workspace.linkedFolders.flatMap(samplesIn)])
  const because = (reason: string) => (path: string) => ({ path, reason })
  return [
    ...untracked.filter((path) => isWanted.has(path)).map(because('git does not track it yet; `git add` it')),
    ...workspace.linkedFolders
      .filter((folder) => samplesIn(folder).some((path) => isWanted.has(path)))
      .map(because('it is a symbolic link, and no folder is read through one')),
    ...workspace.submodules.map(because('it is a submodule; scan it as a repository of its own')),
    ...unfetchedPlaces(workspace).map(because('this partial clone lacks its content, so no search saw it')),
  ]
}
