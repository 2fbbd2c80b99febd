import { once } from '../../../model/collections.js'
import { isDay, type Day } from '../../../model/dates.js'

/** A date that cannot be used keeps its text, so that a message can name it. */
export type WrittenDate = { day: Day } | { day?: undefined; written: string; problem: string }

// How each month's name starts in English, French, German, Spanish and Portuguese.
const MONTHS = [
  /^(jan|ene)/,
  /^(feb|f[ée]v)/,
  /^(mar|mär)/,
  /^(apr|avr|abr)/,
  /^(may|mai)/,
  /^(jun|juin)/,
  /^(jul|juil)/,
  /^(aug|ao[uû]|ago)/,
  /^se[pt]/,
  /^(o[ck]t|out)/,
  /^nov/,
  /^(d[eéi][cz])/,
]

const YEAR = String.raw`(?<year>(?:19|2\d)\d\d)`
const DAY = String.raw`(?<day>\d\d?)(?:st|nd|rd|th|er)?`
const NAME = String.raw`(?<name>\p{L}{3,9})\.?`
// Compiled on first use: each takes milliseconds, and most dates are plain ISO.
const forms = once(() =>
  [
    String.raw`${YEAR}(?:[-/.‐-―−]|[年년] ?)(?<month>\d\d?)(?:[-/.‐-―−]|[月월] ?)${DAY}`,
    String.raw`(?<first>\d\d?)[-/.](?<second>\d\d?)[-/.]${YEAR}`,
    String.raw`${DAY}\.?[ -]+(?:of |de )?${NAME},?[ -]+(?:de )?${YEAR}`,
    String.raw`(?<!\p{L})${NAME} +${DAY} ?,? +${YEAR}`,
    String.raw`${YEAR}[ -]${NAME}[ -]${DAY}`,
  ].map((form) => new RegExp(String.raw`(?<!\d)${form}(?!\d)`, 'giu')),
)

function dateFrom(
  written: string,
  { year = '', name, month, day, first, second }: Partial<Record<string, string>>,
): WrittenDate | undefined {
  const named = name === undefined ? undefined : MONTHS.findIndex((start) => start.test(name.toLowerCase())) + 1
  if (named === 0) return undefined
  const orders =
    first === undefined
      ? [[named ?? month, day]]
      : [
          [second, first],
          [first, second],
        ]
  // Nobody writes the month first with dots.
  const possible = orders
    .slice(0, written.includes('.') ? 1 : 2)
    .map((parts) => [year, ...parts.map((part) => String(part).padStart(2, '0'))].join('-'))
  const [one, other] = new Set(possible.filter(isDay))
  if (one === undefined) return { written, problem: 'is no day of the calendar' }
  return other === undefined ? { day: one } : { written, problem: `could be ${one} or ${other}` }
}

/** The first usable full date in the text, ISO before other forms; else the first that cannot be used. */
export function dateIn(text: string): WrittenDate | undefined {
  if (/^(19|2)/.test(text) && isDay(text)) return { day: text }
  if (!/\d{4}/.test(text)) return undefined
  let unusable: WrittenDate | undefined
  for (const form of forms()) {
    for (const match of text.matchAll(form)) {
      const date = dateFrom(match[0], match.groups ?? {})
      if (date?.day !== undefined) return date
      unusable ??= date
    }
  }
  return unusable
}
