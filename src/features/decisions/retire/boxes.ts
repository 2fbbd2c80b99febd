import { takeWhile } from 'es-toolkit'
import type { Splice } from '../../../lib/splice.js'
import type { Label } from '../reading/labels.js'
import { linesUnder } from '../reading/outline.js'
import type { Decision } from '../reading/record.js'
import { statusIn } from '../reading/status.js'
import { lineStart, valueSpan } from './body.js'
import { inCaseOf, statusText, type Marking } from './wording.js'

/** One choice of a status that is given by ticking. */
interface Box {
  /** Of its mark, in the file. */
  at: number
  mark: string
  /** All that follows the mark, up to the next one. */
  text: string
  /** What starts its line, where it has one to itself. */
  lead?: string
}

const BOX = /(\[[ xX✓✔]\](?!\()|[☐☑☒])((?:(?!\[[ xX✓✔]\]|[☐☑☒]).)*)/g
const LISTED_BOX = /^\s*(?:[-*+] +)?(?=\[[ xX✓✔]\]|[☐☑☒])/
const MOST_LINES = 12

const isTicked = ({ mark }: Box): boolean => !/[ ☐]/.test(mark)

function boxesIn(text: string, offset: number): Box[] {
  const found = [...text.matchAll(BOX)]
  const lead = found.length === 1 ? LISTED_BOX.exec(text)?.[0] : undefined
  return found.map(({ index, 1: mark = '', 2: rest = '' }) => ({
    at: offset + index,
    mark,
    text: rest.trimEnd(),
    lead,
  }))
}

function boxesOf(record: Decision, label: Label): Box[] {
  const { outline } = record
  if (label.form === 'front-matter') return []
  if (label.form !== 'section' && label.value !== '') {
    const span = valueSpan(record, label)
    return span ? boxesIn(label.value, span.start).map((box) => ({ ...box, lead: undefined })) : []
  }
  const { line: first } = record.labels.findLast(({ key, line }) => key === label.key && line <= label.line) ?? label
  const below = outline.lines.slice(first, first + MOST_LINES).map((text, index) => ({ text, line: first + index + 1 }))
  const lines = label.heading
    ? linesUnder(outline, label.heading, { ownOnly: true }).slice(0, MOST_LINES)
    : takeWhile(below, ({ text }) => text.trim() === '' || LISTED_BOX.test(text))
  return lines.flatMap(({ text, line }) => boxesIn(text, lineStart(record, line)))
}

/** The boxes that name a status. A list of tasks beside a written status is none of them. */
export function statusBoxes(record: Decision, label = record.statusLabel): Box[] {
  if (!label || (label.value !== '' && label.value.search(BOX) < 0)) return []
  return boxesOf(record, label).filter(({ text }) => statusIn(/\p{L}[\p{L} ]*/u.exec(text)?.[0] ?? '') !== undefined)
}

/** Leaves one box ticked. If none has the new status, one is added. */
export function tickStatus(marking: Marking, boxes = statusBoxes(marking.record)): Splice[] {
  const last = boxes.at(-1)
  if (!last) return []
  const [empty, ticked] = last.mark.length === 1 ? ['☐', '☑'] : ['[ ]', '[x]']
  const tick = boxes.find(isTicked)?.mark ?? ticked
  const setMark = ({ at, mark }: Box, text: string): Splice => ({ start: at, end: at + mark.length, text })
  const { word, rest } = statusText(marking)
  const chosen = boxes.find(({ text }) => statusIn(/\p{L}+/u.exec(text)?.[0] ?? '') === marking.status)
  const cleared = boxes.filter((box) => box !== chosen && isTicked(box)).map((box) => setMark(box, empty))
  if (!chosen) {
    const end = last.at + last.mark.length + last.text.length
    const lead = last.lead === undefined ? ' ' : `\n${last.lead}`
    return [...cleared, { start: end, end, text: `${lead}${tick} ${inCaseOf(last.text, word)}${rest}` }]
  }
  // A template's `by ADR-XXXX` makes way for the real successor.
  const [, name = '', blank = ''] = /^(\P{L}*\p{L}+[*_]*)(:? by\b[^\d|/,^]*$)?/u.exec(chosen.text) ?? []
  const start = chosen.at + chosen.mark.length + name.length
  return [...cleared, setMark(chosen, tick), { start, end: start + (rest === '' ? 0 : blank.length), text: rest }]
}
