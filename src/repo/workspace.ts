import fs from 'node:fs'
import { isAbsolute, join, relative, sep } from 'node:path'
import { attempt, memoize, once, union, uniq } from 'es-toolkit'
import { fileText, indexFiles, TOO_LARGE } from '../core/file-index.js'
import { LIMITS } from '../core/limits.js'
import type { Workspace } from '../core/workspace.js'
import { messageOf, UsageError } from '../lib/errors.js'
import { folderOf, foldersOf, isInside, nameOf } from '../lib/paths.js'
import { available, unavailable, valueOf, type Reading } from '../lib/reading.js'
import { git, nulSeparated } from './git.js'
import { ignoreRules } from './ignored.js'
import { LINK_MODE, listFiles, readIndex, SUBMODULE_MODE, type IndexEntry } from './index-entries.js'
import { searches } from './search.js'
import { skim } from './skim.js'
import { absentFiles, sparseMatcher } from './sparse.js'

const MOST_MOVED_BYTES = 100 * 1024 * 1024
const OWNER_WRITES = 0o200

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

function linkTarget(root: string, path: string): string | undefined {
  if (!entryAt(root, path)?.isSymbolicLink() || !fs.existsSync(join(root, path))) return undefined
  const target = fs.realpathSync.native(join(root, path))
  return isInWorkTree(root, target) ? relative(root, target).replaceAll(sep, '/') : undefined
}

function filesOnDisk(root: string, folder: string): string[] {
  if (!entryAt(root, folder)?.isDirectory() || !isInWorkTree(root, fs.realpathSync.native(join(root, folder))))
    return []
  return fs.readdirSync(join(root, folder), { withFileTypes: true }).flatMap((entry) => {
    const path = folder === '' ? entry.name : `${folder}/${entry.name}`
    return entry.isDirectory() ? filesOnDisk(root, path) : [path]
  })
}

async function uncommitted(root: string): Promise<string[]> {
  const status = await git(root, ['status', '--porcelain', '-z', '--no-renames', '--untracked-files=all'])
  if (!status.available) throw new UsageError(status.reason)
  return nulSeparated(status.value).map((entry) => entry.slice(3))
}

/** Edits pass `withUntracked`, because a file that is not yet committed can be moved, or link to one that is. */
export async function openWorkspace(root: string, { withUntracked = false } = {}): Promise<Workspace> {
  const { tracked, deleted, odd } = await readIndex(root)
  const pathsOf = (test: (entry: IndexEntry) => boolean): string[] => uniq(odd.filter(test).map(({ path }) => path))
  const skipped = new Set(pathsOf(({ isSkipped }) => isSkipped))
  const links = new Set(pathsOf(({ mode }) => mode === LINK_MODE))
  const absent = await absentFiles(
    root,
    odd.filter(({ isSkipped, mode, path }) => isSkipped && mode.startsWith('100') && !entryAt(root, path)),
  )
  const untracked = once(() => listFiles(root, ['--others', '--exclude-standard']))
  // Our own commands move files and stage nothing; the next scan must still see them.
  const deletedNames = new Set([...deleted].map(nameOf))
  const added = withUntracked || deleted.size > 0 ? await untracked() : []

  const fromDisk = fileReader(root)
  const readFile = (path: string, mostBytes: number): Reading<Buffer> =>
    absent.read(path, mostBytes) ?? fromDisk(path, mostBytes)
  const read = (path: string): Reading<string> => {
    // Where git cannot make links, it writes the target's name into a plain file.
    if (links.has(path) && !entryAt(root, path)?.isSymbolicLink())
      return unavailable('it is a symbolic link that this checkout does not hold as one')
    const bytes = readFile(path, LIMITS.fileBytes)
    return bytes.available ? fileText(bytes.value) : bytes
  }
  const isPlainFolder: (folder: string) => boolean = memoize(
    (folder: string) =>
      folder === '' || (isPlainFolder(folderOf(folder)) && entryAt(root, folder)?.isDirectory() === true),
  )
  const passesLink = (path: string): boolean =>
    [path, ...foldersOf([path])].some((part) => links.has(part) || entryAt(root, part)?.isSymbolicLink())
  return {
    ...indexFiles([...tracked, ...added.filter((path) => withUntracked || deletedNames.has(nameOf(path)))]),
    ...searches(root, absent.stored),
    root,
    submodules: pathsOf(({ mode }) => mode === SUBMODULE_MODE),
    linkedFolders: [...links].filter((path) => !attempt(() => fs.statSync(join(root, path)).isFile())[1]),
    unfetched: absent.unfetched,
    unmerged: pathsOf(({ isUnmerged }) => isUnmerged),
    read,
    readAll: (paths) => new Map(paths.map((path) => [path, read(path)])),
    skim: (path) =>
      (isPlainFolder(folderOf(path)) && !links.has(path) ? skim(`${root}/${path}`) : undefined) ??
      valueOf(read(path)) ??
      '',
    readBytes: (path) => readFile(path, MOST_MOVED_BYTES),
    exists: (path) => skipped.has(path) || entryAt(root, path) !== undefined,
    isReadOnly: (path) => ((entryAt(root, path)?.mode ?? OWNER_WRITES) & OWNER_WRITES) === 0,
    passesLink,
    linkTarget: (path) => linkTarget(root, path),
    filesOnDisk: (folder) =>
      union(
        filesOnDisk(root, folder),
        [...skipped].filter((path) => isInside(path, folder)),
      ).sort(),
    untracked,
    uncommitted: () => uncommitted(root),
    ignored: (paths) =>
      ignoreRules(
        root,
        paths.filter((path) => !passesLink(path)),
      ),
    async outsideCheckout(paths) {
      const isTakenIn = await sparseMatcher(root)
      return paths.filter((path) => skipped.has(path) || !isTakenIn(path))
    },
  }
}
