import { posix } from 'node:path'

// Every path in the core is relative to the repository root and uses `/`, on Windows too.

/** The folder that holds `path`; the root is the empty string. */
export function folderOf(path: string): string {
  return path.slice(0, Math.max(path.lastIndexOf('/'), 0))
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1)
}

/** The file's name without its last extension. */
export function stemOf(path: string): string {
  const name = nameOf(path)
  const dot = name.lastIndexOf('.')
  return dot > 0 ? name.slice(0, dot) : name
}

export function isMarkdown(path: string): boolean {
  return /\.(md|mdx|markdown)$/i.test(path)
}

export function isInside(path: string, folder: string): boolean {
  return folder === '' || path.startsWith(`${folder}/`)
}

/** A segment that is empty, `.` or `..`. */
const NEEDS_NORMALISING = /(?:^|\/)\.{0,2}(?:\/|$)/

/** Resolves `relative` from `folder`. Undefined when it leaves the repository. */
export function resolvePath(folder: string, relative: string): string | undefined {
  if (!NEEDS_NORMALISING.test(relative) && !NEEDS_NORMALISING.test(folder || relative))
    return folder === '' ? relative : `${folder}/${relative}`
  const path = posix.join(folder, relative).replace(/\/$/, '')
  if (path === '..' || path.startsWith('../') || relative.startsWith('/')) return undefined
  return path === '.' ? '' : path
}

/** How a file in `folder` would write a link to `path`. */
export function relativePath(folder: string, path: string): string {
  return posix.relative(`/${folder}`, `/${path}`) || '.'
}

/** Every folder above the given files, the root left out. */
export function foldersOf(files: Iterable<string>): Set<string> {
  const folders = new Set<string>()
  for (const file of files) {
    for (let folder = folderOf(file); folder !== '' && !folders.has(folder); folder = folderOf(folder))
      folders.add(folder)
  }
  return folders
}
