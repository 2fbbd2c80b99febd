import { memoize } from 'es-toolkit'
import { fieldOf, type FrontMatter } from '../../../lib/markdown/front-matter.js'
import { clipped } from '../../../lib/words.js'
import { keyFor, wordsFor } from '../languages.js'
import type { Label } from './labels.js'
import { BULLET, continuesSentence, keyOf, linesUnder, wrappedText, type Line, type Outline } from './outline.js'
import { leadingReferences, type Reference } from './references.js'
import { STATUS_KEY } from './status.js'

/** A record's statement that it supersedes another, or is superseded by one. */
export interface Claim {
  /** forgeplan's links run `either` way, depending on the tool that wrote them. */
  direction: 'supersedes' | 'superseded-by' | 'either'
  reference: Reference
  isPartial: boolean
  /** Before the record's first section, where a banner stands. */
  isAtTop: boolean
  line: number
  quote: string
}

export interface Link {
  target: string
  relation: string
  line: number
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
const PARTIAL = new RegExp(`§|${wordsFor('inPart')}`, 'i')
/** What may stand before the verb: the start of a sentence, or the record as its subject. */
const SUBJECT =
  /(?:^|[.:;—–(]\s*|\s-\s)[^\p{L}\p{N}]*(?:(?:this|it)(?: (?:adr|decision|record|document|proposal|one))?(?:[ -]\d+)?(?: (?:is|was|has been|has since been))?\s)?(?:(?:now|fully|hereby|also|and|later|formally|therefore|completely|part(?:ial)?ly|in part)\s)*[*_]*$/iu
const HISTORY = keyFor('historyHeading')
const MENTION = new RegExp(wordsFor('supersessionStem'), 'i')
const ROW_OR_TASK = /^\s*\||\[ \]/
const OPENING_STATUS = /^\W*(accepted|implemented|approved|deprecated|retired)\W{0,4},/i
const CONDITIONAL = /\b(if|unless|when|would|should|might|may)\b[^.]*$/i
/** As in "ADR-3: superseded by ADR-9". */
const OTHER_SUBJECT = /\bADR\W{0,2}\d[^.]*$|\]\([^)]*\)[^.]*$/i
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
  const { references, rest } = leadingReferences(object)
  const [clause = ''] = rest.slice(0, 3 * REACH).split(/\.\s|;/, 1)
  const limits = (words = ''): boolean => PARTIAL.test(words.replace(CITED_TITLE, '').trimStart())
  // Words in brackets limit the reference before them; other words limit them all.
  const limitsAll = PARTIAL.test(subject) || limits(references.length > 1 ? clause.replace(/^\W*\(.*?\)/, '') : clause)
  return references.map((reference) => ({
    direction,
    reference,
    isPartial: limitsAll || limits(reference.aside),
    line,
    quote: clipped(text),
  }))
}

/** Only verbs that start within `own` count: the others belong to the lines around it. */
function sentenceClaims(text: string, line: number, own = { from: 0, to: text.length }): Draft[] {
  const verbs = [...text.matchAll(VERB)].filter(({ index }) => index >= own.from && index < own.to)
  return verbs.slice(0, 5).flatMap((verb) => {
    const before = text.slice(Math.max(verb.index - REACH, 0), verb.index)
    const subject = SUBJECT.exec(before.replace(OPENING_STATUS, ''))?.[0]
    if (subject === undefined || CONDITIONAL.test(before)) return []
    if (OTHER_SUBJECT.test(before) && !/\bthis\b/i.test(subject)) return []
    const direction = verb.groups?.passive ? 'superseded-by' : 'supersedes'
    return claimsFrom(direction, subject, text.slice(verb.index + verb[0].length), { line, text })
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
      const isTitle = claims.length === 0 && isField && item.includes(' ') && /\p{L}{3}/u.test(item)
      if (!isTitle) return claims
      return [{ direction, reference: { written: item, title: item }, isPartial: false, line, quote: clipped(quote) }]
    })
}

/** forgeplan's `links`, or any list of `target` and `relation`. */
export function readLinks(frontMatter: FrontMatter): Link[] {
  const field = fieldOf(frontMatter, 'links')
  const items: unknown[] = Array.isArray(field?.value) ? field.value : []
  return items.flatMap((item) => {
    const { target, relation } = (item ?? {}) as Record<string, unknown>
    return typeof target === 'string' && typeof relation === 'string'
      ? [{ target, relation: relation.toLowerCase(), line: field?.line ?? 1 }]
      : []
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

function bodyClaims(outline: Outline): Draft[] {
  return mentions(outline)
    .slice(0, MOST_STATEMENTS)
    .flatMap((line) => {
      const opening = continuesSentence(outline, line) ? `${outline.lines[line - 2]?.trim() ?? ''} ` : ''
      const length = unquoted(outline.lines[line - 1] ?? '')
        .replace(/\s+/g, ' ')
        .trim().length
      const own = { from: opening.length, to: opening.length + length }
      return sentenceClaims(opening + unquoted(wrappedText(outline, line)), line, own)
    })
}

export function readClaims(outline: Outline, labels: readonly Label[], firstSectionLine: number): Claim[] {
  const labelled = labels
    .filter((label) => directionOf(label.key) ?? (label.isOwn && STATUS_KEY.test(label.key)))
    .slice(0, MOST_STATEMENTS)
    .flatMap((label) => {
      const direction = directionOf(label.key)
      if (direction) return labelClaims(outline, label, direction)
      return label.value.includes('/badge/') ? [] : sentenceClaims(label.value, label.line)
    })
  const linked = readLinks(outline.frontMatter)
    .filter(({ relation }) => relation === 'supersedes')
    .flatMap(({ target, line }) => claimsFrom('either', '', target, { line, text: `supersedes: ${target}` }))
  return [...labelled, ...linked, ...bodyClaims(outline)].map((claim) => ({
    ...claim,
    isAtTop: claim.line < firstSectionLine,
  }))
}
