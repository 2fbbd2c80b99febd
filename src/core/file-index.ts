import { once } from 'es-toolkit'
import { foldersOf } from '../lib/paths.js'
import { unavailable, type Reading } from '../lib/reading.js'
import { decodeText } from '../lib/text.js'
import { LIMITS } from './limits.js'
import type { FileTree } from './workspace.js'

export const TOO_LARGE = unavailable(`it is over the limit of ${LIMITS.fileBytes / 1024 / 1024} MiB for one file`)

/** A file's text. Within the size limit, a million short lines would still fill the memory. */
export function fileText(bytes: Buffer): Reading<string> {
  const text = decodeText(bytes)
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
