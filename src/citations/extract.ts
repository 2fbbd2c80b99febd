import { uniq } from 'es-toolkit'
import { append } from '../lib/collections.js'
import { offsetOf, type MarkdownDocument } from '../lib/markdown/document.js'
import { isSpacedPath, pathTokens, type PathToken } from './path-tokens.js'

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
}

type Mention = PathToken & { place: Place }

const URL = /\b(?:[a-z][a-z+]{1,15}:\/\/|www\.|git@)[^\s)>\]"'`]*/gi
const COMMENT_OR_TAG = /<!--[^]*?(?:-->|$)|<\/?(?:a|b|br|code|em|i|kbd|li|p|strong|summary|td|th)\s?\/?>/g
/** Each form ends with its destination, which is its one group. */
const LINK_FORMS = [
  /(?<!\\)\]\(\s{0,20}<([^<>\n]{1,1000})(?=>)/g,
  /(?<!\\)\]\(\s{0,20}((?:[^\s()<>]|\([^\s()]{0,100}\)){1,1000})(?=\s{0,20}\)|\s{1,20}["'(])/g,
  /<(?:a|img|source)\s[^<>]{0,500}?\b(?:href|src)=["']([^"'<>\n]{1,1000})(?=["'])/gi,
]
const DEFINITION_FORMS = [/^[ >]{0,8}\[[^\]^\n][^\]\n]{0,200}\]:\s{0,20}<?((?<=<)[^<>\n]+|[^\s<>]+)/gm]
const NOT_A_FILE_LINK = /^[a-z][a-z\d+.-]*:|^\/\/|^www\.|^[~@]|[$<>{}*\\]|\.\.\.|…|^$/i
const PATH_MARK_AND_REST = /(?:\/|\.[A-Za-z])\S*/g
const SPACED_SPAN = /`([^`\s]+(?: [^`\s]+){1,4})(?=`)/g

function blank(text: string): string {
  return ' '.repeat(text.length)
}

/** Pairs runs of backticks as CommonMark does, in linear time. Gives what lies between each pair. */
function codeSpans(text: string): { start: number; end: number; ticks: number }[] {
  if (!text.includes('`')) return []
  const runs = Array.from(text.matchAll(/`+/g), ({ 0: run, index }) => ({ index, ticks: run.length }))
  const waiting = new Map<number, number[]>()
  for (const { index, ticks } of runs.toReversed()) append(waiting, ticks, index)
  const spans = []
  let position = 0
  for (const { index, ticks } of runs) {
    const later = waiting.get(ticks) ?? []
    later.pop()
    const end = later.at(-1)
    if (index < position || end === undefined || text[index - 1] === '\\') continue
    spans.push({ start: index + ticks, end, ticks })
    position = end + ticks
  }
  return spans
}

function tokensIn(text: string, place: Place, offset = 0): Mention[] {
  if (!/[./]/.test(text)) return []
  return pathTokens(text.replace(URL, blank), place === 'prose').map(({ path, start, end }) => ({
    path,
    start: start + offset,
    end: end + offset,
    place,
  }))
}

function linkTo(destination: string, start: number): Mention[] {
  const written = destination.replace(/[#?].*/, '').replace(/(?<=\.\w{1,12}):\d+(?:[-:]\d+)?$/, '')
  try {
    const path = decodeURIComponent(written.replace(/\\(?=[_()-])/g, ''))
    return NOT_A_FILE_LINK.test(path) ? [] : [{ path, start, end: start + written.length, place: 'link' }]
  } catch {
    // A stray `%` marks a placeholder.
    return []
  }
}

/** Takes out code spans, then links; what is left is prose. Blanking keeps every offset. */
function inlineMentions(source: string, linkForms: readonly RegExp[]): Mention[] {
  const mentions: Mention[][] = []
  let text = ''
  for (const { start, end, ticks } of codeSpans(source)) {
    const span = source.slice(start, end)
    if (isSpacedPath(span)) mentions.push([{ path: span, start, end, place: 'code-span' }])
    mentions.push(tokensIn(span, 'code-span', start))
    text += source.slice(text.length, start - ticks) + ' '.repeat(span.length + 2 * ticks)
  }
  text = (text + source.slice(text.length)).replace(COMMENT_OR_TAG, blank)
  for (const form of /[\]<]/.test(text) ? linkForms : []) {
    text = text.replace(form, (link: string, destination: string, index: number) => {
      mentions.push(linkTo(destination, index + link.length - destination.length))
      return blank(link)
    })
  }
  return [...mentions.flat(), ...tokensIn(text, 'prose')].sort((a, b) => a.start - b.start)
}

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
export function possibleCitations(text: string): Pick<Citation, 'path' | 'place'>[] {
  const words = uniq(wordsWithPaths(text))
  const links = [
    ...(text.includes('](') || /(href|src)=/i.test(text) ? LINK_FORMS : []),
    ...(text.includes(']:') ? DEFINITION_FORMS : []),
  ]
  return [
    ...tokensIn(words.join(' '), 'code-span'),
    ...tokensIn(words.filter((word) => /[*?]|\b_|\.\./.test(word)).join(' '), 'prose'),
    ...links.flatMap((form) => [...text.matchAll(form)].flatMap(([, destination = '']) => linkTo(destination, 0))),
    ...Array.from(text.matchAll(SPACED_SPAN), ([, path = '']) => ({ path, place: 'code-span' as const })).filter(
      ({ path }) => isSpacedPath(path),
    ),
  ]
}

/** Every path-like token of a document, in the order of the text. `isWorthReading` may rule out blocks by their source. */
export function citedPaths(
  document: MarkdownDocument,
  isWorthReading = (source: string): boolean => /[./(]/.test(source),
): Citation[] {
  const citations: Citation[] = []
  let nextLine = 1
  const readUpTo = (endLine: number, find: (text: string) => Mention[], block?: number): void => {
    if (endLine < nextLine) return
    const offset = offsetOf(document, nextLine)
    const text = document.text.slice(offset, offsetOf(document, endLine + 1))
    let line = nextLine
    for (const { path, start, end, place } of isWorthReading(text) ? find(text) : []) {
      while (offsetOf(document, line + 1) <= offset + start) line++
      citations.push({ path, line, start: offset + start, end: offset + end, place, block })
    }
    nextLine = endLine + 1
  }
  // Link definitions are the only text that no block holds.
  const definitions = (text: string): Mention[] => (text.includes(']:') ? inlineMentions(text, DEFINITION_FORMS) : [])

  readUpTo(document.frontMatter.bodyLine - 1, (text) => tokensIn(withoutStaleReason(text), 'front-matter'))
  document.blocks.forEach(({ kind, line, endLine }, index) => {
    readUpTo(line - 1, definitions)
    readUpTo(endLine, (text) => (kind === 'code' ? tokensIn(text, 'fence') : inlineMentions(text, LINK_FORMS)), index)
  })
  readUpTo(document.lines.length, definitions)
  return citations
}
