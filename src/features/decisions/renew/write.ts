import { attempt, isEqual } from 'es-toolkit'
import { addDays, type Day } from '../../../lib/dates.js'
import { Refusal } from '../../../lib/errors.js'
import { parseDocument } from '../../../lib/markdown/document.js'
import { fieldOf, textOf } from '../../../lib/markdown/front-matter.js'
import { setFields } from '../../../lib/markdown/front-matter-edit.js'
import type { Splice } from '../../../lib/splice.js'
import type { Decision } from '../reading/record.js'
import { bareValue, lineStart, valueSpan } from '../retire/body.js'
import { readAgain } from '../retire/mark.js'
import type { TestedTrigger, Tester } from '../triggers/evaluate.js'
import { readTriggers } from '../triggers/parse.js'
import { intervalOf, lastReviewOf, reviewDates } from '../triggers/reviews.js'
import { movedRow, strikeOut } from './answer.js'
import { movedDates, withDay, type NewValue, type Renewal } from './dates.js'
import { findingsOfReview, lastReviewLabel, reviewValue } from './last-review.js'
import { fieldFor, hasSchema, placesIn, spelt, type NewLabel } from './new-labels.js'
import { dayAfter } from './schedule.js'

export interface Renewed {
  splices: Splice[]
  struck: TestedTrigger[]
  /** The triggers with a day of their own that still come before the next review. */
  earlier: TestedTrigger[]
}

interface Draft {
  values: NewValue[]
  fields: Record<string, string>
  labels: NewLabel[]
}

/** A key that other tools may read keeps a bare date, and what the review found gets a key beside it. */
function withNote(renewal: Renewal, found: string, { fields, labels }: Draft): void {
  const { record } = renewal
  const key = spelt(renewal.peers, 'review note')
  const old = fieldOf(record.outline.frontMatter, key)
  if (found === '') return
  if (hasSchema(record) || (old && textOf(old) === undefined))
    labels.push({ name: renewal.wording.lastReview, value: (form) => reviewValue(renewal, found, form) })
  else fields[key] = reviewValue(renewal, found, 'front-matter', textOf(old))
}

function withReview(renewal: Renewal, wasDue: Day | undefined, draft: Draft): void {
  const { record, peers, wording, today } = renewal
  const found = findingsOfReview(renewal, wasDue)
  const label = lastReviewLabel(record)
  const key = label ? undefined : fieldFor(record, peers, 'lastReview')
  if (label && label.form !== 'front-matter') {
    draft.values.push({ label, value: reviewValue(renewal, found, label.form, bareValue(label)) })
  } else if (label ?? key) {
    if (label) draft.values.push({ label, value: withDay(label.value, today) ?? today })
    if (key) draft.fields[key] = today
    withNote(renewal, found, draft)
  } else draft.labels.push({ name: wording.lastReview, value: (form) => reviewValue(renewal, found, form) })
}

/** The ways to write a draft, the best first. */
function attempts({ record, wording }: Renewal, { values, fields, labels }: Draft): Splice[][] {
  const keyAt = (line: number): string =>
    record.outline.frontMatter.fields.find((field) => field.line === line)?.key ?? ''
  const inFields = values.filter(({ label }) => label.form === 'front-matter')
  const set = { ...Object.fromEntries(inFields.map(({ label, value }) => [keyAt(label.line), value])), ...fields }
  const inBody = values.filter((one) => !inFields.includes(one))
  const splices = [
    ...(Object.keys(set).length > 0 ? setFields(parseDocument(record.path, record.text), set) : []),
    ...inBody.flatMap(({ label, value }) => {
      const span = valueSpan(record, label)
      if (span) return { ...span, text: value }
      const text = record.outline.lines[label.line - 1]?.trimEnd() ?? ''
      const end = lineStart(record, label.line) + text.length
      return label.value === '' ? { start: end, end, text: ` ${value}` } : []
    }),
  ]
  return labels.length === 0
    ? [splices]
    : placesIn(record, wording, inBody[0]?.label).map((place) => [...splices, place(labels)])
}

function saysTheSame(before: Decision, after: Decision): boolean {
  const facts = ({ title, status, date, claims, outline }: Decision): unknown => [
    title,
    status,
    date,
    claims.length,
    outline.headings.length,
  ]
  return isEqual(facts(before), facts(after))
}

