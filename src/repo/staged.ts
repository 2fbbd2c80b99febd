import fs from 'node:fs'
import { resolve } from 'node:path'
import { once } from 'es-toolkit'
import { overlay } from '../core/overlay.js'
import type { ProposedChange } from '../core/proposed-change.js'
import type { FileTree } from '../core/workspace.js'
import { UsageError } from '../lib/errors.js'
import type { Reading } from '../lib/reading.js'
import { listedPaths } from '../lib/words.js'
import { commitTree, treeOf } from './commit-tree.js'
import { git, nulSeparated } from './git.js'
import type { Checkout } from './locate.js'
import { readChangesBetween } from './log.js'
import { readPatchBetween } from './patch.js'

const STAGED = ['--cached']

function required<T>(reading: Reading<T>): T {
  if (!reading.available) throw new UsageError(`What is staged cannot be read: ${reading.reason}.`)
  return reading.value
}

/** These files as the index holds them. `git write-tree` would be shorter, but it writes to the repository. */
async function indexTree(root: string, paths: ReadonlySet<string>, env: NodeJS.ProcessEnv): Promise<FileTree> {
  const entries = nulSeparated(required(await git(root, ['ls-files', '--stage', '-z'], { env })))
    .map((entry) => ({ fields: entry.split(/[ \t]/, 3), path: entry.slice(entry.indexOf('\t') + 1) }))
    .filter(({ path }) => paths.has(path))
  const unmerged = new Set(entries.filter(({ fields }) => fields[2] !== '0').map(({ path }) => path))
  if (unmerged.size > 0)
    throw new UsageError(`Resolve the conflict in ${listedPaths([...unmerged])} and stage it, then check again.`)
  const listing = entries.map(({ fields: [mode = '', blob = ''], path }) => `${mode} blob ${blob}\t${path}`)
  return treeOf(root, listing.join('\0'))
}

/** The next commit. For `commit --all` or `commit <path>`, git gives its hooks an `indexFile` of that commit's own. */
export async function stagedChange({ root, head }: Checkout, indexFile?: string): Promise<ProposedChange> {
  const env = indexFile ? { GIT_INDEX_FILE: resolve(root, indexFile) } : {}
  // Git would read a missing one as empty, and so every file as deleted.
  if (head !== null && env.GIT_INDEX_FILE !== undefined && !fs.existsSync(env.GIT_INDEX_FILE))
    throw new UsageError(`GIT_INDEX_FILE names ${env.GIT_INDEX_FILE}, which does not exist.`)
  const base = head === null ? treeOf(root, '') : required(await commitTree(root, head))
  const changes = required(await readChangesBetween(root, STAGED, env))
  const removed = changes.flatMap(({ kind, path, from }) => (kind === 'deleted' ? path : (from ?? [])))
  const written = changes.filter(({ kind }) => kind !== 'deleted').map(({ path }) => path)
  return {
    baseSha: head,
    base,
    original: base,
    head: overlay(base, removed, written, await indexTree(root, new Set(written), env)),
    changes,
    patches: once(() => readPatchBetween(root, STAGED, {}, env)),
    isStaged: true,
  }
}
