import { memoize } from 'es-toolkit/function/memoize'
import { compareText } from '../../../lib/words.js'
import type { DecisionStatus } from '../section.js'
import type { Label } from './labels.js'
import { BULLET, continuesSentence, linesUnder, type Outline } from './outline.js'
import { leadingReferences } from './references.js'
import { dateIn } from './written-dates.js'

export const STATUS_KEY = /^((current|decision|adr)?status|statut|état|estado|stato|статус|状态|狀態|ステータス|상태)$/

const WORDS: [DecisionStatus, string][] = [
  ['accepted', String.raw`(partly|partially) (super[sc]ee?ded|implemented)|super[sc]eded (in part|partly|partially)`],
  [
    'superseded',
    'super[sc]ee?ded|replaced|remplacée?|substituíd[oa]|reemplazad[oa]|ersetzt|заменено?|已取代|置き換え|대체됨',
  ],
  [
    'deprecated',
    'deprecated|retired|obsoleted?|archived|dépréciée?|obsolète|obsolet[oa]|veraltet|устарело?|已废弃|非推奨|廃止|폐기됨?',
  ],
  [
    'rejected',
    'rejected|declined|withdrawn|abandoned|not accepted|rejetée?|refusée?|rejeitad[oa]|rechazad[oa]|abgelehnt|отклонено?|已拒绝|却下|거부됨?',
  ],
  [
    'accepted',
    'accepted|approved|implemented|implementable|active|adopted|decided|agreed|ratified|amended|merged|shipped|done|completed?|in (force|effect)|final|stale|acceptée?|approuvée?|validée?|adoptée?|aceit[oa]|aprovad[oa]|aceptad[oa]|akzeptiert|angenommen|принято?|已接受|承認済み?|採用|승인됨?|채택됨?',
  ],
  [
    'proposed',
    'proposed|proposal|draft|pending|wip|(in |under )?(review|consideration|discussion)|proposée?|brouillon|propost[oa]|propuest[oa]|vorgeschlagen|entwurf|предложено?|черновик|提议|提案中?|제안됨?',
  ],
]
const STARTS = WORDS.map(([status, words]) => [status, new RegExp(`^(?:${words})(?![\\p{L}])`, 'iu')] as const)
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
  const status = statusIn(label.value)
  // `status: supersedes ADR-3` is the new record's word for being in force, but it does not say accepted.
  return { status: status ?? 'unknown', label }
}
