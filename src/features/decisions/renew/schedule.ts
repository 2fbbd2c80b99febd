import { UTCDateMini } from '@date-fns/utc/date/mini'
import { add } from 'date-fns/add'
import { addDays, dayOf, daysBetween, isDay, type Day } from '../../../lib/dates.js'
import { UsageError } from '../../../lib/errors.js'
import { clipped } from '../../../lib/words.js'
import type { RenewRequest } from '../commands.js'
import type { Decision } from '../reading/record.js'
import { intervalIn, type Span } from '../triggers/due-dates.js'
import { intervalOf } from '../triggers/reviews.js'
import type { Trigger } from '../triggers/trigger.js'

export const A_YEAR: Span = { count: 1, unit: 'year' }
const UNITS: Record<string, string> = { d: 'day', w: 'week', m: 'month', y: 'year' }
/** A later year is not read as a date. */
const LAST_DAY = '2999-12-31'

export function dayAfter(day: Day, { count, unit }: Span): Day {
  return dayOf(add(new UTCDateMini(day), { [`${unit}s`]: count }))
}

/** The day that `--for` or `--until` names, if one of them is given. */
export function askedDay({ for: span, until }: RenewRequest, today: Day): Day | undefined {
  if (until !== undefined) {
    if (isDay(until) && until > today && until <= LAST_DAY) return until
    throw new UsageError(`--until needs a day after ${today}, written as YYYY-MM-DD, and not “${clipped(until, 40)}”.`)
  }
  if (span === undefined) return undefined
  const [, count, letter = ''] =
    /^([1-9]\d{0,3}) ?(?:(?=([dwmy]))(?:d|days?|w|weeks?|m|mo|months?|y|years?))$/i.exec(span.trim()) ?? []
  const unit = UNITS[letter.toLowerCase()]
  const day = unit && dayAfter(today, { count: Number(count), unit })
  if (day && isDay(day) && day <= LAST_DAY) return day
  throw new UsageError(`--for needs a length of time such as 90d, 6w, 6m or 1y, and not “${clipped(span, 40)}”.`)
}

/** How often a record asks to be reviewed, or else a year. */
export function ownInterval(record: Decision, triggers: readonly Trigger[]): Span {
  const spans = triggers.flatMap(({ condition }) => (condition?.kind === 'relative-date' ? condition : []))
  // A row that was renewed keeps its span, struck out, behind the day.
  const kept = triggers
    .filter(({ kind, form }) => kind === 'date' && form === 'row')
    .map(({ text }) => intervalIn(/^[\d-]{10} (\+.*)/.exec(text)?.[1] ?? ''))
  return [intervalOf(record), ...spans, ...kept].find((span) => span && span.count > 0 && span.count < 1000) ?? A_YEAR
}

/** The day for one of `count` places, at even steps up to `last`. */
export function spreadDay(place: number, count: number, today: Day, last: Day): Day {
  return addDays(today, Math.ceil(((place + 1) * daysBetween(today, last)) / count))
}
