import { uniq } from 'es-toolkit'
import type { FilePatch, History, Mainline } from '../core/history.js'
import { folderOf, foldersOf } from '../lib/paths.js'
import { mapReading, type Reading } from '../lib/reading.js'
import type { Step } from './whereabouts.js'

/** More would not fit on a Windows command line. */
const MOST_PATHSPECS = 150

/** For each of these files, the commits that touched it, newest first, through renames and re-adds. */
export function fileHistories({ commits }: Mainline, paths: Iterable<string>): Map<string, Step[]> {
  const histories = new Map(Array.from(paths, (path): [string, Step[]] => [path, []]))
  const byNameThen = new Map(histories)
  for (let index = commits.length - 1, commit; (commit = commits[index]); index--) {
    const earlierNames: [string, Step[]][] = []
    for (const change of commit.changes) {
      const fileHistory = byNameThen.get(change.path)
      if (!fileHistory || change.kind === 'deleted') continue
      fileHistory.push({ index, commit, change })
      if (change.from === undefined) continue
      byNameThen.delete(change.path)
      earlierNames.push([change.from, fileHistory])
    }
    for (const [name, fileHistory] of earlierNames) byNameThen.set(name, fileHistory)
  }
  return histories
}

/** The paths, or the folders above them when they are too many. None stands for the whole tree. */
function pathspecsFor(paths: readonly string[]): string[] {
  if (paths.length <= MOST_PATHSPECS) return [...paths]
  const folders = uniq(paths.map(folderOf))
  if (folders.includes('')) return []
  const named = new Set(folders)
  return pathspecsFor(folders.filter((folder) => ![...foldersOf([folder])].some((above) => named.has(above))))
}

export interface ChangedLines {
  added: string[]
  removed: string[]
}

/** The lines that each step changed, white space aside, with one process. */
export async function linesChangedBy(
  history: History,
  steps: readonly Step[],
): Promise<Reading<(step: Step) => ChangedLines>> {
  const paths = pathspecsFor(uniq(steps.flatMap(({ change }) => [change.path, change.from ?? change.path])))
  const shas = uniq(steps.map(({ commit }) => commit.sha))
  return mapReading(await history.patchesOf(shas, { paths, ignoreWhitespace: true, linesOnly: true }), (commits) => {
    const patches = new Map<string, FilePatch>()
    for (const [sha, files] of commits) for (const file of files) patches.set(sha + file.path, file)
    return ({ commit, change }) => {
      const hunks = patches.get(commit.sha + change.path)?.hunks ?? []
      return { added: hunks.flatMap(({ added }) => added), removed: hunks.flatMap(({ removed }) => removed) }
    }
  })
}
