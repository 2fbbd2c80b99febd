import { withoutMarkup } from '../../../lib/markdown/document.js'
import { ENGLISH_WORDING } from '../languages/english.js'
import { STATUS_KEY, statusIn } from '../reading/status.js'
import { wordingOfStatus } from '../retire/language.js'
import { inCaseOf, type NewStatus } from '../retire/wording.js'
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
  /(?<=\)[*_]{0,2}\s(?:[^()[\]]*\s)?\()[^()]+(?=\)\s*$)|(?<=\)[*_]{0,2}(?:(?:\s[^()[\]]*)?\s[-–—]|:)\s)[*_`]*\p{L}+[*_`]*(?: by .*)?(?=\s*$)/u
/** These would claim more of a record than its status. */
const SAYS_MORE = /stale|implemented|amended|merged|shipped|done|complete|withdrawn|abandoned|cancel|revert|migrated/i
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

/** Where an entry gives its record's status. */
export function statusCell(entry: Entry): Cell | undefined {
  if (isRow(entry)) return cellsIn(entry)[entry.columns.findIndex((key) => STATUS_KEY.test(key) || key === 'state')]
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
  const textOf = (entry: Entry): string => statusCell(entry)?.text.trim() ?? ''
  const isPlain = (text: string): boolean => isLoneStatus(text) && statusIn(text) === status && !SAYS_MORE.test(text)
  const example = index.entries.find((entry) => isPlain(textOf(entry)))
  const listed = example && textOf(example)
  if (listed !== undefined || status === 'proposed') return listed
  const emphasis = /^([*_`]*)\p{L}+\1$/u.exec(model.trim())?.[1] ?? ''
  return emphasis + inCaseOf(model, wording[status]) + emphasis
}

/** New content for a cell, with the spaces that it had. A padded one keeps its width where it can. */
export function refilled({ text }: Cell, content: string): string {
  const [lead, tail] = [/^\s?/.exec(text)?.[0] ?? '', /\s?$/.exec(text)?.[0] ?? '']
  return `${lead}${content}${tail}`.padEnd(text.endsWith('  ') ? text.length : 0)
}
