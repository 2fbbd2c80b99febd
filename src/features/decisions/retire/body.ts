import { upperFirst } from 'es-toolkit'
import { offsetOf, parseDocument, type MarkdownDocument } from '../../../lib/markdown/document.js'
import type { Splice } from '../../../lib/splice.js'
import type { Label } from '../reading/labels.js'
import { keyOf } from '../reading/outline.js'
import type { Decision } from '../reading/record.js'
import { STATUS_KEY } from '../reading/status.js'
import { isBlank } from './front-matter.js'
import { inCaseOf, statusText, SUCCESSOR_KEY, type Marking, type StatusText } from './wording.js'

const BADGE = /(\/badge\/[^/)\s-]*[/-]|[?&]message=)([\p{L}_]+)(?:([/-])[a-z]+)?/u
const BADGE_COLOURS = { accepted: 'green', rejected: 'red', deprecated: 'grey', superseded: 'grey' }
/** A bullet, a quote mark or a ticked box before a section's value. */
const LINE_LEAD = /^(?:(?:[-*+•>]|\d{1,3}[.)]|\[[xX]\])\s+)*/
/** A status that says nothing more: a word or two, perhaps with a symbol and emphasis. */
const LONE_STATUS = /^(?:[^\p{L}\p{N}*_`[<~|]{0,4})([*_`]{0,3})[^\p{L}\p{N}[<]{0,4}\p{L}+(?: \p{L}+)?\.?\1\.?$/u

const documents = new WeakMap<Decision, MarkdownDocument>()

export function lineStart(record: Decision, line: number): number {
  const document = documents.get(record) ?? parseDocument(record.path, record.text)
  documents.set(record, document)
  return offsetOf(document, line)
}

/** Without the bullet, quote mark or box that a section's line may start with. */
export function bareValue({ form, value }: Label): string {
  return form === 'section' ? value.replace(LINE_LEAD, '') : value
}

/** Where a label's value stands in the file. */
export function valueSpan(record: Decision, label: Label): { start: number; end: number } | undefined {
  const text = record.outline.lines[label.line - 1] ?? ''
  const value = bareValue(label)
  const offset = lineStart(record, label.line)
  if (value === '') return undefined
  const found: number[] = []
  for (let at = text.indexOf(value); at >= 0 && found.length < 10; at = text.indexOf(value, at + 1)) found.push(at)
  const at = found.find((index) => keyOf(text.slice(0, index)).endsWith(label.key)) ?? found[0]
  return at === undefined ? undefined : { start: offset + at, end: offset + at + value.length }
}

/** A paragraph of its own before a line, or at the end of the file. */
export function paragraphAt(record: Decision, line: number, text: string): Splice {
  const at = lineStart(record, line)
  const before = record.text.slice(0, at)
  const above = before === '' || before.endsWith('\n\n') ? '' : before.endsWith('\n') ? '\n' : '\n\n'
  const below = /^([ \t]*\n|$)/.test(record.text.slice(at, at + 200)) ? '' : '\n'
  return { start: at, end: at, text: `${above}${text}\n${below}` }
}

/** The first line after the paragraph, list or table that a line is in. */
export function afterBlock({ text, outline }: Decision, line: number): number {
  const lines = text.split('\n')
  const heading = outline.headings.find((one) => one.line > line)?.line
  const blank = lines.findIndex((one, index) => index >= line && one.trim() === '')
  return Math.min(heading ?? Infinity, (blank < 0 ? lines.length : blank) + 1)
}

/** The picture and the text that stands in for it. What a badge cannot hold follows it. */
function rewriteBadge(
  { record, status }: Marking,
  label: Label,
  span: Omit<Splice, 'text'>,
  { word, rest }: StatusText,
): Splice[] {
  const old = record.text.slice(span.start, span.end)
  const [, , oldWord = ''] = BADGE.exec(old) ?? []
  const text = old
    .replace(
      BADGE,
      (_, lead: string, was: string, separator?: string) =>
        `${lead}${inCaseOf(was, upperFirst(word))}${separator ? separator + BADGE_COLOURS[status] : ''}`,
    )
    .replace(/(?<=[?&]color=)\w+/, BADGE_COLOURS[status])
    .replace(/!\[[^\]]*\]|alt="[^"]*"/, (alt) =>
      alt.replace(new RegExp(oldWord, 'i'), (was) => inCaseOf(was, upperFirst(word))),
    )
  const note = upperFirst(word) + rest
  if (rest === '') return [{ ...span, text }]
  if (label.form === 'cell' || label.form === 'html') return [{ ...span, text: `${text} ${note}` }]
  return [{ ...span, text }, paragraphAt(record, afterBlock(record, label.line), note)]
}

