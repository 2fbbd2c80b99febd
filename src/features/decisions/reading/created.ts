import { once } from 'es-toolkit'
import { isDay } from '../../../lib/dates.js'
import { keyFor, writtenFor } from '../languages/match.js'
import type { Label } from './labels.js'
import { keyOf, linesUnder, type Heading, type Line, type Outline } from './outline.js'
import { STATUS_KEY, TIME_BOX } from './status.js'
import { dateIn, habitIn, type WrittenDate } from './written-dates.js'

export type Dated = WrittenDate & { line: number }

/** Creation wins over decision, and both over an update. */
const DATE_KEYS = [keyFor('createdKey'), keyFor('dateKey'), keyFor('decidedKey')]
const UPDATE_KEY = keyFor('updatedKey')
const REVIEW_KEY = keyFor('reviewKey', 'nextReviewKey', 'lastReviewKey')
const CHANGELOG = keyFor('changelogHeading')
/** A line of a few words around a date, such as `_4 mars 2024_` or `v0.1, 04.03.2024`. */
const LONGEST_DATE_LINE = 32

const BEFORE_OLD_STATUS = new RegExp(`^.*; ${writtenFor('was')} `)

const ANY_LABEL = /\p{L}\W{0,2}:/u
/** Enough for the date with which a changelog's entry starts. */
const ENTRY_START = 60

function isReviewRow(text: string): boolean {
  return text.startsWith('|') && REVIEW_KEY.test(keyOf(text.split('|')[1] ?? ''))
}

function underTitle({ lines, headings }: Outline, title: Heading | undefined): Line[] {
  const start = title?.bodyLine ?? 1
  const end = Math.min(headings.find(({ line }) => line >= start)?.line ?? Infinity, start + 6)
  return lines
    .slice(start - 1, end - 1)
    .map((text, index) => ({ text: text.trim(), line: start + index }))
    .filter(({ text }) => text.length <= LONGEST_DATE_LINE && !ANY_LABEL.test(text) && !TIME_BOX.test(text))
}

/** `retire` keeps the old status after "was". After "superseded by", a date is part of the successor's name. */
function beforeSuccessor({ text, line }: Line): Line {
  return {
    text: text
      .replace(BEFORE_OLD_STATUS, '')
      .replace(TIME_BOX, '')
      .replace(/\bby\b.*|\]\(.*/i, ''),
    line,
  }
}

function changelog(outline: Outline): Line[] {
  const heading = outline.headings.find(({ text }) => CHANGELOG.test(keyOf(text)))
  const entries = heading ? linesUnder(outline, heading) : []
  return entries.map(({ text, line }) => ({ text: text.slice(0, ENTRY_START), line }))
}

/** A date that cannot be read may be the earliest, so no later entry stands in for it. */
function earliest(dates: readonly Dated[]): Dated | undefined {
  const unclear = [dates[0], dates.at(-1)].find((date) => date && date.day === undefined)
  const known = dates.filter((date) => date.day !== undefined)
  const first = known.reduce<(typeof known)[0] | undefined>((a, b) => (a && a.day <= b.day ? a : b), undefined)
  const isOlder = (year = ''): boolean => first === undefined || year.padStart(4, '20') <= first.day.slice(0, 4)
  return unclear && 'written' in unclear && isOlder(/\d+$/.exec(unclear.written)?.[0]) ? unclear : first
}

/** The day that a record gives as its own. */
export function createdOn(outline: Outline, labels: readonly Label[], title: Heading | undefined): Dated | undefined {
  const habit = once(() => habitIn(outline.lines.filter((text) => text !== '').join('\n')))
  const dated = ({ text, line }: Line): Dated[] => {
    const date = dateIn(text, isDay(text) ? undefined : habit())
    return date ? [{ line, ...date }] : []
  }
  const first = (lines: readonly Line[]): Dated | undefined => lines.slice(0, 10).flatMap(dated)[0]
  const labelled = (key: RegExp): Line[] =>
    labels.filter((label) => label.isOwn && key.test(label.key)).map(({ value, line }) => ({ text: value, line }))
  return (
    first(DATE_KEYS.flatMap(labelled)) ??
    first(underTitle(outline, title).filter(({ text }) => !isReviewRow(text))) ??
    first(labelled(STATUS_KEY).map(beforeSuccessor)) ??
    earliest(changelog(outline).flatMap(dated)) ??
    first(labelled(UPDATE_KEY))
  )
}
