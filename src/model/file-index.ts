import { once } from './collections.js'
import { LIMITS } from './limits.js'
import { foldersOf } from './paths.js'
import { unavailable } from './reading.js'
import type { FileTree } from './workspace.js'

export const TOO_LARGE = unavailable(`it is over the limit of ${LIMITS.fileBytes / 1024 / 1024} MiB for one file`)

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
