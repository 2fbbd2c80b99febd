import { cellsOf } from '../../../lib/markdown/document.js'
import { listOf } from '../../../lib/markdown/front-matter.js'
import { keyFor } from '../languages/match.js'
import { htmlLabels } from './html-table.js'
import { BULLET, keyOf, linesUnder, LONGEST_LINE, type Heading, type Outline } from './outline.js'

/** A named value of a record, in whichever form its author wrote it. */
export interface Label {
  /** See `keyOf`. */
  key: string
  /** Of a section, its first line. As written, markup included. */
  value: string
  /** The line of the value. */
  line: number
  form: 'front-matter' | 'attribute' | 'line' | 'cell' | 'html' | 'section'
  /** Whether it stands where a record describes itself, and not, say, under one of its options. */
  isOwn: boolean
  /** Of a section. */
  heading?: Heading
}

const NAME = String.raw`\p{L}[\p{L}\p{M} _/-]{0,30}?`
const ATTRIBUTE = /^:([\p{L}][\p{L}\w -]{0,30}):\s+(\S.*)/u
const LINE_FORMS = [
  // `**Status**: x`, `**Status:** x`, `Status : x`, `Status:: x`
  new RegExp(
    String.raw`^[^\p{L}\p{N}|#\x60[(]{0,12}(${NAME})[*_]{0,2}\s?[:：]{1,2}(?!\/\/)(?:[*_]{1,2}(?=\s|$)|\*\*)?\s*(.*)`,
    'u',
  ),
  // `**Status** x`, and the bullet `Date 2024-03-01`
  /^[\s>*-]{0,8}?\*\*(status|date)\*\*\s+(.*)/i,
  /^\s*[-*]\s+(date|status)\s+(?=\d|[-–—]\s)(.*)/i,
]
/** Most lines are prose, and this is far quicker than the forms. */
const MAY_BE_LABEL = /[:：]|status|date/i
const FURTHER_LABEL =
  /\s(?:[|·•]\s+(?=[*_]{0,2}\p{L}[\p{L} ]{2,20}[*_]{0,2}:)|(?=\*\*\p{L}[\p{L} ]{2,20}(?::\*\*|\*\*:)))/u
/** The forced line break of HTML, Markdown or AsciiDoc. */
const LINE_BREAK = /(<br\s?\/?>|\\|\s\+)$/
const TABLE_RULE = /^[\s|:]*-[\s|:-]*$/
const HTML_TABLE = /^\s*<table\b/i
const MOST_HTML_TABLES = 3
const STRUCK_LABEL = /^([^\p{L}~]{0,12})~~.*?~~/u
const OWN_SECTION = keyFor('aboutHeading')
const REVIEW_SECTION = keyFor('reviewHeading')

function lineLabels(source: string): Pick<Label, 'key' | 'value' | 'form'>[] {
  const text = source.replace(STRUCK_LABEL, '$1')
  const [, attribute, setting = ''] = ATTRIBUTE.exec(text) ?? []
  if (attribute) return [{ key: keyOf(attribute), value: setting.trim(), form: 'attribute' }]
  const labelIn = (part: string): Pick<Label, 'key' | 'value' | 'form'>[] => {
    for (const form of LINE_FORMS) {
      const [, name, value = ''] = form.exec(part) ?? []
      if (name) return [{ key: keyOf(name), value: value.trim().replace(LINE_BREAK, '').trim(), form: 'line' }]
    }
    return []
  }
  // One line may hold several, as in `**Status**: Accepted · **Date**: 2024-03-01`.
  return labelIn(text).length === 0 ? [] : text.split(FURTHER_LABEL, 6).flatMap(labelIn)
}

/** A key and its value in one row, or keys in a header with their values two lines below. */
function cellLabels(lines: readonly string[], index: number): Pick<Label, 'key' | 'value' | 'line'>[] {
  const cells = cellsOf(lines[index] ?? '')
  const isHeader = TABLE_RULE.test(lines[index + 1] ?? '')
  const below = isHeader ? cellsOf(lines[index + 2] ?? '') : []
  const isColumns = isHeader && (cells.length > 2 || /^(status|date)$/.test(keyOf(cells[1] ?? '')))
  if (!isColumns) return [{ key: keyOf(cells[0] ?? ''), value: cells[1] ?? '', line: index + 1 }]
  // A table of several rows lists other things.
  if (lines[index + 3]?.trimStart().startsWith('|')) return []
  return cells.map((cell, column) => ({ key: keyOf(cell), value: below[column] ?? '', line: index + 3 }))
}

function sectionLabel(outline: Outline, heading: Heading): Label[] {
  const [, name = heading.text, inline] = /^([^:]{1,30}):\s*(\S.*)/.exec(heading.text) ?? []
  const key = keyOf(name)
  if (key.length > 24) return []
  const isOwn = heading.level <= 3
  if (inline !== undefined) return [{ key, value: inline, line: heading.line, form: 'line', isOwn, heading }]
  const [first] = linesUnder(outline, heading, { ownOnly: true })
  return first ? [{ key, value: first.text.trim(), line: first.line, form: 'section', isOwn, heading }] : []
}

/** AsciiDoc shows an attribute through `{status}`. */
function withAttributes(labels: Label[]): Label[] {
  const attributes = new Set(labels.filter(({ form }) => form === 'attribute').map(({ key }) => `{${key}}`))
  return labels.filter(({ value }) => !attributes.has(value.replace(BULLET, '')))
}

/** Front matter first, then the body in its order. */
export function readLabels(outline: Outline, title: Heading | undefined): Label[] {
  const { lines, headings, frontMatter } = outline
  const labels = frontMatter.fields.map((field): Label => ({
    key: keyOf(field.key),
    value: listOf(field).join(', ').slice(0, LONGEST_LINE),
    line: field.line,
    form: 'front-matter',
    isOwn: true,
  }))
  let next = 0
  let isOwn = true
  let isReview = false
  let tables = 0
  lines.forEach((text, index) => {
    if (text === '') return
    const heading = headings[next]
    if (heading?.line === index + 1) {
      next++
      const inline = heading === title ? [] : sectionLabel(outline, heading)
      labels.push(...inline)
      isOwn = heading === title || OWN_SECTION.test(inline[0]?.key ?? keyOf(heading.text))
      isReview = REVIEW_SECTION.test(keyOf(heading.text))
    } else if (text.trimStart().startsWith('|')) {
      if (isOwn || isReview) for (const cell of cellLabels(lines, index)) labels.push({ ...cell, form: 'cell', isOwn })
    } else if (isOwn && HTML_TABLE.test(text) && ++tables <= MOST_HTML_TABLES) {
      for (const cell of htmlLabels(lines, index)) labels.push({ ...cell, form: 'html', isOwn })
    } else if (MAY_BE_LABEL.test(text))
      labels.push(...lineLabels(text).map((label) => ({ line: index + 1, isOwn, ...label })))
  })
  return outline.markup === 'asciidoc' ? withAttributes(labels) : labels
}