/** Whether the edited record is quiet now, and due on the day. If so, its triggers that come sooner. */
async function readBack(
  { record, today, next, review }: Renewal,
  splices: Splice[],
  struck: readonly TestedTrigger[],
  tester: Tester,
): Promise<TestedTrigger[] | undefined> {
  const [, after] = attempt(() => readAgain(record, splices))
  if (!after || !saysTheSame(record, after) || (review && (lastReviewOf(after)?.day ?? '') < today)) return undefined
  const { triggers } = readTriggers(after)
  const standsStill = triggers.some(
    ({ isTicked, condition }) => isTicked || (condition && struck.some((one) => isEqual(one.condition, condition))),
  )
  const dates = await Promise.all(
    triggers.filter(({ kind }) => kind === 'date').map((trigger) => tester.test(trigger, after)),
  )
  if (review && (standsStill || dates.some(({ state }) => state === 'fired'))) return undefined
  return dates.some(({ due }) => due === next) ? dates.filter(({ due = next }) => due < next) : undefined
}

/** The edit that renews a record. It is read again, and refused unless it says what it should. */
export async function writeRenewal(
  renewal: Renewal,
  triggers: readonly TestedTrigger[],
  { tester, dueSoonDays, status = [] }: { tester: Tester; dueSoonDays: number; status?: Splice[] },
): Promise<Renewed> {
  const { record, peers, wording, today, next, review } = renewal
  const soon = addDays(today, dueSoonDays)
  const isDue = ({ state, due }: TestedTrigger): boolean =>
    state === 'fired' || (due !== undefined && due <= soon && due < next)
  // A review on record answers a promised one by itself, so only rows and conditions are struck out.
  const promised = new Set(reviewDates(record).map(({ line, text }) => `${line} ${text}`))
  const isPromise = ({ form, line, text }: TestedTrigger): boolean =>
    form === 'label' || promised.has(`${line} ${text}`)
  const written = triggers.filter((trigger) => !isPromise(trigger))
  const rows = written.filter((trigger) => (review ?? trigger.isUnfilled) && movedRow(renewal, trigger))
  const row = rows.find(isDue) ?? rows.toSorted((a, b) => Date.parse(a.due ?? next) - Date.parse(b.due ?? next))[0]
  const struck = review ? written.filter((trigger) => trigger !== row && isDue(trigger)) : []

  const draft: Draft = { values: movedDates(renewal), fields: {}, labels: [] }
  const interval = review && intervalOf(record)
  const isSet = row !== undefined || draft.values.some(({ setsReview }) => setsReview)
  const wasDue = triggers.find((trigger) => trigger.state === 'fired' && trigger.due && !struck.includes(trigger))?.due
  if (review) withReview(renewal, wasDue, draft)
  const key = fieldFor(record, peers, 'nextReview')
  const withNext: Draft = key
    ? { ...draft, fields: { ...draft.fields, [key]: next } }
    : { ...draft, labels: [...draft.labels, { name: wording.nextReview, value: () => next }] }
  const drafts = isSet ? [draft] : interval && dayAfter(today, interval) === next ? [draft, withNext] : [withNext]

  const answers = [
    ...((row && movedRow(renewal, row)) ?? []),
    ...struck.flatMap((trigger) => strikeOut(renewal, trigger)),
  ]
  for (const tried of drafts.flatMap((one) => attempts(renewal, one))) {
    const splices = [...status, ...answers, ...tried].filter(
      ({ start, end, text }) => record.text.slice(start, end) !== text,
    )
    const earlier = await readBack(renewal, splices, struck, tester)
    if (earlier) return { splices, struck, earlier }
  }
  if (review?.note !== undefined) {
    // This throws in its turn if the note is not to blame.
    await writeRenewal({ ...renewal, review: {} }, triggers, { tester, dueSoonDays, status })
    throw new Refusal(
      `In ${record.path} that note would read as a status, a date or a supersession, so nothing was changed. Word it otherwise.`,
    )
  }
  const line = triggers.find(isDue)?.line
  throw new Refusal(
    `${record.path}${line ? `:${line}` : ''} would not read as due on ${next} after the edit, so it was left as it is. Write the date there by hand.`,
  )
}
