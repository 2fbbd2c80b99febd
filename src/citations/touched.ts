import { once } from 'es-toolkit'
import type { KnowledgeDocument } from '../core/document.js'
import type { FileTree } from '../core/workspace.js'
import { append, groupBy } from '../lib/collections.js'
import { parseDocument } from '../lib/markdown/document.js'
import { pathKind } from '../lib/path-kind.js'
import { folderOf, foldersOf, nameOf } from '../lib/paths.js'
import { documentKnows } from './awareness.js'
import { citedPaths, possibleCitations, type Citation } from './extract.js'
import { ownAddresses } from './inline.js'
import { citationResolver } from './resolve.js'

/** A document names a wide folder to say where things are, not to govern each file in it. */
export const MOST_FILES_IN_FOLDER = 15
const HUB_KINDS = ['lock', 'changelog', 'manifest', 'generated', 'docs']

/** A changed file that a document cites. */
export interface Touch {
  file: string
  /** Of the first mention. */
  line: number
  mentions: number
  /** It is source code, and cited by its path: not by its bare name, or by a folder around it. */
  isExact: boolean
}

type Document = Pick<KnowledgeDocument, 'path' | 'text'>

function smallFoldersAbove(files: readonly string[], tree: FileTree): Set<string> {
  const sizes = new Map([...foldersOf(files)].map((folder) => [folder, 0]))
  for (const [folder, { length }] of groupBy(tree.files, folderOf)) {
    for (const above of foldersOf([`${folder}/.`])) {
      const size = sizes.get(above)
      if (size !== undefined) sizes.set(above, size + length)
    }
  }
  const small = [...sizes].filter(([folder, size]) => folder.includes('/') && size <= MOST_FILES_IN_FOLDER)
  return new Set(small.map(([folder]) => folder))
}

/** The changed files that each place stands for. A place is one of those files, or a small folder above it. */
function placesOf(files: readonly string[], small: ReadonlySet<string>): Map<string, string[]> {
  const places = new Map(files.map((file) => [file, [file]]))
  for (const file of files) {
    for (const folder of foldersOf([file])) if (small.has(folder)) append(places, folder, file)
  }
  return places
}

/** Tells which of the changed paths a document cites beyond doubt. Files that every change touches do not count. */
export function touchFinder(
  changed: readonly string[],
  tree: FileTree,
  { withFolders = true, repository }: { withFolders?: boolean; repository?: { url: string } } = {},
): (document: Document) => Touch[] {
  const own = ownAddresses(repository)
  const wanted = changed.filter((path) => !HUB_KINDS.includes(pathKind(path)))
  const resolver = once(() => citationResolver({ files: [...tree.files, ...changed] }))
  const places = once(() => placesOf(wanted, withFolders ? smallFoldersAbove(wanted, tree) : new Set()))
  const placeNames = once(() => new Set([...places().keys()].map(nameOf)))

  const filesMeant = (citation: Pick<Citation, 'path' | 'place'>, from: string): Pick<Touch, 'file' | 'isExact'>[] => {
    if (!placeNames().has(nameOf(citation.path.replace(/\/$/, '')))) return []
    const { paths: [place = '', rival] = [], form } = resolver()(citation, from) ?? {}
    if (rival !== undefined) return []
    const isBareName = form === 'suffix' && !/[^/]\/[^/]/.test(citation.path)
    if (isBareName && tree.hasFolder(place)) return []
    return (places().get(place) ?? []).map((file) => ({
      file,
      isExact: file === place && !isBareName && pathKind(file) === 'source',
    }))
  }

  return ({ path, text }) => {
    if (wanted.length === 0 || !possibleCitations(text, own).some((cited) => filesMeant(cited, path).length > 0))
      return []
    const parsed = parseDocument(path, text)
    const touches = new Map<string, Touch>()
    // A long table may cite one file on every row.
    const meant = new Map<string, ReturnType<typeof filesMeant>>()
    for (const citation of citedPaths(parsed, undefined, own).filter(({ place }) => place !== 'fence')) {
      const key = `${citation.place} ${citation.path}`
      const files = meant.get(key) ?? filesMeant(citation, path)
      meant.set(key, files)
      for (const { file, isExact } of files) {
        if (!tree.hasFile(file) && documentKnows(parsed, [citation])) continue
        const touch = touches.get(file) ?? { file, line: citation.line, mentions: 0, isExact }
        touches.set(file, { ...touch, mentions: touch.mentions + 1, isExact: touch.isExact || isExact })
      }
    }
    return [...touches.values()]
  }
}
