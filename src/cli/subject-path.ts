import fs from 'node:fs'
import { basename, dirname, isAbsolute, join, relative } from 'node:path'
import type { Workspace } from '../core/workspace.js'
import { UsageError } from '../lib/errors.js'
import { folderOf, foldersOf, resolvePath } from '../lib/paths.js'

/** As an editor or a stack trace gives it. */
const POSITION = /(:\d+){1,2}$|#L\d+(-L?\d+)?$/

/** With the links resolved in as much of it as exists. */
function realPath(path: string): string {
  if (fs.existsSync(path)) return fs.realpathSync.native(path)
  return dirname(path) === path ? path : join(realPath(dirname(path)), basename(path))
}

function inOtherCase({ files }: Workspace, paths: readonly string[]): string | undefined {
  const fold = (path: string): string => path.normalize().toLowerCase()
  const wanted = new Set(paths.map(fold))
  const [match, rival] = [...files, ...foldersOf(files)].filter((path) => wanted.has(fold(path)))
  return rival === undefined ? match : undefined
}

/** A file or folder as typed from `prefix`, from the root, or in full. It need not exist yet. */
export function subjectFromRoot(workspace: Workspace, prefix: string, typed: string): string {
  if (typed.trim() === '') throw new UsageError('A path is empty. Name a file or a folder, or `.` for this one.')
  const slashed = (isAbsolute(typed) ? relative(workspace.root, realPath(typed)) : typed).replaceAll('\\', '/') || '.'
  const starts = isAbsolute(typed) ? [''] : /^\.\.?(\/|$)/.test(slashed) ? [prefix] : [prefix, '']
  const readings = (path: string): string[] => starts.flatMap((start) => resolvePath(start, path) ?? [])
  const bare = readings(slashed.replace(POSITION, ''))
  const [nearest] = bare
  if (nearest === undefined) throw new UsageError(`${typed} is outside the repository.`)
  const isKnown = (path: string): boolean => workspace.hasFile(path) || workspace.hasFolder(path)
  return (
    [...readings(slashed), ...bare].find(isKnown) ??
    bare.find((path) => workspace.exists(path)) ??
    inOtherCase(workspace, bare) ??
    bare.find((path) => workspace.hasFolder(folderOf(path))) ??
    nearest
  )
}
