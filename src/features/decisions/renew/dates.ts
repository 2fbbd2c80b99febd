import type { Day } from '../../../lib/dates.js'
import type { Wording } from '../languages/english.js'
import { keyFor } from '../languages/match.js'
import type { Label } from '../reading/labels.js'
import { BULLET, indentOf } from '../reading/outline.js'
import type { Decision } from '../reading/record.js'
import { TIME_BOX } from '../reading/status.js'
import { bareValue } from '../retire/body.js'
import { isBlank } from '../retire/front-matter.js'
import { labelledDates } from '../triggers/review-dates.js'
import { timeBoxedStatus } from '../triggers/review-sentences.js'
import { dueDayOf, type Trigger } from '../triggers/trigger.js'
import { dayAfter } from './schedule.js'

// The new values of the labels that a record already has.

/** How one record is to be renewed. */
export interface Renewal {
  record: Decision
  peers: readonly Decision[]
  wording: Wording
  today: Day
  next: Day
  /** Absent where a date is set without a review. */
  review?: { note?: string }
}

export interface NewValue {
  label: Label
  value: string
  /** It now gives the day of the next review. */
  setsReview?: boolean
}

export const REVIEW_KEY = keyFor('reviewKey', 'nextReviewKey')
const NEXT_REVIEW = keyFor('nextReviewKey')
export const ISO_DAY = String.raw`\d{4}-\d\d-\d\d`
/** A day alone, perhaps with a time or emphasis, or before what an earlier renewal kept. */
const LEADING_DAY = new RegExp(String.raw`^([*_\x60]*)${ISO_DAY}(?=(?:[T ][\d:.Z+-]+)?\1\.?$|; )`)
const OTHER_DATE = /^([*_`]*)(?:\d\d?\w{0,2}\.? )?(?:\p{L}{3,10}\.? |[QH](?=\d))?\d(?:st|nd|rd|th|[\d ,./Q-]){3,11}\1$/u
const NO_DATE_YET = /^\W*(tb[dc]|todo|never|yyyy-mm-dd)\W*$/i

/** The value with another day, if a day is all that it says. */
export function withDay(value: string, day: Day): string | undefined {
  if (LEADING_DAY.test(value)) return value.replace(LEADING_DAY, `$1${day}`)
  const emphasis = OTHER_DATE.exec(value)?.[1]
  if (emphasis !== undefined) return emphasis + day + emphasis
  return isBlank(value) || NO_DATE_YET.test(value) ? day : undefined
}

function isExpiry({ condition }: Trigger): boolean {
  return condition?.kind === 'date' && condition.firesDayAfter === true
}

/** A date may stand on the second line of its section. */
function labelOf({ labels, outline }: Decision, { line }: Trigger): Label {
  const onLine = labels.filter((label) => label.line === line)
  const label =
    onLine.find(({ key, form }) => form !== 'section' && (REVIEW_KEY.test(key) || /^(valid|expir|sunset)/.test(key))) ??
    onLine[0]
  return label ?? { key: '', value: outline.lines[line - 1]?.trim() ?? '', line, form: 'section', isOwn: false }
}

export function isText({ outline }: Decision, { form, line }: Label): boolean {
  const value = form === 'front-matter' ? outline.frontMatter.fields.find((field) => field.line === line)?.value : ''
  return value === null || typeof value !== 'object'
}

/** The words around a day may be true of that day alone, so they stay with it: `by 2027-03-01; was: 2026-03-01 (a year on)`. */
function beforeOldDay({ wording, next }: Renewal, old: string, due: Day | undefined): string {
  const found = new RegExp(String.raw`([*_\x60]*)${due ?? '$^'}\1`).exec(old)
  const [index, whole, mark] = [found?.index ?? 0, found?.[0] ?? '', found?.[1] ?? '']
  const isOurs = whole !== '' && old.startsWith(`; ${wording.was} `, index + whole.length)
  const rest = isOurs ? old.slice(index + whole.length) : `; ${wording.was} ${old.slice(index)}`
  return old.slice(0, index) + mark + next + mark + rest
}

function movedLabel(renewal: Renewal, trigger: Trigger): NewValue[] {
  const { record, today, next, review } = renewal
  const label = labelOf(record, trigger)
  const { condition } = trigger
  const due = dueDayOf(trigger)
  // An end is put off, and never brought forward.
  if (!isText(record, label) || (isExpiry(trigger) && (due === undefined || due >= next))) return []
  if (isInLog(record, label, NEXT_REVIEW) && (due ?? next) < next) return []
  const setsReview = !isExpiry(trigger)
  const old = bareValue(label)
  const moved = (value: string): NewValue[] => [{ label, value, setsReview }]
  const plain = trigger.isUnfilled && label.form !== 'section' ? next : withDay(old, next)
  if (plain !== undefined) return moved(plain)
  if (!condition) return NEXT_REVIEW.test(label.key) && label.form !== 'section' ? moved(`${next}; ${old}`) : []
  if (condition.kind === 'relative-date' && review && !condition.from && dayAfter(today, condition) === next)
    return moved(old)
  // The review that goes on record answers a sentence whose day has come.
  if (label.form === 'section' && setsReview && due !== undefined && due <= today) return []
  return moved(beforeOldDay(renewal, old, due))
}

/** As in `Provisional (until 2027-03-01)`. */
function movedTimeBox({ record, wording, next }: Renewal): NewValue[] {
  const [trigger] = timeBoxedStatus(record)
  const label = record.statusLabel
  const when = label && TIME_BOX.exec(label.value)?.[2]
  if (!trigger || !label || !when || (isExpiry(trigger) && (dueDayOf(trigger) ?? '') >= next)) return []
  const day = new RegExp(`^${ISO_DAY}`)
  const moved = day.test(when) ? when.replace(day, next) : `${next}; ${wording.was} ${when}`
  const lead = bareValue(label).slice(0, -when.length)
  return [{ label, value: lead + moved, setsReview: !isExpiry(trigger) }]
}

/** Every label that says when the record is due, or that has room for it. */
export function movedDates(renewal: Renewal): NewValue[] {
  const { record, next, review } = renewal
  const triggers = labelledDates(record).firm.filter((trigger) => review ?? !isExpiry(trigger))
  const moved = [
    ...triggers.flatMap((trigger) => movedLabel(renewal, trigger)),
    ...(review ? movedTimeBox(renewal) : []),
  ]
  const isFree = (label: Label): boolean =>
    label.isOwn &&
    label.form !== 'section' &&
    REVIEW_KEY.test(label.key) &&
    isText(record, label) &&
    !moved.some((one) => one.label === label)
  const echoes = record.labels.filter(
    (label) =>
      isFree(label) &&
      (/^(never|none|n\/a)$/i.test(label.value) ||
        isEmpty(record, label) ||
        moved.some((one) => one.label.value === label.value)),
  )
  return [
    ...moved,
    ...echoes.flatMap((label) =>
      withDay(label.value, next) ? { label, value: withDay(label.value, next) ?? next, setsReview: true } : [],
    ),
  ]
}

/** One of several further down belongs to a log of reviews, which stays as it was written. */
export function isInLog({ labels }: Decision, label: Label, key: RegExp): boolean {
  return !label.isOwn && key.test(label.key) && labels.some((other) => other !== label && key.test(other.key))
}

/** A label that a template left without a value, and not one that a list follows. */
export function isEmpty({ outline: { lines } }: Decision, { form, value, line }: Label): boolean {
  const [text = '', ...below] = lines.slice(line - 1, line + 2)
  const next = below.find((one) => one.trim() !== '') ?? ''
  const opensList = BULLET.test(next) && (!BULLET.test(text) || indentOf(next) > indentOf(text))
  return value === '' && (form === 'front-matter' || (form === 'line' && /[:：][*_]*\s*$/.test(text) && !opensList))
}
