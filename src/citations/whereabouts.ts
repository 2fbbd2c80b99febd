import { unlistedFolderOf } from '../core/file-index.js'
import { once } from 'es-toolkit'
import type { Mainline, MainlineCommit, PathChange } from '../core/history.js'
import type { FileTree } from '../core/workspace.js'
import { append, groupBy } from '../lib/collections.js'
import { folderOf } from '../lib/paths.js'

/** A change, with the commit that made it and that commit's place on the mainline. */
export interface Step {
  index: number
  commit: MainlineCommit
  change: PathChange
}

/** What became of a file or folder that is no longer there. */
export interface Whereabouts {
  isFolder: boolean
  /** From the step that took the path away to the one that settled it. */
  steps: [Step, ...Step[]]
  /** Where it is today. Absent when it was deleted. */
  to?: string
  /** The lowest on the way, 0 to 100. */
  similarity: number
}

export interface MissingPaths {
  /** Every file that was ever renamed or deleted. */
  files: Iterable<string>
  /** Undefined when no commit explains the path's absence. */
  of(path: string): Whereabouts | undefined
}

const SHELF = /(^|\/)(retired|archived)\//

/** Retiring and archiving also mark a record. In a short one, or where objects are missing, git then sees no rename. */
function withShelvings(changes: readonly PathChange[]): readonly PathChange[] {
  const added = changes.filter(({ kind, path }) => kind === 'added' && SHELF.test(path))
  if (added.length === 0) return changes
  const shelved = new Map(added.map(({ path }) => [path.replace(SHELF, '$1'), path]))
  return changes.map((change) => {
    const path = change.kind === 'deleted' ? shelved.get(change.path) : undefined
    return path === undefined ? change : { kind: 'renamed', from: change.path, path, similarity: 0 }
  })
}

function departuresIn({ commits }: Mainline): { departures: Map<string, Step[]>; returned: Set<string> } {
  const departures = new Map<string, Step[]>()
  const returned = new Set<string>()
  commits.forEach((commit, index) => {
    for (const change of withShelvings(commit.changes)) {
      const left = change.kind === 'deleted' ? change.path : change.from
      if (left !== undefined) {
        append(departures, left, { index, commit, change })
        returned.delete(left)
      }
      if (change.kind !== 'deleted' && departures.has(change.path)) returned.add(change.path)
    }
  })
  return { departures, returned }
}

/** For each folder, the files that the last commit to take any from it took. */
function lastFilesByFolder(departures: ReadonlyMap<string, Step[]>): Map<string, { index: number; files: string[] }> {
  const folders = new Map<string, { index: number; files: string[] }>()
  for (const [file, steps] of departures) {
    const index = steps.at(-1)?.index ?? 0
    for (let folder = folderOf(file); folder !== ''; folder = folderOf(folder)) {
      const last = folders.get(folder)
      if (!last || last.index < index) folders.set(folder, { index, files: [file] })
      else if (last.index === index) last.files.push(file)
    }
  }
  return folders
}

export function traceMissingPaths(mainline: Mainline, tree: Pick<FileTree, 'hasFile'>): MissingPaths {
  const { departures, returned } = departuresIn(mainline)
  const lastFiles = once(() => lastFilesByFolder(departures))

  const ofFile = (path: string): Whereabouts | undefined => {
    const first = departures.get(path)?.at(-1)
    if (!first || returned.has(path)) return undefined
    const steps: Whereabouts['steps'] = [first]
    let last = first
    let similarity = 100
    for (;;) {
      // A file that was deleted and later added again may be another file, so nothing is known of its likeness.
      similarity = Math.min(similarity, last.change.similarity ?? 0)
      const { index, change } = last
      const next = departures.get(change.path)?.find((step) => step.index > index)
      if (!next) break
      steps.push((last = next))
    }
    if (tree.hasFile(last.change.path)) return { isFolder: false, steps, to: last.change.path, similarity }
    return last.change.kind === 'deleted' ? { isFolder: false, steps, similarity } : undefined
  }

  const ofFolder = (folder: string): Whereabouts | undefined => {
    const files = lastFiles().get(folder)?.files ?? []
    const missingPaths = files.flatMap((file) => {
      const whereabouts = ofFile(file)
      const inner = file.slice(folder.length)
      return whereabouts
        ? [{ ...whereabouts, to: whereabouts.to?.endsWith(inner) ? whereabouts.to.slice(0, -inner.length) : undefined }]
        : []
    })
    const moved = missingPaths.filter(({ to }) => to !== undefined)
    const [most = []] = [...groupBy(moved, ({ to }) => to).values()].sort((a, b) => b.length - a.length)
    if (most[0] && most.length * 2 >= files.length) return { ...most[0], isFolder: true }
    return missingPaths[0] && { isFolder: true, steps: [missingPaths[0].steps[0]], similarity: 0 }
  }

  const known = new Map<string, Whereabouts | undefined>()
  return {
    files: [...departures.keys()],
    of: (path) => {
      if (!known.has(path)) known.set(path, unlistedFolderOf(tree, path) ? undefined : (ofFile(path) ?? ofFolder(path)))
      return known.get(path)
    },
  }
}
