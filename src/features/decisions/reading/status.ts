import { memoize } from 'es-toolkit'
import { compareText } from '../../../lib/words.js'
import { keyFor, wordsFor } from '../languages.js'
import type { DecisionStatus } from '../section.js'
import type { Label } from './labels.js'
import { BULLET, continuesSentence, linesUnder, type Outline } from './outline.js'
import { leadingReferences } from './references.js'
import { dateIn } from './written-dates.js'

export const STATUS_KEY = keyFor('statusKey')

/** The end of a status that says how long it holds: the words, and then the time. */
export const TIME_BOX =
  /\b(until|till|through|expir(?:es|ing|y)|(?:next|to be|pending|subject to|due for) (?:review|revisit|re-?evaluate)e?d?(?: due| date)?|(?<=[,;(—–.-] ?)(?:review|revisit|re-?evaluate)(?: due)?)\b:? (?:(?:by|on|in|after|before) )?(?=(?:the )?(?:end of )?(?:\p{L}{3,10}\.? |[QH])?\d)(.*)/iu

/** The first that fits decides: "superseded in part" is still in force. */
const STARTS = (['partlyInForce', 'superseded', 'deprecated', 'rejected', 'accepted', 'proposed'] as const).map(
  (term) => [term === 'partlyInForce' ? 'accepted' : term, new RegExp(`^${wordsFor(term)}(?!\\p{L})`, 'iu')] as const,
)
const FULLY_SUPERSEDED =
  /(?:^|[.;,:(—–]\s*|\s-\s)(?:(?:now|later|since|but|then|and)\s)*(?:this \w+ (?:is|was|has been) )?(?:super[sc]ee?ded|replaced) by\b(?![^.;]*\b(?:in part|partly|partially|only|for)\b)/i

const BADGE = /\/badge\/[^/)\s-]*[/-]([\p{L}_]+)/u
const UNTICKED_OR_PLACEHOLDER = /^(\[ \]|\{|<(?!span|b>|strong))/
const CHOICE_SEPARATOR = /[|/]|,? or /
/** It says who did the work, and not where the record stands. */
const CREDIT = /^\W*(implemented|approved|proposed|reviewed) (by|in)\W{0,3}:/i
const DEPRECATED_BY = /^\W*(deprecated|obsoleted) by\b/i
/** Further down a status section is discussion. */
const STATUS_LINES = 12

const leadingStatus = memoize((text: string) => {
  const words = text.replace(/^(?::\w+:|[^\p{L}])+/u, '')
  return STARTS.find(([, start]) => start.test(words))?.[0]
})

/** What one status value says. A value that lists the choices, as a template does, says nothing. */
export const statusIn = memoize((value: string): DecisionStatus | undefined => {
  const badge = BADGE.exec(value)?.[1]?.replaceAll('_', ' ')
  const text = (badge ?? value)
    .replace(/\s+/g, ' ')
    .normalize('NFC')
    .replace(/~~.*?~~|[*_`]/g, '')
    .replace(BULLET, '')
    .replace(/^\[[xX]\]|^status\s?:/i, '')
    .trim()
  const choices = new Set(text.split(CHOICE_SEPARATOR).flatMap((choice) => leadingStatus(choice) ?? []))
  if (choices.size > 1 || UNTICKED_OR_PLACEHOLDER.test(text)) return undefined
  const steps = text
    .replace(/<[^<>]*>/g, '')
    .split(/→|->/)
    .map(leadingStatus)
  const first = steps[0] && steps.findLast((step) => step !== undefined)
  const phrase = FULLY_SUPERSEDED.exec(text)
  if (!phrase) return first
  // In `Deprecated (replaced by the gateway)`, it is a reason and not a successor.
  const { references } = leadingReferences(text.slice(phrase.index + phrase[0].length))
  return first === 'deprecated' && references.length === 0 ? first : 'superseded'
})

export interface StatedStatus {
  status: DecisionStatus
  /** Where it says so; absent when it has no status at all. */
  label?: Label
}

/** A section may keep the record's history: a later date wins, and so does "superseded by". */
function statusOfSection(outline: Outline, label: Label): StatedStatus {
  const lines = label.heading ? linesUnder(outline, label.heading, { ownOnly: true }).slice(0, STATUS_LINES) : []
  const stated = lines.flatMap(({ text, line }) => {
    const statesNothing = (line !== label.line && continuesSentence(outline, line)) || CREDIT.test(text)
    const status = statesNothing ? undefined : statusIn(text)
    return status ? [{ status, label: { ...label, value: text.trim(), line }, day: dateIn(text)?.day ?? '' }] : []
  })
  const isHistory = stated.every(({ day }) => day !== '')
  const chosen =
    stated.find(({ status }) => status === 'superseded') ??
    stated.find(({ label }) => DEPRECATED_BY.test(label.value)) ??
    (isHistory ? stated.toSorted((a, b) => compareText(a.day, b.day)).at(-1) : stated[0])
  return chosen ?? { status: 'unknown', label }
}

/** Front matter decides; then the first status in the body. */
export function statedStatus(outline: Outline, labels: readonly Label[]): StatedStatus {
  const label = labels.find(({ key, value, isOwn }) => isOwn && value !== '' && STATUS_KEY.test(key))
  if (!label) return { status: 'unknown' }
  if (label.form === 'section') return statusOfSection(outline, label)
  // `status: supersedes ADR-3` is the new record's word for being in force, but it does not say accepted.
  return { status: statusIn(label.value) ?? 'unknown', label }
}
