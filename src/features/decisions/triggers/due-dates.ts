import type { Day } from '../../../lib/dates.js'
import { monthNamed } from '../languages/match.js'
import { withoutStruck } from '../reading/outline.js'
import { periodEndIn } from '../reading/periods.js'
import { beforeFirstDate, dateIn, type WrittenDate } from '../reading/written-dates.js'

export interface Span {
  count: number
  unit: string
}

export type DueDate =
  /** `isPeriod`: the day ends a month or a quarter, which is due once it is over. */
  | { kind: 'date'; date: WrittenDate; firesDayAfter?: boolean; isPeriod?: boolean }
  /** Without `from`, it counts from the record's own date. */
  | ({ kind: 'relative-date'; from?: Day } & Span)

const NUMBER_WORDS = 'one two three four five six seven eight nine ten eleven twelve'.split(' ')
const SPAN = new RegExp(
  String.raw`(?<![\w.])(\d{1,4} ?|(?:a|${NUMBER_WORDS.join('|')}) )(day|week|month|quarter|year)s?\b`,
  'i',
)
const CADENCES: [RegExp, Span][] = [
  [/^\W*(semi-?annual|half-?yearly|twice a year)/i, { count: 6, unit: 'month' }],
  [/^\W*(annual|yearly|(every|each|once a) year)/i, { count: 1, unit: 'year' }],
  [/^\W*(quarterly|(every|each) quarter)/i, { count: 3, unit: 'month' }],
  [/^\W*(monthly|(every|each) month)/i, { count: 1, unit: 'month' }],
]
const SPAN_LEAD = /\+ ?$|^\W*(?:(?:in|after|within) )?(?:about |around |roughly |approximately |~)?$/i
const ANCHOR = /^(?:['’]? time)?[\s(,]*(from|after|since|following|before|of|post|into|in|on)\b[ -]*(.*)/i
const OWN_DATE =
  /^(?:the )?(?:date of |last )?(creation|now|today|acceptance|approval|adoption|decision|review|this|record|adr|date)\b/i
/** A date that tells what has been, as in `(last reviewed 2026-01-10)`. */
const PAST_DATE =
  /(?<!\bbe )\b(?:was|last review|reviewed|checked|since|originally|previously|decided|set|as of|created|accepted|written|renewed|updated|completed|held)\b[\s:*]*(?:(?:on|in|due) )?(?=(?:\p{L}{3,10}\.? |Q)?\d).{0,16}?\d{4}(?:[-/.]\d\d?){0,2}/giu
/** What follows takes the place of the date before it. */
const MOVED_TO =
  /^.*(?:\d{4}.*(?:→|->|=>|\bnow\b)|\b(?:postponed|moved|extended|deferred|pushed|rescheduled)\b.*?\b(?:to|until)\b)/i
/** A due date stands near the start of its text. */
const REACH = 500

function spanFrom([, number = '', word = '']: RegExpExecArray): Span {
  const count =
    Number.parseInt(number, 10) || NUMBER_WORDS.indexOf(number.trim().toLowerCase()) + 1 || Number(/a/i.test(number))
  const unit = word.toLowerCase()
  return unit === 'quarter' ? { count: 3 * count, unit: 'month' } : { count, unit }
}

/** How often, as in `6 months`, `every two years` or `quarterly`. */
export function intervalIn(text: string): Span | undefined {
  const span = SPAN.exec(text)
  if (span && /^\W*(?:(?:every|each|in) )?$/i.test(text.slice(0, span.index))) return spanFrom(span)
  return CADENCES.find(([words]) => words.test(text))?.[1]
}

function firstDate(text: string): (DueDate & { kind: 'date' }) | undefined {
  const day = periodEndIn(beforeFirstDate(text))
  if (day !== undefined) return { kind: 'date', date: { day }, isPeriod: true }
  const date = dateIn(text)
  return date && { kind: 'date', date }
}

function statedDate(text: string): (DueDate & { kind: 'date' }) | undefined {
  const [opening = ''] = text.split(/\((?!fiscal|FY)|;/, 1)
  return firstDate(opening) ?? firstDate(text)
}

/** The text without the dates that it has left behind. */
function inEffect(text: string): string {
  const standing = withoutStruck(text)
    .slice(0, REACH)
    .replace(PAST_DATE, (past) => (/^since/i.test(past) && SPAN.test(text) ? past : ''))
  const moved = standing.replace(MOVED_TO, '')
  return moved !== standing && statedDate(moved) ? moved : standing
}

/** Whether a text starts with a time, and not, as `ADR 12 of March 2026` does, with something else. */
export function opensWithTime(text: string): boolean {
  const [start, word] = /^(?:the )?(?:end of )?(?:(\p{L}{3,10})\.?,? (?:de )?|[QH])?\d/iu.exec(text) ?? []
  return start !== undefined && (word === undefined || monthNamed(word) !== undefined)
}

/** When a text says that something is due. A span that counts from an event, such as a launch, gives no date. */
export function dateCondition(written: string): DueDate | undefined {
  if (/^\d{4}-\d\d-\d\d$/.test(written)) return firstDate(written)
  const text = inEffect(written)
  const span = SPAN.exec(text)
  if (!span) return statedDate(text)
  const [before, after] = [text.slice(0, span.index), text.slice(span.index + span[0].length)]
  const [, relation, anchor = ''] = ANCHOR.exec(after) ?? []
  const relative = { kind: 'relative-date', ...spanFrom(span) } as const
  const leading = statedDate(before)
  if (leading?.date.day !== undefined)
    return /\d ?\+ ?$/.test(before) && !relation ? { ...relative, from: leading.date.day } : leading
  const [anchorWords = ''] = anchor.split(/[(;]|\bor\b/, 1)
  const from = /^(in|on)$/i.test(relation ?? '') ? undefined : firstDate(anchorWords)
  if (from?.date.day !== undefined)
    return { ...relative, from: from.date.day, count: relation === 'before' ? -relative.count : relative.count }
  const stated = statedDate(text)
  const countsFromRecord = SPAN_LEAD.test(before) && (!relation || OWN_DATE.test(anchor))
  return stated?.date.day === undefined && countsFromRecord ? relative : stated
}
