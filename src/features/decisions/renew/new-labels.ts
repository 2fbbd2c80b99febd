import { camelCase, kebabCase, maxBy, snakeCase } from 'es-toolkit'
import { cellsOf } from '../../../lib/markdown/document.js'
import type { Splice } from '../../../lib/splice.js'
import { ENGLISH_WORDING, type Wording } from '../languages/english.js'
import { keyFor } from '../languages/match.js'
import type { Label } from '../reading/labels.js'
import { indentOf, keyOf } from '../reading/outline.js'
import type { Decision } from '../reading/record.js'
import { afterBlock, belowTitle, lineStart, paragraphAt } from '../retire/body.js'
import { inCaseOf } from '../retire/wording.js'

// Where a label that a record lacks goes, and in what shape.

export type LabelName = keyof Wording & ('lastReview' | 'nextReview')

export interface NewLabel {
  name: string
  value: (form: Label['form']) => string
}

/** Writes labels at one place of the body. */
export type Place = (labels: readonly NewLabel[]) => Splice

const SPELLINGS = [
  [/-/, kebabCase],
  [/_/, snakeCase],
  [/[a-z][A-Z]/, camelCase],
] as const
const USUAL_KEYS = { lastReview: keyFor('lastReviewKey'), nextReview: /^(reviewby|nextreview(date)?|revisit(by|on))$/ }
/** The lead, the name, and all up to the value, as in `- **Date:** `. */
const LINE_SHAPE =
  /^([\s>]*(?:[-*+] +)?(?:[*_]{1,2}|:)?)(\p{L}[\p{L} _-]*?)([*_]{0,2}\s?[:：]{1,2}(?:[*_]{1,2}(?=\s))?\s?)/u
const LINE_BREAK = /(?: {2,}|\s*<br\s?\/?>|\\| \+)$/
const CELL_SHAPE = /^(\s*\|\s*[*_]{0,2})(\p{L}[\p{L} ]*?)(:?[*_]{0,2}:?)(\s*)\|(\s?)([^|]*)(\|?)\s*$/u

/** A key in the spelling that is usual in a folder. */
export function spelt(peers: readonly Decision[], name: string): string {
  const keys = peers.flatMap(({ outline }) => outline.frontMatter.fields.map(({ key }) => key))
  const [, spell] = maxBy(SPELLINGS, ([sign]) => keys.filter((key) => sign.test(key)).length)
  return spell(name)
}

/** The front matter key for a label, where that is the label's place. A block that names a schema takes no key of ours. */
export function fieldFor(record: Decision, peers: readonly Decision[], name: LabelName): string | undefined {
  const { frontMatter } = record.outline
  if (frontMatter.fields.length === 0) return undefined
  const isTaken = (key: string): boolean => frontMatter.fields.some((field) => keyOf(field.key) === keyOf(key))
  const usual = peers
    .flatMap((peer) => peer.outline.frontMatter.fields)
    .find(({ key }) => USUAL_KEYS[name].test(keyOf(key)))
  const isOwnPlace = (record.statusLabel?.form ?? 'front-matter') === 'front-matter' && !hasSchema(record)
  const key = usual?.key ?? (isOwnPlace ? spelt(peers, ENGLISH_WORDING[name]) : undefined)
  return key === undefined || isTaken(key) ? undefined : key
}

export function hasSchema({ outline }: Decision): boolean {
  return outline.frontMatter.fields.some(({ key }) => /^schema(version)?$/.test(keyOf(key)))
}

function linesAfter(record: Decision, line: number, lines: readonly string[]): Splice {
  const at = lineStart(record, line) + (record.text.split('\n', line).at(-1) ?? '').length
  return { start: at, end: at, text: lines.map((text) => `\n${text}`).join('') }
}

function asRow(record: Decision, { line }: Label): Place | undefined {
  const [text = '', below = ''] = record.outline.lines.slice(line - 1, line + 1)
  const [, lead, old = '', tail = '', pad = '', space = '', cell = '', end = ''] = CELL_SHAPE.exec(text) ?? []
  if (lead === undefined || cellsOf(text).length !== 2) return undefined
  const row = ({ name, value }: NewLabel): string =>
    `${lead}${`${inCaseOf(old, name)}${tail}${pad.slice(0, 1)}`.padEnd(pad.length > 1 ? (old + tail + pad).length : 0)}|${space}${
      end && space ? `${value('cell')} `.padEnd(cell.endsWith('  ') ? cell.length : 0) : value('cell')
    }${end}`
  return (labels) => linesAfter(record, /^[\s|:]*-[\s|:-]*$/.test(below) ? line + 1 : line, labels.map(row))
}

function asLine(record: Decision, { line, form }: Label): Place | undefined {
  const { lines, markup } = record.outline
  const [above = '', text = '', below = ''] = [line - 2, line - 1, line].map((index) => lines[index])
  const [, lead, old = '', colon = ''] = LINE_SHAPE.exec(text) ?? []
  const isLabel = (at: number): boolean => record.labels.some((label) => label.line === at && label.form === form)
  const isBlank = (other: string): boolean => /^[\s>]*$/.test(other)
  // The value may run on below.
  if (lead === undefined || !(isBlank(below) || (isLabel(line + 1) && indentOf(below) <= indentOf(text))))
    return undefined
  const isListed = form === 'attribute' || /[-*+] /.test(lead)
  const lineBreak = LINE_BREAK.exec(text)?.[0] ?? ''
  if (!isListed && lineBreak === '' && LINE_BREAK.test(above)) return undefined
  const standsAlone = !isListed && isBlank(below) && !isLabel(line - 1) && lineBreak === ''
  const named = (name: string): string =>
    form === 'attribute' && markup === 'asciidoc' ? name.toLowerCase().replaceAll(' ', '-') : inCaseOf(old, name)
  const gap = standsAlone ? [/^[\s>]*/.exec(lead)?.[0].trimEnd() ?? ''] : []
  return (labels) =>
    linesAfter(
      record,
      line,
      labels.flatMap(({ name, value }) => [...gap, `${lead}${named(name)}${colon}${value(form)}${lineBreak}`]),
    )
}

/** The places worth trying, the best first: beside the record's own date or status, in their shape, else in paragraphs. */
export function placesIn(record: Decision, { was }: Wording, beside?: Label): Place[] {
  const { labels, writtenDate, statusLabel, firstSectionLine } = record
  const own = labels.filter(
    ({ isOwn, heading, form, value }) =>
      isOwn && !heading && form !== 'front-matter' && form !== 'html' && value !== '',
  )
  const anchors = [beside, writtenDate, statusLabel].flatMap(
    (anchor) => own.find(({ line }) => line === anchor?.line) ?? [],
  )
  const neighbours = own.filter(({ line }) => anchors.some((anchor) => Math.abs(anchor.line - line) === 1))
  const shaped = [...anchors, ...neighbours].flatMap(
    (label) => (label.form === 'cell' ? asRow(record, label) : asLine(record, label)) ?? [],
  )
  const colon = was.endsWith(' :') ? ' :' : ':'
  const inParagraphs =
    (line: number): Place =>
    (added) =>
      paragraphAt(record, line, added.map(({ name, value }) => `${name}${colon} ${value('line')}`).join('\n\n'))
  const dateLine =
    writtenDate && writtenDate.line >= belowTitle(record) && writtenDate.line < firstSectionLine
      ? [afterBlock(record, writtenDate.line)]
      : []
  return [...shaped, ...[...dateLine, belowTitle(record), record.outline.lines.length + 1].map(inParagraphs)]
}
