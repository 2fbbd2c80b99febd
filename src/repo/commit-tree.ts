import { fileText, indexFiles, TOO_LARGE } from '../core/file-index.js'
import { LIMITS } from '../core/limits.js'
import type { FileTree } from '../core/workspace.js'
import { mapReading, unavailable, type Reading } from '../lib/reading.js'
import { git, gitBytes, nulSeparated } from './git.js'

interface TreeEntry {
  mode: string
  blob: string
  /** NaN when the clone lacks the object. */
  size: number
}

const MISSING = unavailable('the clone lacks its content')

function obstacleTo(entry: TreeEntry | undefined): Reading<string> | undefined {
  if (!entry) return unavailable('it does not exist')
  if (!entry.mode.startsWith('100')) return unavailable('it is not a regular file')
  if (Number.isNaN(entry.size)) return MISSING
  return entry.size > LIMITS.fileBytes ? TOO_LARGE : undefined
}

function readBlobs(root: string, blobs: readonly string[]): Map<string, Reading<string>> {
  const texts = new Map<string, Reading<string>>()
  if (blobs.length === 0) return texts
  const output = gitBytes(root, ['cat-file', '--batch'], `${blobs.join('\n')}\n`)
  if (!output.available) return new Map(blobs.map((blob) => [blob, output]))
  for (let position = 0; position < output.value.length;) {
    const headerEnd = output.value.indexOf('\n', position)
    const [blob = '', , size] = output.value.toString('latin1', position, headerEnd).split(' ')
    position = headerEnd + 1
    if (size === undefined) continue
    texts.set(blob, fileText(output.value.subarray(position, position + Number(size))))
    position += Number(size) + 1
  }
  return texts
}

/** `listing` is as `ls-tree -z --long` prints it. */
export function treeOf(root: string, listing: string): FileTree {
  const entries = new Map<string, TreeEntry>()
  for (const line of nulSeparated(listing)) {
    const tab = line.indexOf('\t')
    const [mode = '', , blob = '', size] = line.slice(0, tab).split(/ +/)
    entries.set(line.slice(tab + 1), { mode, blob, size: Number(size) })
  }
  const readAll = (paths: readonly string[]): Map<string, Reading<string>> => {
    const blobOf = (path: string): string => entries.get(path)?.blob ?? ''
    const texts = readBlobs(root, [...new Set(paths.filter((path) => !obstacleTo(entries.get(path))).map(blobOf))])
    return new Map(paths.map((path) => [path, obstacleTo(entries.get(path)) ?? texts.get(blobOf(path)) ?? MISSING]))
  }
  return { ...indexFiles(entries.keys()), readAll, read: (path) => readAll([path]).get(path) ?? MISSING }
}

export async function commitTree(root: string, commit: string): Promise<Reading<FileTree>> {
  const listing = await git(root, ['ls-tree', '-r', '-z', '--long', '--full-tree', commit])
  return mapReading(listing, (value) => treeOf(root, value))
}
