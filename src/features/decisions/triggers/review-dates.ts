import { maxBy, memoize, uniqBy } from 'es-toolkit'
import { daysBetween, type Day } from '../../../lib/dates.js'
import { keyFor } from '../languages/match.js'
import type { Label } from '../reading/labels.js'
import { BULLET, linesUnder, withoutStruck, type Line, type Outline } from '../reading/outline.js'
import type { Decision } from '../reading/record.js'
import { dateCondition, type DueDate } from './due-dates.js'
import { ROW } from './rows.js'
import { dateTrigger, dueDayOf, isUnfilled, MOST_TRIGGERS, SHORTEST_NOTICE_DAYS, type Trigger } from './trigger.js'

interface DateKey {
  name: RegExp
  /** The day is the last on which the record holds, and not the first on which it is due. */
  isLastDay?: boolean
  /** People also put the day of a review that took place under this key. */
  mayBePast?: boolean
  /** Whether the label speaks of the record. Most of these words have other uses too. */
  applies: (label: Label, record: Decision) => boolean
}

const NO_VALUE = /^\W*(|none|n\/a|never|null)\W*$/i
/** A month's name or a word such as "Until" may come before the first digit; a reviewer's name may not. */
const STARTS_AS_DATE = /^\W*((?:the )?end of )?(\p{L}{2,10}\.? (de )?|[QH])?[\d+]/iu
const TOOK_PLACE =
  /(?<!\bbe )\b(reviewed|revisited|approved|completed|conducted|held|done|took place|signed off)\b|✅|✔/i
const LOOKS_AHEAD =
  /\b(will|should|must|shall|due|next|again|scheduled|planned|revisit|months?|years?)\b|^\W*(by|before|no later)\b/i
const SHORTEST_REVIEW_PERIOD_DAYS = 85
const NEXT_REVIEW = keyFor('nextReviewKey')

const standsAlone = ({ isOwn, form }: Label): boolean => isOwn || form !== 'section'

const KEYS: DateKey[] = [
  {
    name: /^review(by|on|at)$/,
    applies: ({ form, value }) =>
      form === 'front-matter' || STARTS_AS_DATE.test(withoutStruck(value)) || isUnfilled(value),
  },
  { name: keyFor('reviewKey', 'nextReviewKey'), applies: standsAlone },
  {
    name: /^((first|initial|decision|adr)?review(date)?)$/,
    mayBePast: true,
    applies: (label) => label.isOwn || (label.key !== 'review' && standsAlone(label)),
  },
  { name: /^valid(until|till|through)$/, isLastDay: true, applies: ({ isOwn }) => isOwn },
  { name: /^(expires(on|at)?|expir(y|ation)(date)?)$/, isLastDay: true, applies: isRecordsOwnEnd },
  { name: /^sunset(date)?$/, applies: isRecordsOwnEnd },
]

/** Further down, it is a token or an API that ends. */
function isRecordsOwnEnd({ form, line }: Label, { firstSectionLine }: Decision): boolean {
  return form === 'front-matter' || line < firstSectionLine
}

/** The line of a label that gives the date. A section may open with a sentence, but what that introduces are occasions. */
function datedLine(outline: Outline, { value, line, form, heading }: Label): (Line & { due: DueDate }) | undefined {
  const isSection = form === 'section' && heading
  const lines = isSection ? linesUnder(outline, heading, { ownOnly: true }).slice(0, 2) : [{ text: value, line }]
  for (const one of /\b(if|when)\W*:\W*$/i.test(value) ? lines.slice(0, 1) : lines) {
    const due = ROW.test(one.text) ? undefined : dateCondition(one.text.replace(BULLET, ''))
    if (due) return { ...one, due }
  }
  return undefined
}

/** Whether the record alone shows that a "review date" was planned. Undefined where only history can tell. */
function isPlanned(
  { text, due }: Line & { due: DueDate },
  { form, key }: Label,
  created: Day | null,
): boolean | undefined {
  // A section called "Review" is as often about the review of the proposal.
  const isOpen = form === 'section' && key === 'review' && !STARTS_AS_DATE.test(text)
  if (isOpen || (TOOK_PLACE.test(text) && !LOOKS_AHEAD.test(text))) return false
  if (due.kind !== 'date') return true
  const { day } = due.date
  if (day === undefined) return LOOKS_AHEAD.test(text)
  const ahead = created === null ? undefined : daysBetween(created, day)
  if (LOOKS_AHEAD.test(text)) return (ahead ?? 1) > 0
  if (ahead === undefined) return undefined
  if (ahead < SHORTEST_NOTICE_DAYS) return false
  // A planned review falls on the day of the month on which the record was written. One that took place seldom does.
  const looksPlanned = day.slice(8) === created?.slice(8) || form === 'section' || /\bQ[1-4]\b/.test(text)
  return (looksPlanned && ahead >= SHORTEST_REVIEW_PERIOD_DAYS) || undefined
}

const dateKeyOf = memoize((key: string) => KEYS.find(({ name }) => name.test(key)) ?? null)

function labelTrigger(label: Label, record: Decision): Trigger[] {
  const key = dateKeyOf(label.key)
  const isEmpty = label.form !== 'section' && NO_VALUE.test(withoutStruck(label.value))
  if (!key || isEmpty || /^(none|n\/a|never)$/i.test(label.value) || !key.applies(label, record)) return []
  const dated = datedLine(record.outline, label)
  if (!dated) {
    // Under a bare "Revisit", what is no date is read as prose.
    const isProse = key.mayBePast ?? (label.key === 'revisit' && label.form === 'section')
    return isProse ? [] : [dateTrigger({ text: label.value, line: label.line })]
  }
  const planned = key.mayBePast ? isPlanned(dated, label, record.date) : true
  if (planned === false) return []
  const condition = dated.due.kind === 'date' ? { ...dated.due, firesDayAfter: key.isLastDay } : dated.due
  return [{ ...dateTrigger(dated, condition), mayHaveTakenPlace: planned === undefined }]
}

/** The dates that a record labels as those of its own review or expiry. `loose` ones may be of reviews that took place. */
export function labelledDates(record: Decision): Record<'firm' | 'loose', Trigger[]> {
  const dated = record.labels.filter(({ key }) => dateKeyOf(key)).slice(0, MOST_TRIGGERS + 1)
  // A second block of front matter only fills the keys that the first one lacks.
  const labels = uniqBy(dated, (label) => (label.form === 'front-matter' && label.value ? label.key : label))
  const read = (test: (key: string) => boolean | undefined): Trigger[] =>
    labels.filter(({ key }) => test(key)).flatMap((label) => labelTrigger(label, record))
  const isLoose = (key: string): boolean | undefined => dateKeyOf(key)?.mayBePast
  // In a log of reviews each entry names the next one, and the last of them stands.
  const next = maxBy(
    read((key) => NEXT_REVIEW.test(key)),
    (trigger) => Date.parse(dueDayOf(trigger) ?? '') || Number(trigger.condition !== undefined),
  )
  return {
    firm: [...(next ? [next] : []), ...read((key) => !NEXT_REVIEW.test(key) && !isLoose(key))],
    loose: read(isLoose),
  }
}