/** A lone status is replaced. One that says more, such as when it was accepted, stays after the new one if `keepsOld`. */
export function rewriteValue(marking: Marking, label: Label, status: StatusText, keepsOld: boolean): Splice[] {
  const { record, wording } = marking
  const { word, rest } = status
  const span = valueSpan(record, label)
  if (!span) return []
  const old = record.text.slice(span.start, span.end)
  if (BADGE.test(old)) return rewriteBadge(marking, label, span, status)
  const wraps = label.form === 'section' && /^\s*\p{Ll}+ /u.test(record.outline.lines[label.line] ?? '')
  const emphasis = wraps || /super[sc]e/i.test(old) ? undefined : LONE_STATUS.exec(old)?.[1]
  if (emphasis !== undefined) return [{ ...span, text: `${emphasis}${word}${emphasis}${rest}` }]
  // A footnote or a link's definition would be left with nothing that points to it.
  if (!keepsOld && !/\[\^|\]\[|\](?!\()/.test(old)) return [{ ...span, text: word + rest }]
  return [{ start: span.start, end: span.start, text: `${word}${rest}; ${wording.was} ` }]
}

/** Marks a status that stands in the body. A row such as `Superseded by: N/A` takes the successor. */
export function markLabel(marking: Marking, label: Label, keepsOld: boolean): Splice[] {
  const { record } = marking
  const status = statusText(marking, label)
  const pointer = record.labels.find(
    ({ key, value, isOwn, form }) => isOwn && form !== 'front-matter' && SUCCESSOR_KEY.test(key) && isBlank(value),
  )
  const span = pointer && valueSpan(record, pointer)
  if (!span || !marking.successor) return rewriteValue(marking, label, status, keepsOld)
  return [...rewriteValue(marking, label, { ...status, rest: '' }, keepsOld), { ...span, text: marking.reference.body }]
}

/** The line under the title. In AsciiDoc, the header goes on to the first blank line. */
export function belowTitle({ titleHeading, outline, text }: Decision): number {
  const line = titleHeading?.bodyLine ?? outline.frontMatter.bodyLine
  if (outline.markup !== 'asciidoc' || !titleHeading) return line
  const lines = text.split('\n')
  const blank = lines.findIndex((one, index) => index >= line - 1 && one.trim() === '')
  return (blank < 0 ? lines.length : blank) + 1
}

/** For a record with no status: into an empty Status section, else among its bulleted labels, else under its title. */
export function addStatus(marking: Marking): Splice[] {
  const { record } = marking
  const { outline, labels, firstSectionLine } = record
  const { word, rest } = statusText(marking)
  const section = outline.headings.find(({ text, level }) => level <= 3 && STATUS_KEY.test(keyOf(text)))
  if (section) return [paragraphAt(record, section.bodyLine, word + rest)]
  const first = labels.find(({ form, line }) => form === 'line' && line < firstSectionLine)
  const [, bullet, bold = '', colon = ''] =
    /^([-*] )(\*\*)?\p{L}[\p{L} ]{0,30}?(\*\* ?:| ?:\*\*| ?:)/u.exec(outline.lines[(first?.line ?? 0) - 1] ?? '') ?? []
  if (!first || bullet === undefined)
    return [paragraphAt(record, belowTitle(record), `${marking.wording.status}: ${word}${rest}`)]
  const at = lineStart(record, first.line)
  return [{ start: at, end: at, text: `${bullet}${bold}${marking.wording.status}${colon} ${word}${rest}\n` }]
}
