import { readFrontMatter, type FrontMatter } from '../../../markdown/front-matter.js'
import { indexByLine, remembered } from '../../../model/collections.js'

// Records come in three markups and are mostly labels and lists, so all are read by line.

export type Markup = 'markdown' | 'asciidoc' | 'rst'

export interface Heading {
  /** Lines count from 1. */
  line: number
  /** The first line after it, and after its underline. */
  bodyLine: number
  level: number
  text: string
}

export interface Outline {
  markup: Markup
  frontMatter: FrontMatter
  /** Front matter, code and comments are blanked out. What is left stands where it stood. */
  lines: string[]
  headings: Heading[]
}

/** Longer lines are prose, of which only the start can be a label. */
const LONGEST_LINE = 2000
const FENCE = /^[\s>]{0,40}(?:[-*] )?(`{3,}(?=[^`]*$)|~{3,})/
const ASCIIDOC_FENCE = /^(`{3}|-{4,}$|\.{4,}$|\/{4,}$)/
const UNDERLINE = /^([=\-~^*#+"'`])\1{2,}\s*$/

export function markupOf(path: string): Markup {
  return /\.(adoc|asciidoc)$/i.test(path) ? 'asciidoc' : /\.rst$/i.test(path) ? 'rst' : 'markdown'
}

function blankFences(lines: string[], markup: Markup): void {
  let fence: string | undefined
  lines.forEach((line, index) => {
    const mark = (markup === 'asciidoc' ? ASCIIDOC_FENCE : FENCE).exec(line)?.[1]
    // In AsciiDoc, dashes as long as the line above them underline a heading.
    const underlines = markup === 'asciidoc' && fence === undefined && mark?.length === lines[index - 1]?.length
    if (fence !== undefined || (mark !== undefined && !underlines)) lines[index] = ''
    if (fence === undefined) fence = underlines ? undefined : mark
    else if (mark?.startsWith(fence) && line.trimEnd().endsWith(mark)) fence = undefined
    if (markup === 'asciidoc' && /^\s*\/\//.test(line)) lines[index] = ''
  })
}

function blankComments(lines: string[]): void {
  let isOpen = false
  lines.forEach((line, index) => {
    if (!isOpen && !line.includes('<!--')) return
    const prefix = isOpen ? '<!--' : ''
    isOpen = false
    lines[index] = (prefix + line)
      .replace(/`[^`]*`|<!--.*?(-->|$)/g, (piece, close?: string) => {
        isOpen = close === ''
        return close === undefined ? piece : ' '.repeat(piece.length)
      })
      .slice(prefix.length)
  })
}

function blankLiteralBlocks(lines: string[]): void {
  let depth = Infinity
  lines.forEach((line, index) => {
    const indent = line.search(/\S/)
    if (indent > depth) lines[index] = ''
    else if (indent >= 0) {
      const isNote = /^\s*\.\. (note|warning|attention|important|caution|admonition)::/.test(line)
      depth = !isNote && /::\s*$|^\s*\.\. /.test(line) ? indent : Infinity
    }
  })
}

const plain = remembered((heading) =>
  heading
    .replace(/\*\*|__|\\|\s#+\s*$|\{#[\w-]+\}/g, '')
    .replace(/\s+/g, ' ')
    .trim(),
)

function findHeadings(lines: string[], markup: Markup): Heading[] {
  const headings: Heading[] = []
  const underlines = markup === 'rst' ? [] : ['=', '-', '~']
  const marked = markup === 'asciidoc' ? /^(#{1,6}|={1,6})\s+(\S.*)/ : /^ {0,3}(#{1,6})(?:\s+|(?<=##)(?=\p{L}))(\S.*)/u
  lines.forEach((line, index) => {
    if (line === '') return
    const match = markup === 'rst' ? null : marked.exec(line)
    if (match?.[1] && match[2])
      return void headings.push({ line: index + 1, bodyLine: index + 2, level: match[1].length, text: plain(match[2]) })
    const mark = UNDERLINE.exec(lines[index + 1] ?? '')?.[1]
    const above = lines[index - 1]?.trim() ?? ''
    if (mark === undefined || !/^\s*[^\s|>*-]/.test(line) || UNDERLINE.test(line)) return
    if (
      markup === 'rst'
        ? above !== '' && !UNDERLINE.test(above)
        : above !== '' || !underlines.includes(mark) || (/:\s/.test(line) && mark === '-')
    )
      return
    if (!underlines.includes(mark)) underlines.push(mark)
    headings.push({ line: index + 1, bodyLine: index + 3, level: underlines.indexOf(mark) + 1, text: plain(line) })
  })
  return headings
}

export function readOutline(path: string, text: string): Outline {
  const markup = markupOf(path)
  const source = text.split('\n')
  const frontMatter = readFrontMatter(source)
  const lines = source.map((line, index) => (index < frontMatter.bodyLine - 1 ? '' : line.slice(0, LONGEST_LINE)))
  if (markup === 'rst') blankLiteralBlocks(lines)
  else if (markup === 'asciidoc' || text.includes('```') || text.includes('~~~')) blankFences(lines, markup)
  if (markup === 'markdown' && text.includes('<!--')) blankComments(lines)
  return { markup, frontMatter, lines, headings: findHeadings(lines, markup) }
}

/** A heading or label as a key: `2. Review-By:` is `reviewby`. */
export const keyOf = remembered((text) =>
  text
    .toLowerCase()
    .normalize('NFC')
    .replace(/[^\p{L}]+/gu, ''),
)

export interface Line {
  line: number
  text: string
}

/** The lines with text under a heading: all of its section, or with `ownOnly` those before any subheading. */
export function linesUnder({ lines, headings }: Outline, heading: Heading, { ownOnly = false } = {}): Line[] {
  let next = indexByLine(headings, heading) + 1
  while (!ownOnly && (headings[next]?.level ?? 0) > heading.level) next++
  const found: Line[] = []
  for (let line = heading.bodyLine; line < (headings[next]?.line ?? lines.length + 1); line++) {
    const text = lines[line - 1]
    if (text && /[\p{L}\p{N}]/u.test(text)) found.push({ line, text })
  }
  return found
}

export const BULLET = /^\s*(?:[-*+•]|\*{2,3}(?=\s)|\d{1,3}[.)])\s+/

/** A line with the lines that it wraps on to. */
export function wrappedText({ lines }: Outline, line: number): string {
  const parts = [lines[line - 1] ?? '']
  for (const next of lines.slice(line, line + 8)) {
    if (next.trim() === '' || BULLET.test(next) || /^[\s>]*([#|=]|\*\*[^*]{1,40}(:\*\*|\*\*:)|-{3})/.test(next)) break
    parts.push(next.replace(/^[\s>]+/, ''))
  }
  return parts.join(' ').replace(/\s+/g, ' ').trim()
}
