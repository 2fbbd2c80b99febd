import { posix } from 'node:path'
import { uniq } from 'es-toolkit'
import type { FileTree } from '../../../core/workspace.js'
import { pathMatcher } from '../../../lib/globs.js'
import { folderOf, nameOf } from '../../../lib/paths.js'
import { valueOf } from '../../../lib/reading.js'

const DECLARATIONS = /\.d\.[cm]?ts$/
const HEADER_CHARS = 500
/** "Generated" alone may tell how a file that people edit began. */
const HEADER =
  /^[^\w\n'"`]*(?:(?:this )?(?:file|code) (?:is |was )?)?(?:@generated|auto(?:matically)?[- ]?generated|generated\b[^]*\bdo not (?:edit|modify))\b/im
const MARKED = /^([^\s#]\S*)[ \t].*?(?<!\S)linguist-generated(?:=true)?(?!\S)/gm
const TASK_FILE = /^(makefile|justfile|taskfile\.ya?ml|package\.json|\.?mise\.toml|tasks\.toml)$/i
const REDIRECTION = /\s> ?([\w./-]+)/g

function foldersAbove(path: string): string[] {
  return path === '' ? [] : [folderOf(path), ...foldersAbove(folderOf(path))]
}

function markedIn(attributes: string, text: string): string[] {
  return Array.from(text.matchAll(MARKED), ([, glob = '']) =>
    posix.join(folderOf(attributes), glob.includes('/') ? `./${glob}` : `**/${glob}`),
  )
}

function writtenBy(tasks: string, text: string): string[] {
  return Array.from(text.matchAll(REDIRECTION), ([, target = '']) => posix.join(folderOf(tasks), target))
}

/** Those of the paths that follow from other files, so that a fix to one only echoes a fix elsewhere. */
export function generatedAmong(paths: readonly string[], tree: FileTree): Set<string> {
  const present = uniq(paths).filter((path) => tree.hasFile(path))
  const folders = new Set(present.flatMap(foldersAbove))
  const nearby = tree.files.filter((path) => folders.has(folderOf(path)))
  const textOf = (path: string): string => valueOf(tree.read(path)) ?? ''
  const named = (name: RegExp, read: typeof markedIn): string[] =>
    nearby.filter((path) => name.test(nameOf(path))).flatMap((path) => read(path, textOf(path)))
  const isMarked = pathMatcher(named(/^\.gitattributes$/, markedIn))
  const written = new Set(named(TASK_FILE, writtenBy))
  return new Set(
    present.filter(
      (path) =>
        DECLARATIONS.test(path) ||
        isMarked(path) ||
        written.has(path) ||
        HEADER.test(textOf(path).slice(0, HEADER_CHARS)),
    ),
  )
}
