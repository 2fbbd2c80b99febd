import fs from 'node:fs'
import os from 'node:os'
import { join } from 'node:path'
import { UsageError } from '../lib/errors.js'
import { git, nulSeparated, type GitOptions } from './git.js'

/** A path as git's index has it. */
export interface IndexEntry {
  path: string
  mode: string
  blob: string
  /** Git does not look at the disk for it, as outside a sparse checkout. */
  isSkipped: boolean
  isUnmerged: boolean
}

export const [SUBMODULE_MODE, LINK_MODE] = ['160000', '120000']

export async function listFiles(root: string, flags: readonly string[]): Promise<string[]> {
  const listing = await git(root, ['ls-files', '-z', ...flags])
  if (!listing.available) throw new UsageError(listing.reason)
  return nulSeparated(listing.value)
}

/** The tracked paths, those deleted from the disk, and the entries of the few that are no plain file there. */
export async function readIndex(root: string): Promise<{ tracked: string[]; deleted: Set<string>; odd: IndexEntry[] }> {
  const [tracked, deleted, odd]: [string[], Set<string>, IndexEntry[]] = [[], new Set(), []]
  for (const row of await listFiles(root, ['-t', '--stage', '--cached', '--deleted'])) {
    const path = row.slice(row.indexOf('\t') + 1)
    if (row.startsWith('R ')) deleted.add(path)
    else tracked.push(path)
    if (row.startsWith('R ') || row.startsWith('H 100')) continue
    const [tag, mode = '', blob = ''] = row.split(' ', 3)
    odd.push({ path, mode, blob, isSkipped: tag === 'S', isUnmerged: tag === 'M' })
  }
  return { tracked: tracked.filter((path) => !deleted.has(path)), deleted, odd }
}

/** Lets git work on these entries alone, through an index of their own. */
export async function withIndexOf<T>(
  root: string,
  entries: readonly IndexEntry[],
  work: (options: GitOptions) => Promise<T>,
): Promise<T> {
  const folder = fs.mkdtempSync(join(os.tmpdir(), 'decay-radar-'))
  const settings = ['core.sparseCheckout=false', 'core.splitIndex=false', 'index.sparse=false']
  const options = { env: { GIT_INDEX_FILE: join(folder, 'index') }, settings }
  try {
    const input = entries.map(({ mode, blob, path }) => `${mode} ${blob}\t${path}\0`).join('')
    const made = await git(root, ['update-index', '-z', '--index-info'], { ...options, input })
    if (!made.available) throw new Error(made.reason)
    return await work(options)
  } finally {
    fs.rmSync(folder, { recursive: true, force: true })
  }
}
