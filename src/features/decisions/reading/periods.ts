import { once } from 'es-toolkit'
import { dayOf, type Day } from '../../../lib/dates.js'
import { monthNamed, wordsFor } from '../languages/match.js'

const YEAR = String.raw`(?<year>(?:19|20)\d\d)`
const OF_YEAR = String.raw`[.,]?[ /-]*(?:(?:of|${wordsFor('beforeYear')}) )?${YEAR}`
const ORDINALS = ['first|1st', 'second|2nd', 'third|3rd', 'fourth|4th|last'].map((word) => new RegExp(word, 'i'))
const MONTHS_IN: Partial<Record<string, number>> = { q: 3, t: 3, h: 6 }
/** A fiscal year's quarters fall in months that we cannot know. */
const FISCAL = /\bFY|\bfiscal\b/i

const forms = once(() =>
  [
    String.raw`(?<name>\p{L}{3,10})${OF_YEAR}`,
    String.raw`${YEAR}(?:[-/‐-―](?<month>\d\d)|${wordsFor('afterYear')} ?(?<eastern>\d\d?)${wordsFor('afterMonth')})`,
    String.raw`(?<month>\d\d?(?=/)|\d\d)[-/.]${YEAR}`,
    String.raw`(?<part>[QTH])(?<nth>[1-4])${OF_YEAR}`,
    String.raw`${YEAR}[ /-]?(?<part>[QH])(?<nth>[1-4])`,
    String.raw`(?<ordinal>\w{3,6}) (?<part>q(?=uarter)|h(?=alf))\w+${OF_YEAR}`,
    String.raw`(?:end of|year[ -]end|late|^(?=\d{4}\W*$)) ?${YEAR}`,
  ].map((form) => new RegExp(String.raw`(?<![\p{L}\d/]|\d\.)${form}(?!\d|[-/.]\d)`, 'giu')),
)

function lastMonthOf({ name, month, eastern, part, nth, ordinal }: Partial<Record<string, string>>): number {
  if (name !== undefined) return monthNamed(name) ?? 0
  if (part === undefined) return Number(month ?? eastern ?? 12)
  const count = ordinal === undefined ? Number(nth) : ORDINALS.findIndex((word) => word.test(ordinal)) + 1
  return count * (MONTHS_IN[part.toLowerCase()] ?? 0)
}

/** The last day of the first month, quarter, half or year that a text names. */
export function periodEndIn(text: string): Day | undefined {
  if (!/\d{4}/.test(text) || FISCAL.test(text)) return undefined
  const [first] = forms()
    .flatMap((form) => [...text.matchAll(form)])
    .map(({ index, groups = {} }) => ({ index, year: Number(groups.year), month: lastMonthOf(groups) }))
    .filter(({ month }) => month >= 1 && month <= 12)
    .sort((a, b) => a.index - b.index)
  return first && dayOf(Date.UTC(first.year, first.month, 0))
}
