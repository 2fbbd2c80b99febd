import { escapeRegExp } from 'es-toolkit'
import { blank, codeSpans } from '../lib/markdown/code.js'
import { unescaped } from '../lib/markdown/document.js'
import type { Citation, Place } from './extract.js'
import { isSpacedPath, pathTokens, type PathToken } from './path-tokens.js'

export type Mention = PathToken & Pick<Citation, 'place' | 'isUrl'>

/** What the links of one document need to be understood. */
interface Surroundings {
  /** Matches the start of an address that leads into this repository's default branch. */
  own?: RegExp
  /** The web address that a reference link's label stands for. */
  urlOf: (label: string) => string | undefined
}

const URL = /\b(?:[a-z][a-z+]{1,15}:\/\/|www\.|git@)[^\s)>\]"'`]*/gi
const COMMENT_OR_TAG = /<!--[^]*?(?:-->|$)|<\/?(?:a|b|br|code|em|i|kbd|li|p|strong|summary|td|th)\s?\/?>/g
/** Each form ends with its destination, which is its one group. */
export const LINK_FORMS = [
  /(?<!\\)\]\(\s{0,20}<([^<>\n]{1,1000})(?=>)/g,
  /(?<!\\)\]\(\s{0,20}((?:[^\s()<>]|\([^\s()]{0,100}\)){1,1000})(?=\s{0,20}\)|\s{1,20}["'(])/g,
  /<(?:a|img|source|video|audio|iframe|embed|area)\s[^<>]{0,500}?\b(?:href|src) ?= ?["']([^"'<>\n]{1,1000})(?=["'])/gi,
]
// The label is left for the prose, so that a path in it is mended together with its uses.
export const DEFINITION_FORMS = [
  /\]:(?<=^[ \t>]{0,12}(?:[-*+] |\d{1,3}[.)] )?\[[^\]^\n][^\]\n]{0,200}\]:)\s{0,20}<?((?<=<)[^<>\n]+|[^\s<>]+)/gm,
]
export const ALL_FORMS = [...DEFINITION_FORMS, ...LINK_FORMS]
export const URL_DEFINITION = /^[ \t>]{0,12}\[([^\]^\n][^\]\n]{0,200})\]:\s{0,20}<?(https?:\/\/[^\s<>]+)/gm
const LINK_TEXT = /\[([^[\]]{1,500})\](?:\(\s{0,20}<?([^\s)>]{0,1000})|\[([^[\]]{0,200})\])?/g
const MATH =
  /\$\$[^$]{1,2000}\$\$|(?<![\\\w$])\$(?!\s)[^$\n]{1,500}(?<![\s\\])\$(?!\w)|\\\([^\n]{1,200}?\\\)|(?<=^|\n)\\\[\s[^]{1,500}?\s\\\]/g
/** Its escaped bracket opens no link, unless it stands in the text of one. */
const ESCAPED_LINK = /\\\[(?<!\[[^\]\n]{0,200}\\\[)[^[\]\n]{0,200}\]\([^\s()]{0,200}\)/g
/** Stands for text that cites nothing, code spans included. */
const STRUCK = '\0'
const NOT_A_FILE_LINK = /^[a-z][a-z\d+.-]*:|^\/\/|^www\.|^[~@]|[$<>{}*\\]|\.\.\.|…|^$/i

export function tokensIn(text: string, place: Place, offset = 0): Mention[] {
  if (!/[./]/.test(text)) return []
  return pathTokens(text.replace(URL, blank), place === 'prose').map(({ path, start, end }) => ({
    path,
    start: start + offset,
    end: end + offset,
    place,
  }))
}

export function linkTo(destination: string, start: number): Mention[] {
  const written = destination.replace(/((?<!&)#|\?).*/, '').replace(/(?<=\.\w{1,12}):\d+(?:[-:]\d+)?$/, '')
  try {
    const path = decodeURIComponent(unescaped(written))
    return NOT_A_FILE_LINK.test(path) ? [] : [{ path, start, end: start + written.length, place: 'link' }]
  } catch {
    // A stray `%` marks a placeholder.
    return []
  }
}

/** Gives the start of a web address of the repository's files, on one of these branches or on `HEAD`. */
export function ownAddresses(
  repository: { url: string } | undefined,
  branches = ['main', 'master'],
): RegExp | undefined {
  const refs = ['HEAD', ...branches].map(escapeRegExp).join('|')
  if (!repository) return undefined
  const starts = [`${escapeRegExp(repository.url)}/(?:blob|tree|raw)`]
  const raw = repository.url.replace('//github.com/', '//raw.githubusercontent.com/')
  if (raw !== repository.url) starts.push(escapeRegExp(raw))
  return new RegExp(`^(?:${starts.join('|')})/(?:refs/heads/)?(?:${refs})(?=/)`, 'i')
}

export function ownUrlsIn(text: string, own: RegExp | undefined): Mention[] {
  if (!own || !text.includes('://')) return []
  return [...text.matchAll(URL)].flatMap(({ 0: url, index }) => {
    const start = own.exec(url)?.[0].length
    // An address with an open bracket goes on past the closing one, where the match ends.
    if (start === undefined || /[([]/.test(url)) return []
    const path = url.slice(start).replace(/\|.*|[.,;:!*_]+$/, '')
    return linkTo(path, index + start).map((link) => ({ ...link, isUrl: true }))
  })
}

/** The text of a link to another repository, or to a fixed commit, names a file of that place. */
function withoutForeignLinks(text: string, source: string, { own, urlOf }: Surroundings): string {
  return text.replace(
    LINK_TEXT,
    (link, shown: string, inline: string | undefined, label: string | undefined, index: number) => {
      const labelStart = label ? index + shown.length + 3 : index + 1
      const url = inline ?? urlOf(source.slice(labelStart, labelStart + (label ? label : shown).length)) ?? ''
      const struck = inline === undefined ? link.length : shown.length + 1
      return /^https?:\/\//i.test(url) && !own?.test(url) ? STRUCK.repeat(struck) + link.slice(struck) : link
    },
  )
}

/** Takes out code spans, then links; what is left is prose. Blanking keeps every offset. */
export function inlineMentions(source: string, linkForms: readonly RegExp[], surroundings: Surroundings): Mention[] {
  const spans = codeSpans(source)
  let text = ''
  for (const { start, end, ticks } of spans)
    text += source.slice(text.length, start - ticks) + ' '.repeat(end - start + 2 * ticks)
  text = (text + source.slice(text.length))
    .replace(COMMENT_OR_TAG, blank)
    .replace(MATH, blank)
    .replace(ESCAPED_LINK, blank)
  text = withoutForeignLinks(text, source, surroundings)
  const mentions = [ownUrlsIn(text, surroundings.own)]
  for (const { start, end } of spans.filter(({ start }) => text[start] !== STRUCK)) {
    const span = source.slice(start, end)
    if (isSpacedPath(span)) mentions.push([{ path: span, start, end, place: 'code-span' }])
    mentions.push(tokensIn(span, 'code-span', start))
  }
  for (const form of /[\]<]/.test(text) ? linkForms : []) {
    text = text.replace(form, (link: string, destination: string, index: number) => {
      mentions.push(linkTo(destination, index + link.length - destination.length))
      return blank(link)
    })
  }
  return [...mentions.flat(), ...tokensIn(text, 'prose')].sort((a, b) => a.start - b.start)
}
