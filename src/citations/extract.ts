import { once, uniq } from 'es-toolkit'
import { blank, isCode } from '../lib/markdown/code.js'
import { labelKey, offsetOf, type Block, type MarkdownDocument } from '../lib/markdown/document.js'
import {
  ALL_FORMS,
  DEFINITION_FORMS,
  inlineMentions,
  LINK_FORMS,
  linkTo,
  ownUrlsIn,
  tokensIn,
  URL_DEFINITION,
  type Mention,
} from './inline.js'
import { isSpacedPath } from './path-tokens.js'

export type Place = 'front-matter' | 'link' | 'code-span' | 'prose' | 'fence'

/** One mention of something shaped like a path. Whether it is one, only a file tree or the history can say. */
export interface Citation {
  /** As written, without `:12` or an anchor. A link's is percent-decoded, and may start with `/`. */
  path: string
  line: number
  /** Where the path stands in the document's text. */
  start: number
  end: number
  place: Place
  /** Its index in the document's blocks; absent in front matter and link definitions. */
  block?: number
  /** It is the end of a web address of this repository's default branch. */
  isUrl?: boolean
}

const PATH_MARK_AND_REST = /(?:\/|\.[A-Za-z])\S*/g
const SPACED_SPAN = /`([^`\s]+(?: [^`\s]+){1,4})(?=`)/g

/** The reason that `catalog --fix` writes names files, but cites none. Offsets stay as they are. */
export function withoutStaleReason(text: string): string {
  return text.includes('stale_reason:') ? text.replace(/^stale_reason:.*(?:\n[ \t].*){0,50}/m, blank) : text
}

/** The runs of text between spaces that hold a slash or an extension. Few do, so each is found by that mark. */
function wordsWithPaths(text: string): string[] {
  return Array.from(text.matchAll(PATH_MARK_AND_REST), ({ 0: rest, index }) => {
    let start = index
    while (/\S/.test(text.charAt(start - 1))) start--
    return text.slice(start, index + rest.length)
  })
}

/**
 * All that `citedPaths` could give and more, without parsing: any token may be code or prose, and any link a real one.
 * A document in which none of these is of interest need not be parsed.
 */
export function possibleCitations(text: string, own?: RegExp): Pick<Citation, 'path' | 'place' | 'isUrl'>[] {
  const words = uniq(wordsWithPaths(text))
  const links = [
    ...(text.includes('](') || /(href|src) ?=/i.test(text) ? LINK_FORMS : []),
    ...(text.includes(']:') ? DEFINITION_FORMS : []),
  ]
  const destinations = links.flatMap((form) => Array.from(text.matchAll(form), ([, destination = '']) => destination))
  return [
    ...tokensIn(words.join(' '), 'code-span'),
    ...tokensIn(words.filter((word) => /[*?]|\b_|\.\./.test(word)).join(' '), 'prose'),
    ...ownUrlsIn(text, own),
    ...uniq(destinations).flatMap((destination) => linkTo(destination, 0)),
    ...Array.from(text.matchAll(SPACED_SPAN), ([, path = '']) => ({ path, place: 'code-span' as const })).filter(
      ({ path }) => isSpacedPath(path),
    ),
  ]
}

/** A path has a slash or an extension, unless it is the destination of a link. */
export function mayCite(source: string): boolean {
  return /\/|\.[a-z]|\][(:]|(href|src) ?=/i.test(source)
}

/** Every path-like token of a document, in the order of the text. `isWorthReading` may rule out blocks by their source. */
export function citedPaths(
  document: MarkdownDocument,
  isWorthReading: (source: string, block?: Block) => boolean = mayCite,
  own?: RegExp,
): Citation[] {
  const citations: Citation[] = []
  let nextLine = 1
  const readUpTo = (endLine: number, find: (text: string) => Mention[], block?: number): void => {
    if (endLine < nextLine) return
    const offset = offsetOf(document, nextLine)
    const text = document.text.slice(offset, offsetOf(document, endLine + 1))
    let line = nextLine
    for (const { path, start, end, place, isUrl } of isWorthReading(text, document.blocks[block ?? -1])
      ? find(text)
      : []) {
      while (offsetOf(document, line + 1) <= offset + start) line++
      citations.push({ path, line, start: offset + start, end: offset + end, place, block, ...(isUrl && { isUrl }) })
    }
    nextLine = endLine + 1
  }
  const urls = once(
    () => new Map(Array.from(document.text.matchAll(URL_DEFINITION), ([, label = '', url]) => [labelKey(label), url])),
  )
  const surroundings = { own, urlOf: (label: string) => urls().get(labelKey(label)) }
  // Link definitions, and footnotes of one word, are the only text that no block holds.
  const definitions = (text: string): Mention[] =>
    text.includes(']:') ? inlineMentions(text, ALL_FORMS, surroundings) : []
  const inBlock = (block: Block, text: string): Mention[] =>
    isCode(document, block)
      ? tokensIn(text, 'fence')
      : inlineMentions(text, text.startsWith('[^') ? ALL_FORMS : LINK_FORMS, surroundings)

  readUpTo(document.frontMatter.bodyLine - 1, (text) => tokensIn(withoutStaleReason(text), 'front-matter'))
  document.blocks.forEach((block, index) => {
    readUpTo(block.line - 1, definitions)
    readUpTo(block.endLine, (text) => inBlock(block, text), index)
  })
  readUpTo(document.lines.length, definitions)
  return citations
}
