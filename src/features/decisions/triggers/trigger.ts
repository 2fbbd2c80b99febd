import type { Day } from '../../../lib/dates.js'
import { withoutMarkup } from '../../../lib/markdown/document.js'
import { writtenFor } from '../languages/match.js'
import { withoutStruck, type Line } from '../reading/outline.js'
import type { TriggerSummary } from '../section.js'
import type { Condition } from './conditions.js'

export interface Trigger {
  kind: TriggerSummary['kind']
  /** A checkbox row, a labelled date, or an item of prose. */
  form: 'row' | 'label' | 'prose'
  line: number
  text: string
  isTicked: boolean
  isUnfilled: boolean
  condition?: Condition
  /** Its day may be that of a review that took place. It was planned if it was written well before that day. */
  mayHaveTakenPlace?: boolean
}

/** A review that is nearer than this to the writing of its date is that of the proposal. */
export const SHORTEST_NOTICE_DAYS = 28
/** Of one record. Nobody writes as many. */
export const MOST_TRIGGERS = 1000

const PLACEHOLDER = /^["`]?(<e\.g\.|<(?!https?:)[^<>]*>\W*$|\{[^{}]*\}\W*$|yyyy-mm-dd)/i

const RENEWED = new RegExp(String.raw`^(?:\(${writtenFor('renewed')} \d{4}-\d\d-\d\d\))?$`)

/** Struck out as a whole, by a person or by `renew`. */
export function isHistory(text: string): boolean {
  const standing = withoutStruck(text)
  return standing !== text.trim() && RENEWED.test(standing)
}

/** Still as the template left it. */
export function isUnfilled(text: string): boolean {
  return PLACEHOLDER.test(text)
}

export function dateTrigger({ line, text }: Line, condition?: Condition): Trigger {
  return {
    kind: 'date',
    form: 'label',
    line,
    text: withoutMarkup(text),
    isTicked: false,
    isUnfilled: isUnfilled(text),
    condition,
  }
}

/** The day that it states, if it states one. */
export function dueDayOf({ condition }: Trigger): Day | undefined {
  return condition?.kind === 'date' ? condition.date.day : undefined
}
