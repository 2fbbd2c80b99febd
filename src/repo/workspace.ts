import fs from 'node:fs'
import { isAbsolute, join, relative, sep } from 'node:path'
import { fileText, indexFiles, TOO_LARGE } from '../core/file-index.js'
import { LIMITS } from '../core/limits.js'
import type { SearchHit, SearchOptions, Workspace } from '../core/workspace.js'
import { messageOf, UsageError } from '../lib/errors.js'
import { folderOf, foldersOf, nameOf } from '../lib/paths.js'
import { available, unavailable, type Reading } from '../lib/reading.js'
import { git, gitFailure, nulSeparated, runGit } from './git.js'

const MOST_MOVED_BYTES = 100 * 1024 * 1024

async function listFiles(root: string, flags: readonly string[]): Promise<string[]> {
  const listing = await git(root, ['ls-files', '-z', ...flags])
  if (!listing.available) throw new UsageError(listing.reason)
  return nulSeparated(listing.value)
}

async function presentFiles(root: string, withUntracked: boolean): Promise<string[]> {
  const tagged = await listFiles(root, ['-t', '--cached', '--deleted'])
  const missing = new Set(tagged.filter((entry) => entry.startsWith('R ')).map((entry) => entry.slice(2)))
  const tracked = tagged.map((entry) => entry.slice(2)).filter((path) => !missing.has(path))
  if (!withUntracked && missing.size === 0) return tracked
  // Our own commands move files and stage nothing; the next scan must still see them.
  const missingNames = new Set([...missing].map(nameOf))
  const untracked = await listFiles(root, ['--others', '--exclude-standard'])
  return [...tracked, ...untracked.filter((path) => withUntracked || missingNames.has(nameOf(path)))]
}

/** Whether a real path is a place of the working tree: not outside it, and not git's own folder. */
export function isInWorkTree(root: string, realPath: string): boolean {
  const inside = relative(root, realPath)
  return !isAbsolute(inside) && !inside.split(sep).some((part) => part === '..' || part.toLowerCase() === '.git')
}

function fileReader(root: string): (path: string, mostBytes: number) => Reading<Buffer> {
  const safeFolders = new Map<string, boolean>()
  const leadsInside = (path: string): boolean => isInWorkTree(root, fs.realpathSync.native(join(root, path)))
  return (path, mostBytes) => {
    try {
      const folder = folderOf(path)
      if (!safeFolders.has(folder)) safeFolders.set(folder, leadsInside(folder))
      const file = join(root, path)
      const entry = fs.lstatSync(file)
      if (!safeFolders.get(folder) || (entry.isSymbolicLink() && !leadsInside(path))) {
        return unavailable('it is a link that leads out of the repository')
      }
      const target = entry.isSymbolicLink() ? fs.statSync(file) : entry
      if (!target.isFile()) return unavailable('it is not a regular file')
      return target.size > mostBytes ? TOO_LARGE : available(fs.readFileSync(file))
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException
      return unavailable(code === 'ENOENT' ? 'it does not exist' : `it cannot be opened (${code ?? messageOf(error)})`)
    }
  }
}

function entryAt(root: string, path: string): fs.Stats | undefined {
  try {
    return fs.lstatSync(join(root, path), { throwIfNoEntry: false })
  } catch {
    return undefined
  }
}

function passesLink(root: string, path: string): boolean {
  return [path, ...foldersOf([path])].some((part) => entryAt(root, part)?.isSymbolicLink())
}

function linkTarget(root: string, path: string): string | undefined {
  if (!entryAt(root, path)?.isSymbolicLink() || !fs.existsSync(join(root, path))) return undefined
  const target = fs.realpathSync.native(join(root, path))
  return isInWorkTree(root, target) ? relative(root, target).replaceAll(sep, '/') : undefined
}

async function ignored(root: string, paths: readonly string[]): Promise<Set<string>> {
  if (paths.length === 0) return new Set()
  const args = ['check-ignore', '--no-index', '-z', '--stdin']
  // Without `./`, git would read a leading colon as an instruction.
  const { status, stdout, stderr } = await runGit(root, args, { input: paths.map((path) => `./${path}\0`).join('') })
  if (status !== 0 && status !== 1) throw new Error(gitFailure(args, stderr).reason)
  return new Set(nulSeparated(stdout).map((path) => path.slice(2)))
}

function filesOnDisk(root: string, folder: string): string[] {
  if (!entryAt(root, folder)?.isDirectory() || !isInWorkTree(root, fs.realpathSync.native(join(root, folder))))
    return []
  return fs.readdirSync(join(root, folder), { withFileTypes: true }).flatMap((entry) => {
    const path = folder === '' ? entry.name : `${folder}/${entry.name}`
    return entry.isDirectory() ? filesOnDisk(root, path) : [path]
  })
}

async function grep(
  root: string,
  patterns: readonly string[],
  flags: readonly string[],
  within: readonly string[] = [],
): Promise<string> {
  if (patterns.length === 0) return ''
  const args = ['grep', '-I', '-z', ...flags, '-f', '-', '--', ...within]
  const { status, stdout, stderr } = await runGit(root, args, { input: `${patterns.join('\n')}\n`, spooled: true })
  // 1 is git's word for "no match".
  if (status !== 0 && status !== 1) throw new Error(gitFailure(args, stderr).reason)
  return stdout
}

async function search(root: string, patterns: readonly string[], options: SearchOptions): Promise<SearchHit[]> {
  const flags = [
    options.regex ? '-E' : '-F',
    ...(options.ignoreCase ? ['-i'] : []),
    ...(options.wholeWord ? ['-w'] : []),
  ]
  const output = await grep(root, patterns, ['-n', '-o', ...flags], options.within)
  return Array.from(output.matchAll(/([^\0]+)\0(\d+)\0([^\n]*)\n/gy), ([, path = '', line, match = '']) => ({
    path,
    line: Number(line),
    match,
  }))
}

async function uncommitted(root: string): Promise<string[]> {
  const status = await git(root, ['status', '--porcelain', '-z', '--no-renames', '--untracked-files=all'])
  if (!status.available) throw new UsageError(status.reason)
  return nulSeparated(status.value).map((entry) => entry.slice(3))
}

/** Edits pass `withUntracked`, because a file that is not yet committed can be moved, or link to one that is. */
export async function openWorkspace(root: string, { withUntracked = false } = {}): Promise<Workspace> {
  const readFile = fileReader(root)
  const read = (path: string): Reading<string> => {
    const bytes = readFile(path, LIMITS.fileBytes)
    return bytes.available ? fileText(bytes.value) : bytes
  }
  return {
    ...indexFiles(await presentFiles(root, withUntracked)),
    root,
    read,
    readAll: (paths) => new Map(paths.map((path) => [path, read(path)])),
    readBytes: (path) => readFile(path, MOST_MOVED_BYTES),
    exists: (path) => entryAt(root, path) !== undefined,
    passesLink: (path) => passesLink(root, path),
    linkTarget: (path) => linkTarget(root, path),
    ignored: (paths) =>
      ignored(
        root,
        paths.filter((path) => !passesLink(root, path)),
      ),
    filesOnDisk: (folder) => filesOnDisk(root, folder).sort(),
    search: (patterns, options = {}) => search(root, patterns, options),
    filesHolding: async (strings) => nulSeparated(await grep(root, strings, ['-l', '-F'])),
    uncommitted: () => uncommitted(root),
  }
}
