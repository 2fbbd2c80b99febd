import fs from 'node:fs'
import { UsageError } from '../lib/errors.js'
import { valueOf } from '../lib/reading.js'
import { git, runGit } from './git.js'

export interface Checkout {
  root: string
  /** The starting folder, from the root. */
  prefix: string
  head: string | null
  isShallow: boolean
}

/** The repository that holds `folder`. */
export async function locateCheckout(folder: string): Promise<Checkout> {
  if (!fs.statSync(folder, { throwIfNoEntry: false })?.isDirectory()) throw new UsageError(`${folder} is not a folder.`)
  const questions = ['--show-toplevel', '--show-prefix', '--is-shallow-repository', '--verify', '--quiet', 'HEAD']
  const { status, stdout, stderr } = await runGit(folder, ['rev-parse', ...questions])
  if (status === null) throw new UsageError(`git could not be started (${stderr}). Install git 2.31 or later.`)
  // 1 means only that there is no commit yet.
  if (status > 1) {
    const cause = stderr.includes('not a git repository') ? '' : ` (${stderr.trim().split('\n')[0] ?? ''})`
    throw new UsageError(`${folder} is not in a git checkout${cause}. Run this inside one, or name one with -C.`)
  }
  const [root = '', prefix = '', shallow, head = ''] = stdout.split('\n')
  return {
    root: fs.realpathSync.native(root),
    prefix: prefix.replace(/\/$/, ''),
    head: head === '' ? null : head,
    isShallow: shallow === 'true',
  }
}

export async function originUrl(root: string): Promise<string | undefined> {
  return valueOf(await git(root, ['config', '--get', 'remote.origin.url']))?.trim()
}
