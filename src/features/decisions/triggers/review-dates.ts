import { memoize, uniqBy } from 'es-toolkit'
import { daysBetween, type Day } from '../../../lib/dates.js'
import { withoutMarkup } from '../../../lib/markdown/document.js'
import type { Label } from '../reading/labels.js'
import { linesUnder, type Line, type Outline } from '../reading/outline.js'
import type { Decision } from '../reading/record.js'
import { dateIn } from '../reading/written-dates.js'
import { dateCondition } from './conditions.js'
import { ROW } from './rows.js'
import { isUnfilled, type Trigger } from './trigger.js'

interface DateKey {
  name: RegExp
  /** The day is the last on which the record holds, and not the first on which it is due. */
  isLastDay?: boolean
  /** Whether the label speaks of the record. Most of these words have other uses too. */
  applies: (label: Label, record: Decision) => boolean
}

const NO_VALUE = /^(|none|n\/a|never|-|null|~)$/i
/** A month's name or a word such as "Until" may come before the first digit; a reviewer's name may not. */
const STARTS_AS_DATE = /^\W*(\p{L}{2,9}\.? )?[\d+]/u
const SHORTEST_REVIEW_PERIOD_DAYS = 85

/** A review that is planned falls on the day of the month on which the record was written. One that took place seldom does. */
function isAnniversary(value: string, created: Day | null): boolean {
  const day = dateIn(value)?.day
  if (day === undefined || created === null) return false
  return day.slice(8) === created.slice(8) && daysBetween(created, day) >= SHORTEST_REVIEW_PERIOD_DAYS
}

const KEYS: DateKey[] = [
  {
    name: /^review(by|on|at)$/,
    applies: ({ form, value }) => form === 'front-matter' || STARTS_AS_DATE.test(value) || isUnfilled(value),
  },
  {
    name: /^((review|revisit|reevaluate|reconsider)(by|on|after|due|before|at)(date)?|next(review|revisit)(date|due|by|on)?|revisit(date)?|resubmission)$/,
    applies: ({ isOwn, form }) => isOwn || form === 'line',
  },
  { name: /^review(date)?$/, applies: ({ isOwn, value }, { date }) => isOwn && isAnniversary(value, date) },
  { name: /^valid(until|till|through)$/, isLastDay: true, applies: ({ isOwn }) => isOwn },
  { name: /^(expires(on|at)?|expir(y|ation)(date)?)$/, isLastDay: true, applies: isRecordsOwnEnd },
  { name: /^sunset(date)?$/, applies: isRecordsOwnEnd },
]

/** Further down, it is a token or an API that ends. */
function isRecordsOwnEnd({ form, line }: Label, { firstSectionLine }: Decision): boolean {
  return form === 'front-matter' || line < firstSectionLine
}

/** The line of a label that gives the date. A section may open with a sentence. */
function datedLine(outline: Outline, { value, line, form, heading }: Label): Line | undefined {
  const isSection = form === 'section' && heading
  const lines = isSection ? linesUnder(outline, heading, { ownOnly: true }).slice(0, 2) : [{ text: value, line }]
  return lines.find(({ text }) => !ROW.test(text) && dateCondition(text))
}

const dateKeyOf = memoize((key: string) => KEYS.find(({ name }) => name.test(key)) ?? null)

function labelTrigger(label: Label, record: Decision): Trigger[] {
  const key = dateKeyOf(label.key)
  if (!key || NO_VALUE.test(label.value) || !key.applies(label, record)) return []
  const dated = datedLine(record.outline, label)
  // Under a bare "Revisit", what is no date is read as prose.
  if (!dated && label.key === 'revisit' && label.form === 'section') return []
  const { text, line } = dated ?? { text: label.value, line: label.line }
  const condition = dateCondition(text)
  return [
    {
      kind: 'date',
      form: 'label',
      line,
      text: withoutMarkup(text),
      isTicked: false,
      isUnfilled: isUnfilled(text),
      condition:
        condition?.kind === 'date' ? { kind: 'date', date: condition.date, firesDayAfter: key.isLastDay } : condition,
    },
  ]
}

/** The dates that a record gives for its own review or expiry. */
export function reviewDates(record: Decision): Trigger[] {
  const dated = record.labels.filter(({ key }) => dateKeyOf(key))
  // A second block of front matter only fills the keys that the first one lacks.
  const labels = uniqBy(dated, (label) => (label.form === 'front-matter' && label.value ? label.key : label))
  const triggers = labels.flatMap((label) => labelTrigger(label, record))
  // Front matter and a section often give the same day.
  return uniqBy(triggers, ({ condition, line }) => (condition?.kind === 'date' && condition.date.day) || line)
}
