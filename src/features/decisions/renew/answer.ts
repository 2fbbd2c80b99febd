import type { Splice } from '../../../lib/splice.js'
import { wrappedText } from '../reading/outline.js'
import type { Decision } from '../reading/record.js'
import { lineStart } from '../retire/body.js'
import type { TestedTrigger } from '../triggers/evaluate.js'
import { ROW } from '../triggers/rows.js'
import { withDay, type Renewal } from './dates.js'

// What becomes of a trigger in a row or a sentence.

const LINE_LEAD = /^[\s>]*(?:(?:[-*+•]|\d{1,3}[.)])\s+)?(?:\[[ xX]\]\s+)?/
const LINE_END = /(?:\s+|\s*<br\s?\/?>|\\)$/

function struck({ outline }: Decision, text: string): string {
  return outline.markup === 'asciidoc' && !text.includes('#')
    ? `[.line-through]#${text}#`
    : `~~${text.replaceAll('~~', '')}~~`
}

/** Where the trigger's own words stand, line by line. */
function wordsOf(record: Decision, { line, form }: TestedTrigger): Splice[] {
  const { outline } = record
  const length = wrappedText(outline, line).length
  const spans: Splice[] = []
  for (let at = line, read = -1; read < length && at <= outline.lines.length; at++) {
    const text = outline.lines[at - 1] ?? ''
    const said = at === line && form === 'row' ? ROW.exec(text)?.[4] : undefined
    const lead = said === undefined ? (LINE_LEAD.exec(text)?.[0].length ?? 0) : text.length - said.length
    const words = text.slice(lead).replace(LINE_END, '')
    const start = lineStart(record, at) + lead
    if (words !== '')
      spans.push({ start, end: start + words.length, text: record.text.slice(start, start + words.length) })
    read += 1 + (at === line ? text : text.replace(/^[\s>]+/, '')).replace(/\s+/g, ' ').trim().length
  }
  return spans
}

/** Other tools take a ticked box for a trigger that has fired. */
function untick(record: Decision, { line, isTicked }: TestedTrigger): Splice[] {
  const start = lineStart(record, line) + (record.outline.lines[line - 1] ?? '').search(/\[x\]/i) + 1
  return isTicked ? [{ start, end: start + 1, text: ' ' }] : []
}

/** A row that only says when to look again takes the new day. Undefined for any other trigger. */
export function movedRow({ record, next }: Renewal, trigger: TestedTrigger): Splice[] | undefined {
  const [words, more] = trigger.form === 'row' && trigger.kind === 'date' ? wordsOf(record, trigger) : []
  if (!words || more) return undefined
  const [, day = '', kept = ''] = /^(.*?)( ~~.*~~| \[\.line-through\]#.*#)?$/.exec(words.text) ?? []
  const moved = withDay(day, next)
  const text =
    moved === undefined
      ? trigger.condition?.kind === 'relative-date' && `${next} ${struck(record, words.text)}`
      : moved + kept
  return text ? [...untick(record, trigger), { ...words, text }] : undefined
}

/** It stays to be read, with the day on which it was answered. */
export function strikeOut({ record, wording, today }: Renewal, trigger: TestedTrigger): Splice[] {
  const spans = wordsOf(record, trigger)
  return [
    ...untick(record, trigger),
    ...spans.map((span) => ({
      ...span,
      text: struck(record, span.text) + (span === spans.at(-1) ? ` (${wording.renewed} ${today})` : ''),
    })),
  ]
}
