import { withoutMarkup } from '../../../lib/markdown/document.js'
import { keyFor } from '../languages/match.js'
import { keyOf, withoutStruck, wrappedText } from '../reading/outline.js'
import type { Decision } from '../reading/record.js'
import { TIME_BOX } from '../reading/status.js'
import { dateCondition, opensWithTime, type DueDate } from './due-dates.js'
import { dateTrigger, type Trigger } from './trigger.js'

const AGAIN = '(?:(?:re-)?review|revisit|re-?evaluate|re-?assess|reconsider|re-?examine)'
const THIS = '(?:the (?:decision|adr)|this (?:decision|adr|record|choice|rule|policy|approach|exception|trial))'
const WILL = '(?:will|should|must|shall|(?:is|needs?|plan|agreed?|intend) to)'
/** The record promises a review of itself. "May" and "could" promise nothing. */
const PROMISE = new RegExp(
  [
    `(?:${THIS}|this) (?:${WILL} be ${AGAIN}e?d|is due for (?:a )?review)`,
    String.raw`(?:we(?: ${WILL}|['’]ll) |^\W*|[.;] )${AGAIN} (?:${THIS}|this(?= (?:in|by|on|after|before|again) ))`,
    String.raw`^\W*(?:revisit|re-?evaluate|re-?assess|reconsider|next review(?: is)?(?: due)?)`,
  ].join('|'),
  'i',
)
/** Under a heading about the review, the subject goes without saying. */
const BARE_PROMISE = new RegExp(
  String.raw`\b(?:be ${AGAIN}e?d|${AGAIN}|look again)(?: (?:is )?(?:due|scheduled|planned))?`,
  'i',
)
const WHEN =
  /^:? (?:again )?(?=(?:in|within|after) (?:\S+ ){1,2}(?:day|week|month|quarter|year)|(?:by|on|in|for|after|before|around|during|no later than|at) (?:the )?(?:end of |early |mid[- ]|late )?(?:\p{L}{3,10}\.? |[QH])?\d)/iu
const HEDGED = /\b(?:if|unless|not|never|no need)\b[^.;]*$/i
/** The rest of the sentence names other occasions. */
const WHEN_ENDS = /\.\s+(?=\p{Lu})|,? (?:or|if|when|once|to) |['’]s\b.*/u
const MAY_PROMISE = /review|revisit|evaluat|assess|reconsider|examine|look again/i
const REVIEW_HEADING = keyFor('reviewHeading')
const NOT_THE_DECISION = /option|alternative|changelog|history|context|background|example|template/
const MOST_SENTENCES = 200

function promisedDate(text: string, promise: RegExp): DueDate | undefined {
  const found = promise.exec(text)
  if (!found || HEDGED.test(text.slice(0, found.index))) return undefined
  const rest = text.slice(found.index + found[0].length)
  const lead = WHEN.exec(rest)?.[0]
  if (lead === undefined || /^[^,;.]*\d['’]s\b/.test(rest)) return undefined
  const [when = ''] = rest.slice(lead.length).split(WHEN_ENDS, 1)
  return dateCondition(when.replace(/^in (?=\d{4}\W*$)/, ''))
}

/** Sentences such as `This decision should be reviewed in 6 months (April 2027)`. */
export function promisedReviews({ outline, titleHeading, date }: Decision): Trigger[] {
  const { lines, headings } = outline
  const triggers: Trigger[] = []
  let [next, tried, skippedLevel, key] = [0, 0, Infinity, '']
  lines.forEach((source, index) => {
    const heading = headings[next]
    if (heading?.line === index + 1) {
      next++
      key = heading === titleHeading ? '' : keyOf(heading.text)
      if (heading.level <= skippedLevel) skippedLevel = NOT_THE_DECISION.test(key) ? heading.level : Infinity
      return
    }
    if (skippedLevel < Infinity || !MAY_PROMISE.test(source) || /\[[ x]\] |^\s*\|/i.test(source)) return
    if (++tried > MOST_SENTENCES) return
    const text = withoutMarkup(withoutStruck(wrappedText(outline, index + 1)))
    const condition =
      promisedDate(text, PROMISE) ?? (REVIEW_HEADING.test(key) ? promisedDate(text, BARE_PROMISE) : undefined)
    const isHistory = condition?.kind === 'date' && (condition.date.day ?? '9') <= (date ?? '')
    if (condition && !isHistory) triggers.push({ ...dateTrigger({ line: index + 1, text }, condition), form: 'prose' })
  })
  return triggers
}

/** A status such as `Provisional (until 2027-03-01)` or `Accepted; review in March 2027`. */
export function timeBoxedStatus({ statusLabel }: Decision): Trigger[] {
  const text = withoutMarkup(withoutStruck(statusLabel?.value ?? ''))
  const [, words = '', when = ''] = TIME_BOX.exec(text) ?? []
  const due = opensWithTime(when) ? dateCondition(when.split(/[);]|\.\s+(?=\p{Lu})/u, 1)[0] ?? '') : undefined
  if (!statusLabel || !due) return []
  const condition = due.kind === 'date' && !MAY_PROMISE.test(words) ? { ...due, firesDayAfter: true } : due
  return [dateTrigger({ line: statusLabel.line, text }, condition)]
}
