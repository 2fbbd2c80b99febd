import { stripVTControlCharacters } from 'node:util'
import { memoize, takeWhile } from 'es-toolkit'
import { compareText } from '../../../lib/words.js'
import { keyFor, wordsFor } from '../languages/match.js'
import type { DecisionStatus } from '../section.js'
import type { Claim } from './claims.js'
import type { Label } from './labels.js'
import { BULLET, continuesSentence, linesUnder, type Line, type Outline } from './outline.js'
import { leadingReferences } from './references.js'
import { isAboutAnother, NO_RECORD, PART } from './scope-of-claim.js'
import { dateIn } from './written-dates.js'

export const STATUS_KEY = keyFor('statusKey')

/** The end of a status that says how long it holds: the words, and then the time. */
export const TIME_BOX =
  /\b(until|till|through|(?<=^\W*(?:provisional|temporary|trial|experimental)\b.{1,30}\d )to|expir(?:es|ing|y)|(?:next|to be|pending|subject to|due for) (?:review|revisit|re-?evaluate)e?d?(?: due| date)?|(?<=[,;(—–.] ?| - )(?:review|revisit|re-?evaluate)(?: due)?)\b:? (?:(?:by|on|in|after|before) )?(?=(?:the )?(?:end of )?(?:\p{L}{3,10}\.? |[QH])?\d)(.*)/iu

/** The first that fits decides: "superseded in part" is still in force. */
const STARTS = (['partlyInForce', 'superseded', 'deprecated', 'rejected', 'accepted', 'proposed'] as const).map(
  (term) => [term === 'partlyInForce' ? 'accepted' : term, new RegExp(`^${wordsFor(term)}(?!\\p{L})`, 'iu')] as const,
)
const FULLY_SUPERSEDED =
  /(?:^|[.;,:(—–]\s*|\s-\s)(?:(?:now|later|since|but|then|and)\s)*(?:this \w+ (?:is|was|has been) )?(?:super[sc]ee?ded|replaced) by\b(?![^.;]*\b(?:in part|partly|partially|only|for)\b)/i

const BADGE = /(?:\/badge\/[^/)\s-]*[/-]|[?&]message=)([\p{L}_]+)/u
const STATUS_BADGE =
  /(?:!\[[^\]]{0,100}\]\(|<img [^>]{0,200}?|image::?)[^\s)]{0,200}(?:\/badge\/(?:adr|decision|status)[/-]|[?&]label=status&)[^\s)>]*\)?/i
