import { once } from 'es-toolkit'
import { foldersOf } from '../lib/paths.js'
import { unavailable, type Reading, type Unavailable } from '../lib/reading.js'
import { decodeText } from '../lib/text.js'
import { LIMITS } from './limits.js'
import type { FileTree } from './workspace.js'

export const TOO_LARGE = unavailable(`it is over the limit of ${LIMITS.fileBytes / 1024 / 1024} MiB for one file`)

/** For a check that takes a word's absence for proof, while `Workspace.unfetched` holds any file. */
export const SEARCH_IS_BLIND = unavailable(
  'this partial clone lacks some files, so they cannot be searched',
  'Check out every file, without `sparse-checkout` or `filter`.',
)

const LFS_POINTER = /^version https:\/\/git-lfs\.github\.com\/spec\/v1\r?\n/

/** Says so when these bytes only stand in for a file. */
export function lfsPointer(bytes: Buffer): Unavailable | undefined {
  return bytes.length < 1024 && LFS_POINTER.test(bytes.toString('latin1'))
    ? unavailable('it is a Git LFS pointer, not the file itself', 'Check out with `lfs: true`, or run `git lfs pull`.')
    : undefined
}

/** The submodule or linked folder that a path lies in. It is listed as a file, and nothing is known of what it holds. */
export function unlistedFolderOf(tree: Pick<FileTree, 'hasFile'>, path: string): string | undefined {
  return [...foldersOf([path])].find((folder) => tree.hasFile(folder))
}

/** A file's text. Within the size limit, a million short lines would still fill the memory. */
export function fileText(bytes: Buffer): Reading<string> {
  const text = lfsPointer(bytes) ?? decodeText(bytes)
  if (!text.available || text.value.length <= LIMITS.fileLines) return text
  const isTooLong = text.value.split('\n', LIMITS.fileLines + 2).length > LIMITS.fileLines + 1
  return isTooLong ? unavailable(`it is over the limit of ${LIMITS.fileLines} lines for one file`) : text
}

/** The look-ups that every tree answers from its list of files. */
export function indexFiles(paths: Iterable<string>): Pick<FileTree, 'files' | 'hasFile' | 'hasFolder'> {
  const files = new Set(paths)
  const folders = once(() => foldersOf(files))
  return {
    files: [...files].sort(),
    hasFile: (path) => files.has(path),
    hasFolder: (path) => path === '' || folders().has(path),
  }
}
