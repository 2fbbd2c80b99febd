import { memoize } from 'es-toolkit'
import { indexByLine } from '../../../lib/collections.js'
import { readFrontMatter, type FrontMatter } from '../../../lib/markdown/front-matter.js'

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
export const LONGEST_LINE = 2000
const FENCE = /^[\s>]{0,40}(?:[-*] )?(`{3,}(?=[^`]*$)|~{3,})/
const ASCIIDOC_FENCE = /^(`{3}|-{4,}$|\.{4,}$|\/{4,}$)/
const MARKDOWN_HEADING = /^ {0,3}(#{1,6})(?:\s+|(?<=##)(?=\p{L}))(\S.*)/u
const ASCIIDOC_HEADING = /^(#{1,6}|={1,6})\s+(\S.*)/
const RST_NOTE = /^\s*\.\. (note|warning|attention|important|caution|admonition)::/
const RST_LITERAL_START = /::\s*$|^\s*\.\. /
const UNDERLINE = /^([=\-~^*#+"'`])\1{2,}\s*$/

function markupOf(path: string): Markup {
  return /\.(adoc|asciidoc)(\.erb)?$/i.test(path) ? 'asciidoc' : /\.rst$/i.test(path) ? 'rst' : 'markdown'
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
    const indent = indentOf(line)
    if (indent > depth) lines[index] = ''
    else if (indent >= 0) {
      depth = RST_LITERAL_START.test(line) && !RST_NOTE.test(line) ? indent : Infinity
    }
  })
}

const headingText = memoize((source: string) =>
  source
    .replace(/\s+/g, ' ')
    .replace(/\*\*|__|\\| #+ ?$|\{#[\w-]+\}/g, '')
    .trim(),
)

/** The character that underlines a line, if that makes it a heading. */
function underlineOf(lines: readonly string[], index: number, markup: Markup): string | undefined {
  const line = lines[index] ?? ''
  const mark = UNDERLINE.exec(lines[index + 1] ?? '')?.[1]
  if (mark === undefined || !/^\s*[^\s|>*-]/.test(line) || UNDERLINE.test(line)) return undefined
  const above = lines[index - 1]?.trim() ?? ''
  if (markup === 'rst') return above === '' || UNDERLINE.test(above) ? mark : undefined
  const isLabelOverRule = mark === '-' && /:\s/.test(line)
  return above === '' && '=-~'.includes(mark) && !isLabelOverRule ? mark : undefined
}

function findHeadings(lines: readonly string[], markup: Markup): Heading[] {
  // In reStructuredText, the order in which underlines first appear gives their levels.
  const underlines = markup === 'rst' ? [] : ['=', '-', '~']
  const marked = { markdown: MARKDOWN_HEADING, asciidoc: ASCIIDOC_HEADING, rst: undefined }[markup]
  const headings: Heading[] = []
  lines.forEach((source, index) => {
    if (source === '') return
    const line = index + 1
    const [, marks, text = ''] = marked?.exec(source) ?? []
    const underline = marks ? undefined : underlineOf(lines, index, markup)
    if (marks) headings.push({ line, bodyLine: line + 1, level: marks.length, text: headingText(text) })
    if (underline === undefined) return
    if (!underlines.includes(underline)) underlines.push(underline)
    headings.push({ line, bodyLine: line + 2, level: underlines.indexOf(underline) + 1, text: headingText(source) })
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
export const keyOf = memoize((text: string) =>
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

const STRUCK = /~~.*?~~|(?<![\w~])~\d{4}-\d\d-\d\d~|<(del|s|strike)>.*?<\/\1>|\[\.?line-through\]#.*?#/gi

/** What is struck out no longer counts. */
export function withoutStruck(text: string): string {
  return text.replace(STRUCK, '').trim()
}

export const BULLET = /^\s*(?:[-*+•]|\*{2,3}(?=\s)|\d{1,3}[.)])\s+/

/** A heading, a table row, a bold label or a rule. */
const NEW_BLOCK = /^[\s>]*([#|=]|\*\*[^*]{1,40}(:\*\*|\*\*:)|-{3})/

/** A line with the lines that it wraps on to. */
export function wrappedText({ lines }: Outline, line: number): string {
  let text = lines[line - 1] ?? ''
  for (const next of lines.slice(line, line + 8)) {
    if (text.length >= LONGEST_LINE || next.trim() === '' || BULLET.test(next) || NEW_BLOCK.test(next)) break
    text += ` ${next.replace(/^[\s>]+/, '')}`
  }
  return text.slice(0, LONGEST_LINE).replace(/\s+/g, ' ').trim()
}

/** Whether a line only carries on the sentence of the line above. */
export function continuesSentence({ lines }: Outline, line: number): boolean {
  const [above, text] = [lines[line - 2]?.trimEnd() ?? '', lines[line - 1] ?? '']
  return /[\p{Ll},]$/u.test(above) && !/^[#=]/.test(above) && /^[\s>]*\p{Ll}/u.test(text)
}

export function indentOf(text: string): number {
  return text.search(/\S/)
}
