import { memoize } from 'es-toolkit'
import { clipped } from '../../../lib/words.js'
import { keyFor, wordsFor } from '../languages/match.js'
import type { Label } from './labels.js'
import { linkedClaims } from './other-claims.js'
import { BULLET, continuesSentence, keyOf, linesUnder, wrappedText, type Line, type Outline } from './outline.js'
import { leadingReferences, type Reference } from './references.js'
import { isAboutAnother, linksToPart, NO_RECORD, PART, PARTIAL } from './scope-of-claim.js'
import { STATUS_KEY } from './status.js'

/** A record's statement that it supersedes another, or is superseded by one. */
export interface Claim {
  /** forgeplan's links run `either` way, depending on the tool that wrote them. */
  direction: 'supersedes' | 'superseded-by' | 'either'
  reference: Reference
  isPartial: boolean
  /** Before the record's first section, where a banner stands. */
  isAtTop: boolean
  /** A note among its reasoning, which may well mean only the paragraph beside it. */
  isAside?: boolean
  line: number
  quote: string
}

const KEYS: [RegExp, Claim['direction']][] = [
  [keyFor('successorKey', 'otherSuccessorKey'), 'superseded-by'],
  [keyFor('predecessorKey'), 'supersedes'],
]
const directionOf = memoize((key: string) => KEYS.find(([pattern]) => pattern.test(key))?.[1] ?? null)
const VERB = new RegExp(
  String.raw`(?<!\w)(?:(?<passive>${wordsFor('supersededByPhrase')})|${wordsFor('supersedesPhrase')})(?!\w)`,
  'gi',
)
/** What may stand before the verb: the start of a sentence, or the record as its subject. */
const SUBJECT =
  /(?:^|[.:;—–(]\s*|\s-\s)[^\p{L}\p{N}]*(?:(?:this|it)(?: (?:adr|decision|record|document|proposal|one))?(?:[ -]\d+)?(?: (?:is|was|has been|has since been))?\s)?(?:(?:now|fully|hereby|also|and|later|formally|therefore|completely|part(?:ial)?ly|in part)\s)*[*_]*$/iu
const HISTORY = keyFor('historyHeading')
const MENTION = new RegExp(wordsFor('supersessionStem'), 'i')
/** Under these, a record speaks of itself as a whole. */
const OF_THE_WHOLE = /status|statut|link|relat|reference|super[sc]e|meta|information|update|deprecat/
const ROW_OR_TASK = /^\s*\||\[ \]/
const OPENING_STATUS = /^\W*(accepted|implemented|approved|deprecated|retired)\W{0,4},/i
const CONDITIONAL = /\b(if|unless|when|would|should|might|may)\b[^.]*$/i
/** What limits a claim before the record is named: "(in part):", or "Phase 2 of". */
const LIMIT_AHEAD = new RegExp(
  String.raw`^[*_]* ?\([^()]{0,60}(?:${PARTIAL.source})[^()]{0,60}\)|^[^.;:()[]{0,60}?(?:${PART.source})[^;:()[]{0,30}? (?:of|in) `,
  'i',
)
/** After a colon or in quotes comes the other record's title, whose words qualify nothing. */
const CITED_TITLE = /^[*_]*:.*|["“][^"”]*["”]/g
const BULLETED_LABEL = /^\W*[\p{L} -]{2,20}\W{0,2}:/u
/** How far a subject or a qualifier may stand from the verb. */
const REACH = 120
/** No record has as many sentences or labels about supersession. */
const MOST_STATEMENTS = 200

type Draft = Omit<Claim, 'isAtTop'>

/** `subject` and `object` are the words before and after the verb. */
function claimsFrom(direction: Claim['direction'], subject: string, object: string, { line, text }: Line): Draft[] {
  const whole = leadingReferences(object)
  const limit = whole.references.length === 0 ? LIMIT_AHEAD.exec(object)?.[0] : undefined
  const { references, rest } = limit === undefined ? whole : leadingReferences(object.slice(limit.length))
  if (NO_RECORD.test(object)) return []
  const [clause = ''] = rest.slice(0, 3 * REACH).split(/\.\s|;/, 1)
  const limits = (words = ''): boolean => PARTIAL.test(words.replace(CITED_TITLE, '').trimStart())
  // Words in brackets limit the reference before them; other words limit them all.
  const limitsAll =
    limit !== undefined ||
    PARTIAL.test(subject) ||
    limits(references.length > 1 ? clause.replace(/^\W*\(.*?\)/, '') : clause)
  return references.map((reference) => ({
    direction,
    reference,
    isPartial: limitsAll || limits(reference.aside) || linksToPart(reference),
    line,
    quote: clipped(text),
  }))
}

/** Only verbs that start within `own` count: the others belong to the lines around it. */
function sentenceClaims(text: string, line: number, ownSerial?: string, own = { from: 0, to: text.length }): Draft[] {
  const verbs = [...text.matchAll(VERB)].filter(({ index }) => index >= own.from && index < own.to)
  return verbs.slice(0, 5).flatMap((verb) => {
    const before = text.slice(Math.max(verb.index - REACH, 0), verb.index)
    const subject = SUBJECT.exec(before.replace(OPENING_STATUS, ''))?.[0]
    if (subject === undefined || CONDITIONAL.test(before)) return []
    const isExplicit = /\bthis\b/i.test(subject)
    if (isAboutAnother(before, ownSerial) && !isExplicit) return []
    const direction = verb.groups?.passive ? 'superseded-by' : 'supersedes'
    const claims = claimsFrom(direction, subject, text.slice(verb.index + verb[0].length), { line, text })
    // In "Phase 2 (superseded by ADR-5)", the part is the subject.
    const isOfPart = !isExplicit && /^[(:—–]/.test(subject) && PART.test(before.split(/[.;]\s/).at(-1) ?? '')
    const isAside = direction === 'superseded-by' && !/\bthis (adr|decision|record|document)\b/i.test(subject)
    return claims.map((claim) => ({ ...claim, isAside, isPartial: claim.isPartial || isOfPart }))
  })
}

/** A label's value, or the list under it. */
function itemsOf(outline: Outline, { value, line, form, heading }: Label): Line[] {
  if (form === 'section' && heading)
    return linesUnder(outline, heading, { ownOnly: true }).filter((one) => one.line === line || BULLET.test(one.text))
  if (form !== 'line' || value !== '') return [{ text: value, line }]
  const below = outline.lines.slice(line, line + 20).map((text, index) => ({ text, line: line + index + 1 }))
  const list = below.slice(below.findIndex(({ text }) => text.trim() !== ''))
  const end = list.findIndex(({ text }) => !BULLET.test(text) || BULLETED_LABEL.test(text))
  return end < 0 ? list : list.slice(0, end)
}

function labelClaims(outline: Outline, label: Label, direction: Claim['direction']): Draft[] {
  const isField = label.form === 'front-matter'
  return itemsOf(outline, label)
    .slice(0, MOST_STATEMENTS)
    .flatMap(({ text, line }) => {
      const item = text.replace(BULLET, '')
      const quote = isField ? `${direction.replace('-', ' ')}: ${item}` : (outline.lines[line - 1] ?? '')
      const claims = claimsFrom(direction, '', item, { line, text: quote })
      const isTitle =
        claims.length === 0 && isField && !NO_RECORD.test(item) && item.includes(' ') && /\p{L}{3}/u.test(item)
      if (!isTitle) return claims
      return [{ direction, reference: { written: item, title: item }, isPartial: false, line, quote: clipped(quote) }]
    })
}

/** The lines that speak of supersession, outside the sections that tell of the past or of what might be. */
function mentions({ lines, headings }: Outline): number[] {
  const found: number[] = []
  let [next, isHistory] = [0, false]
  lines.forEach((text, index) => {
    const heading = headings[next]
    if (heading?.line === index + 1) isHistory = next++ > 0 && HISTORY.test(keyOf(heading.text))
    if (text !== '' && !isHistory && MENTION.test(text) && !ROW_OR_TASK.test(text)) found.push(index + 1)
  })
  return found
}

function unquoted(text: string): string {
  return text.replace(/^[\s>]+/, '')
}

/** Whether a line stands in a section of the record's reasoning. */
function isAmidReasoning({ headings }: Outline, line: number, firstSectionLine: number): boolean {
  const heading = headings.findLast((one) => one.line <= line)
  return line >= firstSectionLine && !OF_THE_WHOLE.test(keyOf(heading?.text.split(/[:(]/, 1)[0] ?? ''))
}

function bodyClaims(outline: Outline, ownSerial: string | undefined): Draft[] {
  return mentions(outline)
    .slice(0, MOST_STATEMENTS)
    .flatMap((line) => {
      const opening = continuesSentence(outline, line) ? `${outline.lines[line - 2]?.trim() ?? ''} ` : ''
      const length = unquoted(outline.lines[line - 1] ?? '')
        .replace(/\s+/g, ' ')
        .trim().length
      const own = { from: opening.length, to: opening.length + length }
      return sentenceClaims(opening + unquoted(wrappedText(outline, line)), line, ownSerial, own)
    })
}

export function readClaims(
  outline: Outline,
  labels: readonly Label[],
  firstSectionLine: number,
  ownSerial?: string,
): Claim[] {
  const labelled = labels
    .filter((label) => directionOf(label.key) ?? (label.isOwn && STATUS_KEY.test(label.key)))
    .slice(0, MOST_STATEMENTS)
    .flatMap((label) => {
      const direction = directionOf(label.key)
      if (direction) {
        const isAside =
          direction === 'superseded-by' && label.form === 'line' && /^\s*>/.test(outline.lines[label.line - 1] ?? '')
        return labelClaims(outline, label, direction).map((claim) => ({ ...claim, isAside }))
      }
      return /\/badge\/|\[ \]/.test(label.value) ? [] : sentenceClaims(label.value, label.line, ownSerial)
    })
  const drafts: Draft[] = [...labelled, ...linkedClaims(outline.frontMatter), ...bodyClaims(outline, ownSerial)]
  return drafts.map((claim) => ({
    ...claim,
    isAtTop: claim.line < firstSectionLine,
    isAside: claim.isAside === true && isAmidReasoning(outline, claim.line, firstSectionLine),
  }))
}
