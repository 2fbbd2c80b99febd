import { fieldOf, type FrontMatter } from '../../../markdown/front-matter.js'
import { remembered } from '../../../model/collections.js'
import { clipped } from '../../../model/words.js'
import type { Label } from './labels.js'
import { BULLET, keyOf, linesUnder, wrappedText, type Outline } from './outline.js'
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
  [/^((super[sc]ee?ded|replaced|deprecated|obsoleted)by|remplacée?par|successors?)$/, 'superseded-by'],
  [/^(super[sc]edes|replaces|obsoletes|remplace)$/, 'supersedes'],
]
const directionOf = remembered((key) => KEYS.find(([pattern]) => pattern.test(key))?.[1] ?? null)
const VERB =
  /\b(?:(?<passive>(?:super[sc]ee?ded|replaced|deprecated|obsoleted)(?: (?:on )?\d{4}-\d\d-\d\d)?[*_]{0,2}[ -]by|remplacée?[*_]{0,2} par)|super[sc]edes|replaces)\b/gi
const PARTIAL =
  /\b(in part|part(ial)?ly|partial|parts? of|portions?|sections?|clauses?|aspects?|amend(s|ed)|except|on (the|this|that|one) [\w -]{0,40}point|with (respect|regard) to|as regards)\b|(?<!-)\bonly\b(?!-)|§|^['’]s\b|^\W{0,3}(for|on|regarding) (?!\d)|부분|일부|개정/i
/** What may stand before the verb: the start of a sentence, or the record as its subject. */
const SUBJECT =
  /(?:^|[.:;—–(]\s*|\s-\s)[^\p{L}\p{N}]*(?:(?:this|it)(?: (?:adr|decision|record|document|proposal|one))?(?:[ -]\d+)?(?: (?:is|was|has been|has since been))?\s)?(?:(?:now|fully|hereby|also|and|later|formally|therefore|completely|part(?:ial)?ly|in part)\s)*[*_]*$/iu
const HISTORY = /changelog|history|options?|alternatives?|rollback|revisit/

type Draft = Omit<Claim, 'isAtTop'>

function claimsFrom(
  direction: Claim['direction'],
  before: string,
  after: string,
  line: number,
  quote: string,
): Draft[] {
  const { references, rest } = leadingReferences(after)
  const qualifier = rest.split(/\.\s|;/, 1)[0] ?? ''
  // After a colon or in quotes comes the other record's title, whose words qualify nothing.
  const isPartial = PARTIAL.test(before) || PARTIAL.test(qualifier.replace(/^[*_]*:.*|["“].*?["”]/g, '').trimStart())
  return references.map((reference) => ({ direction, reference, isPartial, line, quote: clipped(quote) }))
}

function sentenceClaims(text: string, line: number): Draft[] {
  return [...text.matchAll(VERB)].flatMap((match) => {
    const before = text.slice(Math.max(match.index - 120, 0), match.index)
    const subject = SUBJECT.exec(before.replace(/^\W*(accepted|implemented|approved|deprecated|retired)\W*,/i, ''))?.[0]
    if (subject === undefined || /\b(if|unless|when|would|should|might|may)\b[^.]*$/i.test(before)) return []
    // In "ADR-3: superseded by ADR-9", another record is the subject.
    if (/\bADR\W{0,2}\d[^.]*$|\]\([^)]*\)[^.]*$/i.test(before) && !/\bthis\b/i.test(subject)) return []
    const direction = match.groups?.passive ? 'superseded-by' : 'supersedes'
    return claimsFrom(direction, subject, text.slice(match.index + match[0].length), line, text)
  })
}

function labelClaims(outline: Outline, label: Label, direction: Claim['direction']): Draft[] {
  const { value, line, form, heading } = label
  let items = [{ text: value, line }]
  if (form === 'section' && heading)
    items = linesUnder(outline, heading, { ownOnly: true }).filter((one) => one.line === line || BULLET.test(one.text))
  else if (form === 'line' && value === '') {
    const below = outline.lines.slice(line, line + 20).map((text, index) => ({ text, line: line + index + 1 }))
    const start = below.findIndex(({ text }) => text.trim() !== '')
    const end = below.findIndex(
      ({ text }, index) => index >= start && (!BULLET.test(text) || /^\W*[\p{L} -]{2,20}\W{0,2}:/u.test(text)),
    )
    items = below.slice(start, end < 0 ? undefined : end)
  }
  return items.flatMap(({ text, line }) => {
    const item = text.replace(BULLET, '')
    const quote = form === 'front-matter' ? `${direction.replace('-', ' ')}: ${item}` : (outline.lines[line - 1] ?? '')
    const claims = claimsFrom(direction, '', item, line, quote)
    const isTitle = claims.length === 0 && form === 'front-matter' && /\p{L}{3}.*\s/u.test(item)
    return isTitle ? [{ direction, reference: { written: item, title: item }, isPartial: false, line, quote }] : claims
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

function bodyClaims(outline: Outline): Draft[] {
  const claims: Draft[] = []
  let [next, isHistory] = [0, false]
  outline.lines.forEach((text, index) => {
    if (text === '') return
    const heading = outline.headings[next]
    if (heading?.line === index + 1) isHistory = next++ > 0 && HISTORY.test(keyOf(heading.text))
    if (isHistory || !/super[sc]e|replace|deprecated|obsoleted|remplac/i.test(text) || /^\s*\||\[ \]/.test(text)) return
    // The sentence may have begun on the line above.
    const above = outline.lines[index - 1] ?? ''
    const continues =
      /[\p{Ll},]$/u.test(above) && !BULLET.test(text) && !/^[#=]/.test(above) && /^[\s>]*\p{Ll}/u.test(text)
    claims.push(...sentenceClaims(`${continues ? `${above} ` : ''}${wrappedText(outline, index + 1)}`, index + 1))
  })
  return claims
}

export function readClaims(outline: Outline, labels: readonly Label[], firstSectionLine: number): Claim[] {
  const labelled = labels.flatMap((label) => {
    const direction = directionOf(label.key)
    if (direction) return labelClaims(outline, label, direction)
    return label.isOwn && STATUS_KEY.test(label.key)
      ? sentenceClaims(label.value.replace(/^.*\/badge\/.*/, ''), label.line)
      : []
  })
  const linked = readLinks(outline.frontMatter)
    .filter(({ relation }) => relation === 'supersedes')
    .flatMap(({ target, line }) => claimsFrom('either', '', target, line, `supersedes: ${target}`))
  return [...labelled, ...linked, ...bodyClaims(outline)].map((claim) => ({
    ...claim,
    isAtTop: claim.line < firstSectionLine,
  }))
}
