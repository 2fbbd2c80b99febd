import { cellsOf, withoutMarkup } from '../../../lib/markdown/document.js'
import { keyOf } from '../reading/outline.js'
import { STATUS_KEY, statusIn } from '../reading/status.js'
import { wordingOfStatus } from '../retire/language.js'
import { inCaseOf, type NewStatus } from '../retire/wording.js'
import { ENGLISH_WORDING } from '../languages.js'
import type { Entry, Index } from './read.js'

/** A piece of an entry's line. */
export interface Cell {
  at: number
  /** With the spaces around it. */
  text: string
}

const CELL = /(?<=(?<!\\)\|)(?:`[^`]*`|\\\||[^|])*(?=\||$)/g
/** As in `… (Accepted)` or `… — **Superseded** by ADR-9`, after an item's link. */
const TRAILING_STATUS =
  /(?<=\)[*_]{0,2}\s(?:[^()[\]]*\s)?\()[^()]+(?=\)\s*$)|(?<=\)[*_]{0,2}(?:\s[^()[\]]*)?\s[-–—]\s)[*_`]*\p{L}+[*_`]*(?: by .*)?(?=\s*$)/u
const LONE_WORD = /^\P{L}*\p{L}+[*_`]*$/u

export function isRow({ text }: Entry): boolean {
  return text.trimStart().startsWith('|')
}

export function cellsIn({ text }: Entry): Cell[] {
  const end = text.trimEnd().length
  return [...text.matchAll(CELL)]
    .filter(({ index }) => index < end)
    .map(({ index, 0: cell }) => ({ at: index, text: cell }))
}

/** The keys of the columns of an entry's table. */
export function columnsOf({ outline: { lines } }: Index, { line }: Entry): string[] {
  let top = line - 1
  while (lines[top - 1]?.trimStart().startsWith('|')) top--
  return cellsOf(lines[top] ?? '').map(keyOf)
}

/** Where an entry gives its record's status. */
export function statusCell(index: Index, entry: Entry): Cell | undefined {
  if (isRow(entry))
    return cellsIn(entry)[columnsOf(index, entry).findIndex((key) => STATUS_KEY.test(key) || key === 'state')]
  const found = TRAILING_STATUS.exec(entry.text.slice(0, 1000))
  const isStatus = found && /^\P{L}*\p{L}+\P{L}*(by .*)?$/u.test(found[0]) && statusIn(found[0])
  return isStatus ? { at: found.index, text: found[0] } : undefined
}

export function isLoneStatus(text: string): boolean {
  return LONE_WORD.test(text.trim())
}

/** A status as this index writes it: as another of its entries has it, or else in the manner of `model`. */
export function statusAsListed(
  index: Index,
  status: NewStatus['status'] | 'proposed',
  model: string,
): string | undefined {
  const wording = wordingOfStatus(withoutMarkup(model)) ?? ENGLISH_WORDING
  const listed = index.entries
    .map((entry) => statusCell(index, entry)?.text.trim() ?? '')
    .find(
      (text) =>
        isLoneStatus(text) &&
        statusIn(text) === status &&
        !/stale|implemented|amended|shipped|done|complete|withdrawn/i.test(text),
    )
  if (listed !== undefined || status === 'proposed') return listed
  const emphasis = /^([*_`]*)\p{L}+\1$/u.exec(model.trim())?.[1] ?? ''
  return emphasis + inCaseOf(model, wording[status]) + emphasis
}

/** New content for a cell, with the spaces that it had. A padded one keeps its width where it can. */
export function refilled({ text }: Cell, content: string): string {
  const [lead, tail] = [/^\s?/.exec(text)?.[0] ?? '', /\s?$/.exec(text)?.[0] ?? '']
  return `${lead}${content}${tail}`.padEnd(text.endsWith('  ') ? text.length : 0)
}
