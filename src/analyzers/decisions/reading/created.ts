import { compareText } from '../../../model/words.js'
import type { Label } from './labels.js'
import { keyOf, linesUnder, type Heading, type Outline } from './outline.js'
import { STATUS_KEY } from './status.js'
import { dateIn, type WrittenDate } from './written-dates.js'

export type Dated = WrittenDate & { line: number }

/** Creation wins over decision, and both over an update. */
const DATE_KEYS = [
  /^(created(on|at|date)?|creation(date)?|datecreated|création|datedecréation|started|erstellt)$/,
  /^((version)?date|datum|fecha|data|дата|日付|日期|날짜|작성일)$/,
  /^(decided(on|at)?|decisiondate|dateofdecision|date(accepted|decided|proposed|documented)|(accepted|proposed|approved)(on|date)?|revdate)$/,
]
const UPDATE_KEY = /^(last)?(updated|revised)$/
const CHANGELOG = /^(changelog|changehistory|(revision|version)?history|revisions)$/
/** A line of a few words around a date, such as `_4 mars 2024_` or `v0.1, 04.03.2024`. */
const LONGEST_DATE_LINE = 32

function dated(text: string, line: number): Dated[] {
  const date = dateIn(text)
  return date ? [{ line, ...date }] : []
}

function underTitle({ lines, headings }: Outline, title: Heading | undefined): Dated[] {
  const start = title?.bodyLine ?? 1
  const end = Math.min(headings.find(({ line }) => line >= start)?.line ?? Infinity, start + 6)
  return lines
    .slice(start - 1, end - 1)
    .flatMap((text, index) =>
      text.trim().length <= LONGEST_DATE_LINE && !/\p{L}\W{0,2}:/u.test(text) ? dated(text, start + index) : [],
    )
}

function earliestChange(outline: Outline): Dated[] {
  const heading = outline.headings.find(({ text }) => CHANGELOG.test(keyOf(text)))
  const dates = heading ? linesUnder(outline, heading).flatMap(({ text, line }) => dated(text.slice(0, 60), line)) : []
  return dates.sort((a, b) => compareText(a.day ?? '9', b.day ?? '9'))
}

/** The day that a record gives as its own. */
export function createdOn(outline: Outline, labels: readonly Label[], title: Heading | undefined): Dated | undefined {
  const labelled = (key: RegExp) => (): Dated[] =>
    labels.filter((label) => label.isOwn && key.test(label.key)).flatMap(({ value, line }) => dated(value, line))
  // After "superseded by", a date is part of the successor's name. `retire` keeps the old status after "was".
  const onStatusLine = (): Dated[] =>
    labels
      .filter(({ isOwn, key }) => isOwn && STATUS_KEY.test(key))
      .flatMap(({ value, line }) => dated(value.replace(/^.*; was: /, '').replace(/\bby\b.*|\]\(.*/i, ''), line))
  const places = [
    ...DATE_KEYS.map(labelled),
    () => underTitle(outline, title),
    onStatusLine,
    () => earliestChange(outline),
    labelled(UPDATE_KEY),
  ]
  for (const place of places) {
    const [date] = place()
    if (date) return date
  }
  return undefined
}