const TICKED = /\[[xX✓✔]\]|[☑☒]/
const SUCCESSOR_LABEL = new RegExp(`${wordsFor('supersededByPhrase')}[*_]*(\\s?:[*_]*\\s*$)?`, 'i')
const ENDED_LATER = new RegExp(
  `[,;(—–-] ?(?:but )?(?:later|then|now|since) (${wordsFor('deprecated', 'rejected')})(?= ?(?:$|[.,;:()\\d]|(?:on|in) \\d))`,
  'i',
)
const UNTICKED_OR_PLACEHOLDER = /^(\[ \]|\{|<(?!span|b>|strong))/
const CHOICE_SEPARATOR = /[|/]|,? or /
/** It says who did the work, and not where the record stands. */
const CREDIT = /^\W*(implemented|approved|proposed|reviewed) (by|in)\W{0,3}:/i
/** As in `**Final acceptance criteria**:`, whose first word is no status. */
const OTHER_LABEL = /^\W*\p{L}+(?: (?!by\b|on\b|in\b|as\b)\p{L}+){2,4}[*_]{0,2}:[*_]{0,2}\s*$/u
/** As in `Superseded: no`. */
const DENIED = new RegExp(String.raw`^\p{L}+ ?[:?] ?(?:no|false|-|–|—|${wordsFor('nothing')})\.?$`, 'iu')
const DEPRECATED_BY = /^\W*(deprecated|obsoleted) by\b/i
/** Further down a status section is discussion. */
const STATUS_LINES = 12

const leadingStatus = memoize((text: string) => {
  const words = text.replace(/^(?::\w+:|[^\p{L}])+/u, '')
  if (DENIED.test(words)) return undefined
  return STARTS.find(([, start]) => start.test(words))?.[0]
})

/** Of a row of boxes, the last that is ticked. */
function lastTicked(value: string): string {
  const [, ...ticked] = value.split(TICKED)
  return ticked.findLast((choice) => leadingStatus(choice))?.split(/\[ \]|☐/, 1)[0] ?? value
}

/** `Superseded by: none` says that nothing supersedes it. */
function withoutEmptySuccessor(text: string): string {
  const label = SUCCESSOR_LABEL.exec(text)
  return label && NO_RECORD.test(text.slice(label.index + label[0].length)) ? text.slice(0, label.index) : text
}

/** What one status value says. A value that lists the choices, as a template does, says nothing. */
export const statusIn = memoize((value: string): DecisionStatus | undefined => {
  const badge = BADGE.exec(value)?.[1]?.replaceAll('_', ' ')
  const text = withoutEmptySuccessor(badge ?? lastTicked(stripVTControlCharacters(value)))
    .replace(/\s+/g, ' ')
    .normalize('NFC')
    .replace(/~~.*?~~|[*_`]/g, '')
    .replace(BULLET, '')
    .replace(/^status\s?:/i, '')
    .trim()
  const choices = new Set(text.split(CHOICE_SEPARATOR).flatMap((choice) => leadingStatus(choice) ?? []))
  if (choices.size > 1 || UNTICKED_OR_PLACEHOLDER.test(text)) return undefined
  const steps = text
    .replace(/<[^<>]*>/g, '')
    .split(/→|->/)
    .map(leadingStatus)
  const first = steps[0] && steps.findLast((step) => step !== undefined)
  const phrase = FULLY_SUPERSEDED.exec(text)
  const subject = text.slice(0, phrase?.index)
  if (!phrase || (first === 'accepted' && (isAboutAnother(subject) || PART.test(subject.split(/[.;]\s/).at(-1) ?? ''))))
    return (first === 'accepted' && leadingStatus(ENDED_LATER.exec(text)?.[1] ?? '')) || first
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
function statusOfLines(outline: Outline, label: Label, lines: readonly Line[], claims: readonly Claim[]): StatedStatus {
  const successors = claims.filter(({ direction }) => direction === 'superseded-by')
  const isOnlyInPart = (line: number): boolean => {
    const onLine = successors.filter((claim) => claim.line === line)
    return onLine.length > 0 && onLine.every(({ isPartial }) => isPartial)
  }
  const stated = lines.slice(0, STATUS_LINES).flatMap(({ text, line }) => {
    const isEmptyLabel = successors.length === 0 && SUCCESSOR_LABEL.exec(text)?.[0].includes(':')
    if (line !== label.line && (isEmptyLabel || isOnlyInPart(line))) return []
    const statesNothing =
      (line !== label.line && (continuesSentence(outline, line) || OTHER_LABEL.test(text))) || CREDIT.test(text)
    const status = statesNothing ? undefined : statusIn(text)
    return status ? [{ status, label: { ...label, value: text.trim(), line }, day: dateIn(text)?.day ?? '' }] : []
  })
  const isHistory = stated.every(({ day }) => day !== '') || stated.every(({ label }) => TICKED.test(label.value))
  const chosen =
    stated.find(({ status }) => status === 'superseded') ??
    stated.find(({ label }) => DEPRECATED_BY.test(label.value)) ??
    (isHistory ? stated.toSorted((a, b) => compareText(a.day, b.day)).at(-1) : stated[0])
  return chosen ?? { status: 'unknown', label }
}

/** The boxes under a bare `Status:`. */
function boxesBelow({ lines }: Outline, { line }: Label): Line[] {
  const below = lines.slice(line, line + STATUS_LINES).map((text, index) => ({ text, line: line + index + 1 }))
  return takeWhile(
    below.filter(({ text }) => text.trim() !== ''),
    ({ text }) => /^\s*[-*+] \[.\]/.test(text),
  )
}

/** A badge above the first section, such as `…/badge/status-rejected-red.svg`. */
export function headerBadge({ lines, headings }: Outline): Label | undefined {
  const header = lines.slice(0, Math.min((headings[1]?.line ?? Infinity) - 1, (headings[0]?.line ?? 0) + STATUS_LINES))
  const at = header.findIndex((text) => STATUS_BADGE.test(text) && !text.startsWith('#'))
  const value = STATUS_BADGE.exec(header[at] ?? '')?.[0]
  return value === undefined ? undefined : { key: 'status', value, line: at + 1, form: 'line', isOwn: true }
}

/** Front matter decides; then the first status in the body. */
export function statedStatus(outline: Outline, labels: readonly Label[], claims: readonly Claim[]): StatedStatus {
  const says = (label: Label): boolean =>
    label.value !== '' || (label.form === 'line' && boxesBelow(outline, label).length > 0)
  const label = labels.find((one) => one.isOwn && STATUS_KEY.test(one.key) && says(one)) ?? headerBadge(outline)
  if (!label) return { status: 'unknown' }
  if (label.value === '')
    return statusOfLines(outline, { ...label, form: 'section' }, boxesBelow(outline, label), claims)
  if (label.form === 'section' && label.heading)
    return statusOfLines(outline, label, linesUnder(outline, label.heading, { ownOnly: true }), claims)
  // `status: supersedes ADR-3` is the new record's word for being in force, but it does not say accepted.
  return { status: statusIn(label.value) ?? 'unknown', label }
}
