import { uniq } from 'es-toolkit'
import { indexFiles } from '../core/file-index.js'
import type { Skipped } from '../core/signal.js'
import type { Workspace } from '../core/workspace.js'
import type { FEATURES, Sources } from '../features/index.js'
import { foldersOf } from '../lib/paths.js'

/** Files that show whether any feature would look into a folder. */
const SAMPLES = ['0001-a.md', 'solutions/a.md', 'a/tasks.md', 'changes/a/tasks.md']
const DOCS_FOLDER = /(^|\/)(docs?|documentation)$/i
const DOCUMENT = /\.(md[xc]?|markdown|rst|adoc|asciidoc|txt|\w+rules)$/i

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

function samplesIn(folder: string): string[] {
  return [...SAMPLES, ...(DOCS_FOLDER.test(folder) ? ['adr/0001-a.md'] : [])].map((name) => `${folder}/${name}`)
}

const because = (reason: string) => (path: string) => ({ path, reason })

/** What the features could not know to be missing, because no list of files shows it. */
export async function unlistedPlaces(sources: Sources, features: typeof FEATURES): Promise<Skipped[]> {
  const { workspace } = sources
  const { linkedFolders, submodules } = workspace
  const untracked = (await workspace.untracked()).filter((path) => DOCUMENT.test(path) && !workspace.hasFile(path))
  const isWanted = await wanted(sources, features, [
    ...untracked,
    ...[...linkedFolders, ...submodules].flatMap(samplesIn),
  ])
  const mayHoldDocuments = (folder: string): boolean => samplesIn(folder).some((path) => isWanted.has(path))
  return [
    ...untracked
      .filter((path) => isWanted.has(path))
      .map(because('git does not track it yet; `git add` it, or ignore it')),
    ...linkedFolders.filter(mayHoldDocuments).map(because('it is a symbolic link, and no folder is read through one')),
    ...submodules.map((path): Skipped => ({
      path,
      reason: 'it is a submodule; scan it as a repository of its own',
      ...(!mayHoldDocuments(path) && { isSetAside: true }),
    })),
  ]
}

export async function unreadPlaces(sources: Sources, features: typeof FEATURES): Promise<Skipped[]> {
  return [
    ...(await unlistedPlaces(sources, features)),
    ...unfetchedPlaces(sources.workspace).map(because('this partial clone lacks its content, so no search saw it')),
  ]
}
