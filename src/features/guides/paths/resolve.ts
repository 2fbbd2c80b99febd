import { memoize, uniq } from 'es-toolkit'
import { folderOf, foldersOf, resolvePath } from '../../../lib/paths.js'
import type { Mention } from './mentions.js'
import type { TreeEntry } from './trees.js'

/** One thing that a mention could mean. */
export interface Meaning {
  /** From the root. */
  ref: string
  /** The folder from which the mention counts. */
  base: string
}

export interface Meanings {
  /** The likeliest first. */
  exact: Meaning[]
  /** What a path further down would end in. Absent where the mention cannot be read so loosely. */
  suffix?: string
}

/** A tree in which fewer entries were ever real shows some other project. */
const LEAST_KNOWN_SHARE = 0.5
const LEAST_ENTRIES_AFAR = 6
const MOST_GUESSES = 8

/** The guide's own folder, and each one above it. */
export function foldersAround(guide: string): string[] {
  return [...foldersOf([guide]), '']
}

/** Where `cd` has led. Undefined where there was none, or where it names no folder of the repository. */
export function enteredFolder(
  entered: readonly string[],
  guide: string,
  isKnown: (path: string) => boolean,
): string | undefined {
  return entered.reduce<string | undefined>((current, typed) => {
    // Each part of a fence often starts afresh, without saying so.
    const bases = typed.startsWith('/') ? [''] : [...(current === undefined ? [] : [current]), ...foldersAround(guide)]
    const folders = bases.map((base) => resolvePath(base, typed.replace(/^\//, '')))
    return folders.find((folder) => folder === '' || (folder !== undefined && isKnown(folder)))
  }, undefined)
}

function meaningsFrom(bases: readonly string[], path: string): Meaning[] {
  return bases.flatMap((base) => {
    const ref = resolvePath(base, path)
    return ref === undefined ? [] : { ref, base }
  })
}

export interface KnownPaths {
  /** Whether a file or folder is there, or ever was. */
  has: (path: string) => boolean
  endingIn: (suffix: string) => readonly string[]
}

/** Where a tree hangs: the folder, and whether its top line is only a name for it. Judged by all its entries. */
function anchorOf(
  tree: readonly TreeEntry[],
  guide: string,
  known: KnownPaths,
): { base: string; top: string } | undefined {
  const first = `${tree[0]?.path.replace(/\/$/, '') ?? ''}/`
  const tops = tree.slice(1).every(({ path }) => path.startsWith(first)) ? ['', first] : ['']
  const pathsUnder = (top: string): string[] =>
    tree.map(({ path }) => path.slice(top.length).replace(/\/$/, '')).filter((path) => path !== '')
  const holding = (path: string): string[] =>
    known
      .endingIn(path)
      .slice(0, MOST_GUESSES)
      .map((match) => match.slice(0, -path.length - 1))
  const isTopKnown = meaningsFrom(foldersAround(guide), first).some(({ ref }) => known.has(ref))
  const anchors = [
    ...tops.flatMap((top) => foldersAround(guide).map((base) => ({ base, top }))),
    ...(isTopKnown ? [''] : tops).flatMap((top) =>
      uniq(pathsUnder(top).slice(0, MOST_GUESSES).flatMap(holding)).map((base) => ({ base, top })),
    ),
  ]
  const shares = anchors.map(({ base, top }) => {
    const paths = pathsUnder(top)
    // Away from the guide, a few common names could fit anywhere.
    if (paths.length < LEAST_ENTRIES_AFAR && top !== '' && !foldersAround(guide).includes(base)) return 0
    return paths.filter((path) => known.has(resolvePath(base, path) ?? '')).length / Math.max(paths.length, 1)
  })
  const best = Math.max(...shares)
  return best >= LEAST_KNOWN_SHARE ? anchors[shares.indexOf(best)] : undefined
}

/** Tells what the mentions of one guide could mean. */
export function meaningsIn(guide: string, known: KnownPaths): (mention: Mention) => Meanings {
  const anchor = memoize((tree: readonly TreeEntry[]) => anchorOf(tree, guide, known))
  return ({ path, place, isRooted, entered = [], tree }) => {
    if (tree) {
      const { base, top = '' } = anchor(tree) ?? {}
      return { exact: base === undefined ? [] : meaningsFrom([base], path.slice(top.length)) }
    }
    if (place === 'link') {
      const bases = isRooted || path.startsWith('/') ? [''] : [folderOf(guide), '']
      return { exact: meaningsFrom(bases, path.replace(/^\//, '')) }
    }
    const folder = enteredFolder(entered, guide, known.has)
    const bases = [...(folder === undefined ? [] : [folder]), ...foldersAround(guide)]
    return { exact: meaningsFrom(bases, path), suffix: resolvePath('', path) }
  }
}
