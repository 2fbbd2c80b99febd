import { memoize, minBy, once } from 'es-toolkit'
import type { KnowledgeDocument } from '../core/document.js'
import type { Subject, Writing } from '../core/why.js'
import type { FileTree } from '../core/workspace.js'
import { parseDocument } from '../lib/markdown/document.js'
import { isInside, nameOf } from '../lib/paths.js'
import { citedPaths, possibleCitations, type Citation } from './extract.js'
import { ownAddresses } from './inline.js'
import { citationResolver } from './resolve.js'
import { MOST_FILES_IN_FOLDER } from './touched.js'

export type CitationMatch = Required<Pick<Writing, 'line' | 'reason' | 'breadth'>>
type Document = Pick<KnowledgeDocument, 'path' | 'text'>

/**
 * Finds a document's closest citation of the subject, or of something in it. A small folder around the subject counts
 * only `withFoldersAbove`.
 */
export function citationFinder(
  subject: Subject,
  tree: FileTree,
  { withFoldersAbove = false, repository }: { withFoldersAbove?: boolean; repository?: { url: string } } = {},
): (document: Document) => CitationMatch | undefined {
  const own = ownAddresses(repository)
  const resolver = once(() => citationResolver({ files: [...tree.files, ...subject.files] }))
  const sizeOf = memoize((place: string) => tree.files.filter((file) => isInside(file, place)).length)
  const segments = subject.path.split('/')
  const names = new Set([...segments.slice(withFoldersAbove ? 0 : -1), ...subject.files.flatMap(namesBelow)])

  function namesBelow(file: string): string[] {
    return file.split('/').slice(segments.length - 1)
  }

  const match = (citation: Pick<Citation, 'path' | 'place'>, from: string): Omit<CitationMatch, 'line'> | undefined => {
    if (!names.has(nameOf(citation.path.replace(/\/$/, '')))) return undefined
    const { paths: [place, rival] = [], form } = resolver()(citation, from) ?? {}
    if (!place || rival !== undefined) return undefined
    const isFolder = tree.hasFolder(place)
    if (isFolder && form === 'suffix' && !/[^/]\/[^/]/.test(citation.path)) return undefined
    const cited = { reason: `cites \`${place}${isFolder ? '/' : ''}\``, breadth: isFolder ? sizeOf(place) : 1 }
    if (place === subject.path || isInside(place, subject.path)) return cited
    const isClose = withFoldersAbove && place.includes('/') && cited.breadth <= MOST_FILES_IN_FOLDER
    return isClose && isInside(subject.path, place) ? cited : undefined
  }

  return ({ path, text }) => {
    if (path === subject.path || !possibleCitations(text, own).some((cited) => match(cited, path))) return undefined
    const matches = citedPaths(parseDocument(path, text), undefined, own).flatMap((citation) => {
      const found = citation.place === 'fence' ? undefined : match(citation, path)
      return found ? { ...found, line: citation.line } : []
    })
    return minBy(matches, ({ breadth }) => breadth)
  }
}
