import { once } from 'es-toolkit'
import { isDay, type Day } from '../../../lib/dates.js'
import { monthNamed, wordsFor } from '../languages/match.js'

/** A date that cannot be used keeps its text, so that a message can name it. */
export type WrittenDate = { day: Day } | { day?: undefined; written: string; problem: string }

const YEAR = String.raw`(?<year>(?:19|2\d)\d\d)`
const DAY = String.raw`(?<day>\d\d?)${wordsFor('afterDay')}?`
const NAME = String.raw`(?<name>\p{L}{3,10})\.?`
// Compiled on first use: each takes milliseconds, and most dates are plain ISO.
const forms = once(() =>
  [
    String.raw`${YEAR}(?:[-/.‐-―−]|${wordsFor('afterYear')} ?)(?<month>\d\d?)(?:[-/.‐-―−]|${wordsFor('afterMonth')} ?)${DAY}`,
    String.raw`(?<first>\d\d?)[-/.](?<second>\d\d?)[-/.]${YEAR}`,
    String.raw`${DAY}\.?[ -]+(?:${wordsFor('beforeMonth')} )?${NAME},?[ -]+(?:${wordsFor('beforeYear')} )?${YEAR}`,
    String.raw`(?<!\p{L})${NAME} +${DAY} ?,? +${YEAR}`,
    String.raw`${YEAR}[ -]${NAME}[ -]${DAY}`,
  ].map((form) => new RegExp(String.raw`(?<!\d)${form}(?!\d)`, 'giu')),
)

// A record's own dates may have two digits for the year. With dots, `1.2.10` is a version.
const SHORT_FORMS = [
  String.raw`(?<first>\d\d?)/(?<second>\d\d?)/(?<year>\d\d)`,
  String.raw`(?<first>\d\d)\.(?<second>\d\d)\.(?<year>\d\d)`,
].map((form) => new RegExp(String.raw`(?<![\w./])${form}(?![./]?\d)`, 'g'))
const NUMERIC = /(?<![\w./-])(\d\d?)([/-])(\d\d?)\2(?:20)?\d\d(?![\w/-])/g

/** How one record writes dates in digits. */
export interface DateHabit {
  /** Absent where its dates do not show it. */
  order?: 'day-first' | 'month-first'
}

/** A `7/23/2024` settles how the same writer means `5/1/2024`. */
export function habitIn(text: string): DateHabit {
  const orders = new Set<DateHabit['order']>()
  for (const [, first, , second] of text.matchAll(NUMERIC)) {
    const [isFirstDay, isSecondDay] = [Number(first) > 12, Number(second) > 12]
    if (isFirstDay !== isSecondDay) orders.add(isFirstDay ? 'day-first' : 'month-first')
  }
  return orders.size === 1 ? { order: [...orders][0] } : {}
}

function dateFrom(written: string, parts: Partial<Record<string, string>>, habit?: DateHabit): WrittenDate | undefined {
  const { year = '', name, month, day, first, second } = parts
  const named = name === undefined ? undefined : (monthNamed(name) ?? 0)
  if (named === 0) return undefined
  const iso = (...monthAndDay: unknown[]): string =>
    [year.padStart(4, '20'), ...monthAndDay.map((part) => String(part).padStart(2, '0'))].join('-')
  // Nobody writes the month first with dots.
  const order = written.includes('.') ? 'day-first' : habit?.order
  const possible =
    first === undefined
      ? [iso(named ?? month, day)]
      : [order === 'month-first' ? '' : iso(second, first), order === 'day-first' ? '' : iso(first, second)]
  const [one, other] = new Set(possible.filter(isDay))
  if (one === undefined) return { written, problem: 'is no day of the calendar' }
  return other === undefined ? { day: one } : { written, problem: `could be ${one} or ${other}` }
}

/** The text up to its first full date, usable or not. */
export function beforeFirstDate(text: string): string {
  if (isDay(text)) return ''
  const dates = /\d{4}/.test(text) ? forms().flatMap((form) => [...text.matchAll(form)]) : []
  const starts = dates.filter((match) => dateFrom(match[0], match.groups ?? {})).map(({ index }) => index)
  return text.slice(0, Math.min(text.length, ...starts))
}

/**
 * The first usable full date in the text, ISO before other forms; else the first that cannot be used.
 * Only with the record's `habit` are short years read, and is the order of day and month inferred.
 */
export function dateIn(text: string, habit?: DateHabit): WrittenDate | undefined {
  if (/^(19|2)/.test(text) && isDay(text)) return { day: text }
  let unusable: WrittenDate | undefined
  for (const form of [...(/\d{4}/.test(text) ? forms() : []), ...(habit ? SHORT_FORMS : [])]) {
    for (const match of text.matchAll(form)) {
      const date = dateFrom(match[0], match.groups ?? {}, habit)
      if (date?.day !== undefined) return date
      unusable ??= date
    }
  }
  return unusable
}
