import { uniqBy } from 'es-toolkit'
import type { Day } from '../../../lib/dates.js'
import { keyFor } from '../languages/match.js'
import type { Label } from '../reading/labels.js'
import { withoutStruck } from '../reading/outline.js'
import { periodEndIn } from '../reading/periods.js'
import type { Decision } from '../reading/record.js'
import { dateIn } from '../reading/written-dates.js'
import { intervalIn, type Span } from './due-dates.js'
import { labelledDates } from './review-dates.js'
import { promisedReviews, timeBoxedStatus } from './review-sentences.js'
import { dateTrigger, dueDayOf, type Trigger } from './trigger.js'

const LAST_REVIEW = keyFor('lastReviewKey')
const INTERVAL = keyFor('intervalKey')

/** The latest day on which a record says that it was reviewed, and where. */
export function lastReviewOf({ labels }: Decision): { day: Day; label: Label } | undefined {
  return labels
    .filter(({ key }) => LAST_REVIEW.test(key))
    .flatMap((label) => {
      const [value = ''] = withoutStruck(label.value).split(/\bnext\b/i, 1)
      const date = dateIn(value)
      const day = date ? date.day : periodEndIn(value)
      return day === undefined ? [] : [{ day, label }]
    })
    .reduce<ReturnType<typeof lastReviewOf>>((last, one) => (last && last.day >= one.day ? last : one), undefined)
}

/** How often a record says that it is reviewed, and where. */
export function intervalOf({ labels }: Decision): (Span & { label: Label }) | undefined {
  const label = labels.find(({ key, value }) => INTERVAL.test(key) && intervalIn(value))
  const span = label && intervalIn(label.value)
  return span && { ...span, label }
}

/** Regular reviews may have taken place unrecorded, so a cadence gives a date only after a review that is on record. */
function intervalTrigger(record: Decision, reviewedOn: Day | undefined): Trigger[] {
  const interval = intervalOf(record)
  if (!interval) return []
  const { label, count, unit } = interval
  const isUnclear = record.labels.some(({ key }) => LAST_REVIEW.test(key))
  const hasStart = reviewedOn !== undefined || (label.key === 'reviewin' && !isUnclear)
  const condition = hasStart ? ({ kind: 'relative-date', count, unit } as const) : undefined
  return [dateTrigger({ line: label.line, text: label.value }, condition)]
}

/** A review that is on record answers the dates up to it, and starts each span afresh. It extends no expiry. */
function afterReview(trigger: Trigger, reviewedOn: Day | undefined): Trigger {
  const { condition } = trigger
  if (reviewedOn === undefined || !condition) return trigger
  if (condition.kind === 'relative-date') return { ...trigger, condition: { from: reviewedOn, ...condition } }
  if (condition.kind !== 'date' || condition.firesDayAfter || condition.date.day === undefined) return trigger
  const from = condition.isPeriod ? `${condition.date.day.slice(0, 8)}01` : condition.date.day
  return from <= reviewedOn ? { ...trigger, condition: undefined } : trigger
}

/** When a record is due for review, or expires. A date that is labelled as the next review outdates all looser ones. */
export function reviewDates(record: Decision): Trigger[] {
  const reviewedOn = lastReviewOf(record)?.day
  const current = (triggers: Trigger[]): Trigger[] => triggers.map((trigger) => afterReview(trigger, reviewedOn))
  const setsReview = ({ condition }: Trigger): boolean =>
    condition !== undefined && !(condition.kind === 'date' && condition.firesDayAfter)
  const { firm, loose } = labelledDates(record)
  const triggers = current([...firm, ...timeBoxedStatus(record)])
  if (!triggers.some(setsReview)) {
    const planned = loose.filter(({ mayHaveTakenPlace }) => !mayHaveTakenPlace)
    const looser = current(planned.length > 0 ? planned : promisedReviews(record))
    const regular = looser.some(setsReview) ? [] : current(intervalTrigger(record, reviewedOn))
    const unsure = [...looser, ...regular].some(setsReview) ? [] : current(loose)
    triggers.push(...looser, ...regular, ...unsure)
  }
  // Front matter and a section often give the same day.
  return uniqBy(triggers, (trigger) => dueDayOf(trigger) ?? trigger.line)
}
