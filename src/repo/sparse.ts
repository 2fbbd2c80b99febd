import fs from 'node:fs'
import { resolve } from 'node:path'
import { attempt, once, partition } from 'es-toolkit'
import { LIMITS } from '../core/limits.js'
import { picomatch } from '../lib/on-demand.js'
import { folderOf, isMarkdown } from '../lib/paths.js'
import { valueOf, type Reading } from '../lib/reading.js'
import { missingBlobs, readBlobs, UNFETCHED } from './blobs.js'
import { git } from './git.js'
import type { IndexEntry } from './index-entries.js'

/** The tracked files that a sparse checkout leaves off the disk. */
export interface AbsentFiles {
  /** Those whose content git has. */
  stored: IndexEntry[]
  unfetched: string[]
  /** Undefined for any other file. */
  read(path: string, mostBytes: number): Reading<Buffer> | undefined
}

export async function absentFiles(root: string, entries: readonly IndexEntry[]): Promise<AbsentFiles> {
  const missing = entries.length > 0 ? await missingBlobs(root, 'HEAD') : new Set()
  const [unfetched, stored] = partition(entries, ({ blob }) => missing.has(blob))
  const blobs = new Map(entries.map(({ path, blob }) => [path, blob]))
  // Documents are read by the thousand, and must not cost a process each.
  const documents = once(() =>
    readBlobs(
      root,
      stored.filter(({ path }) => isMarkdown(path)).map(({ blob }) => blob),
      LIMITS.fileBytes,
    ),
  )
  return {
    stored,
    unfetched: unfetched.map(({ path }) => path),
    read(path, mostBytes) {
      const blob = blobs.get(path)
      if (blob === undefined) return undefined
      if (missing.has(blob)) return UNFETCHED
      const isDocument = isMarkdown(path) && mostBytes === LIMITS.fileBytes
      return (isDocument ? documents() : readBlobs(root, [blob], mostBytes)).get(blob) ?? UNFETCHED
    },
  }
}

function sparseRule(line: string): { includes: boolean; matches: (path: string, isFolder: boolean) => boolean } {
  const pattern = line.replace(/^!|\/$/g, '')
  const glob = pattern.includes('/') ? pattern.replace(/^\//, '') : `**/${pattern}`
  const isMatch = picomatch()(glob.replace(/[()]/g, '\\$&') || '*', { dot: true, nobrace: true, nonegate: true })
  return {
    includes: !line.startsWith('!'),
    matches: (path, isFolder) => (isFolder || !line.endsWith('/')) && isMatch(path),
  }
}

/** Whether `git add` would take a new file at a path. Only from 2.41 on can git itself be asked. */
export async function sparseMatcher(root: string): Promise<(path: string) => boolean> {
  const ask = async (...args: string[]): Promise<string> => valueOf(await git(root, args))?.trim() ?? ''
  if ((await ask('config', '--type=bool', 'core.sparseCheckout')) !== 'true') return () => true
  const file = resolve(root, await ask('rev-parse', '--git-path', 'info/sparse-checkout'))
  const [, text] = attempt(() => fs.readFileSync(file, 'utf8'))
  if (text === null) return () => true
  const rules = (text.match(/^[^#\s].*/gm) ?? []).map((line) => sparseRule(line.trimEnd()))
  return (path) => {
    for (let part = path; part !== ''; part = folderOf(part)) {
      const rule = rules.findLast(({ matches }) => matches(part, part !== path))
      if (rule) return rule.includes
    }
    return false
  }
}
