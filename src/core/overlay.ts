import { groupBy } from '../lib/collections.js'
import { unavailable, type Reading } from '../lib/reading.js'
import { indexFiles } from './file-index.js'
import type { FileTree } from './workspace.js'

type Reader = Pick<FileTree, 'readAll'>

const ABSENT = unavailable('it does not exist')

/** A tree that is `under`, but for the paths that were removed and those that `over` now holds. */
export function overlay(
  under: FileTree,
  removed: readonly string[],
  replaced: readonly string[],
  over: Reader,
): FileTree {
  const [gone, isReplaced] = [new Set(removed), new Set(replaced)]
  const index = indexFiles([...under.files.filter((path) => !gone.has(path)), ...replaced])
  const readAll = (paths: readonly string[]): Map<string, Reading<string>> => {
    const sides = groupBy(paths.filter(index.hasFile), (path): Reader => (isReplaced.has(path) ? over : under))
    const texts = new Map([...sides].flatMap(([side, group]) => [...side.readAll(group)]))
    return new Map(paths.map((path) => [path, texts.get(path) ?? ABSENT]))
  }
  return { ...index, readAll, read: (path) => readAll([path]).get(path) ?? ABSENT }
}
