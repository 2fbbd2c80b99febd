import { fileText, indexFiles } from '../core/file-index.js'
import { LIMITS } from '../core/limits.js'
import type { FileTree } from '../core/workspace.js'
import { mapReading, unavailable, type Reading } from '../lib/reading.js'
import { missingBlobs, readBlobs, UNFETCHED } from './blobs.js'
import { git, nulSeparated } from './git.js'

/** Texts by blob. Trees that share it fetch a file once, however many of them hold it. */
export type BlobTexts = Map<string, Reading<string>>

/** `listing` is as `ls-tree -z` prints it. */
export function treeOf(
  root: string,
  listing: string,
  missing: ReadonlySet<string> = new Set(),
  texts: BlobTexts = new Map(),
): FileTree {
  const entries = new Map<string, { mode: string; blob: string }>()
  for (const line of nulSeparated(listing)) {
    const tab = line.indexOf('\t')
    const [mode = '', , blob = ''] = line.slice(0, tab).split(' ')
    entries.set(line.slice(tab + 1), { mode, blob })
  }
  const obstacleTo = (path: string): Reading<string> | undefined => {
    const entry = entries.get(path)
    if (!entry) return unavailable('it does not exist')
    if (!entry.mode.startsWith('100')) return unavailable('it is not a regular file')
    return missing.has(entry.blob) ? UNFETCHED : undefined
  }
  const readAll = (paths: readonly string[]): Map<string, Reading<string>> => {
    const blobOf = (path: string): string => entries.get(path)?.blob ?? ''
    const wanted = new Set(paths.filter((path) => !obstacleTo(path) && !texts.has(blobOf(path))).map(blobOf))
    for (const [blob, bytes] of readBlobs(root, [...wanted], LIMITS.fileBytes))
      texts.set(blob, bytes.available ? fileText(bytes.value) : bytes)
    return new Map(paths.map((path) => [path, obstacleTo(path) ?? texts.get(blobOf(path)) ?? UNFETCHED]))
  }
  return { ...indexFiles(entries.keys()), readAll, read: (path) => readAll([path]).get(path) ?? UNFETCHED }
}

export async function commitTree(root: string, commit: string, texts?: BlobTexts): Promise<Reading<FileTree>> {
  const [listing, missing] = await Promise.all([
    git(root, ['ls-tree', '-r', '-z', '--full-tree', commit]),
    missingBlobs(root, commit),
  ])
  return mapReading(listing, (value) => treeOf(root, value, missing, texts))
}
