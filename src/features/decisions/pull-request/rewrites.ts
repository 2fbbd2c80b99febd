import { distance } from 'fastest-levenshtein'
import type { Finding } from '../../../core/finding.js'
import { withoutMarkup } from '../../../lib/markdown/document.js'
import { clipped } from '../../../lib/words.js'
import { named } from '../findings/records.js'
import { keyFor } from '../languages/match.js'
import { keyOf, linesUnder, type Heading, type Line } from '../reading/outline.js'
import type { Decision } from '../reading/record.js'
import { finding } from '../rules.js'
import { reviewDates } from '../triggers/reviews.js'
import { decisionHeadings, proseAt } from './gist.js'
import { withoutReleaseWording } from './release.js'

const REASONING = keyFor('reasoningHeading')
const NOT_SUBSTANCE = keyFor('upkeepHeading')
const UPKEEP_KEY = keyFor('statusKey', 'reviewKey', 'nextReviewKey', 'lastReviewKey')
const FILLER = new Set(
  'a an the and or of to in on at by for with as is are be been was were it its this that we our will which'.split(' '),
)
const PATH_OR_ADDRESS = /\/|\w\.[a-z]{1,4}\b/
const NEGATION = /^(not|no|never|don't|cannot|won't)$/
/** The reasons may be polished. They are rewritten when this many words, and this share of them, have gone. */
const REASONS_REWRITTEN = { words: 25, share: 0.4 }
/** A few new words with a "not" among them turn a sentence round. Many are an explanation. */
const MOST_WORDS_OF_NEGATION = 3
const MOST_WORDS_COMPARED = 300

/** Paths and addresses are left out: mending one is upkeep. */
function wordsOf(text: string): string[] {
  const prose = withoutMarkup(text)
    .toLowerCase()
    .split(/\s+/)
    .filter((word) => !PATH_OR_ADDRESS.test(word))
    .join(' ')
  return (prose.match(/[\p{L}\p{N}]+(?:['.][\p{L}\p{N}]+)*/gu) ?? []).filter((word) => !FILLER.has(word))
}

/** Takes away one of `words` for each of `others`. */
function less(words: readonly string[], others: readonly string[]): string[] {
  const counts = new Map<string, number>()
  for (const word of others) counts.set(word, (counts.get(word) ?? 0) + 1)
  return words.filter((word) => {
    counts.set(word, (counts.get(word) ?? 0) - 1)
    return (counts.get(word) ?? 0) < 0
  })
}

function isRespelling(old: string, now: string): boolean {
  if (/\d/.test(old + now) || old.length > 40) return false
  const isTransposed = old.split('').sort().join('') === now.split('').sort().join('')
  return isTransposed || (old[0] === now[0] && distance(old, now) <= Math.min(Math.floor(old.length / 4), 2))
}

function sectionLines(record: Decision, headings: readonly Heading[]): Line[] {
  const { outline, labels } = record
  // `renew` and `accept` change these, wherever they stand.
  const kept = [
    ...labels.filter(({ key, form }) => form !== 'section' && UPKEEP_KEY.test(key)),
    ...reviewDates(record).filter(({ form }) => form === 'label'),
  ]
  const aside = outline.headings.filter(({ text, level }) => level > 1 && NOT_SUBSTANCE.test(keyOf(text)))
  const left = new Set([...aside.flatMap((heading) => linesUnder(outline, heading)), ...kept].map(({ line }) => line))
  return headings
    .flatMap((heading) => linesUnder(outline, heading))
    .filter(({ line, text }) => !left.has(line) && !/^\s*(#|[-*] \[.\])/.test(text))
}

function wordsIn(lines: readonly Line[]): string[] {
  return lines.flatMap(({ text }) => wordsOf(text))
}

/** How the words of a whole record differ. Words that only moved are in neither list. */
interface Difference {
  removed: string[]
  gained: string[]
  isEdited: (line: Line) => boolean
}

function differenceOf(old: Decision, now: Decision): Difference {
  const before = less(old.outline.lines, now.outline.lines).flatMap(wordsOf)
  const after = less(now.outline.lines, old.outline.lines).flatMap(wordsOf)
  const kept = new Set(now.outline.lines)
  return { removed: less(before, after), gained: less(after, before), isEdited: ({ text }) => !kept.has(text) }
}

/** The words of these lines that the later version no longer has anywhere, misspellings aside. */
function lostFrom(lines: readonly Line[], { removed, gained, isEdited }: Difference): string[] {
  const edited = lines.filter(isEdited).flatMap(({ text }) => wordsOf(withoutReleaseWording(withoutMarkup(text))))
  const stillThere = less(edited, removed)
  const gone = less(edited, stillThere)
  const respellings = gone.length > MOST_WORDS_COMPARED ? [] : gained.slice(0, MOST_WORDS_COMPARED)
  return gone.filter((word) => !respellings.some((other) => isRespelling(word, other)))
}

function isNegated(lines: readonly Line[], { gained, isEdited }: Difference): boolean {
  return lines.some(isEdited) && gained.length <= MOST_WORDS_OF_NEGATION && gained.some((word) => NEGATION.test(word))
}

function rewritten(old: Decision, now: Decision, part: string, edited: readonly Line[], lost: string[]): Finding {
  const isLost = new Set(lost)
  const first = edited.find(({ text }) => wordsOf(text).some((word) => isLost.has(word))) ?? edited[0]
  const line = Math.min(first?.line ?? 1, now.outline.lines.length)
  const quote = first ? clipped(proseAt(old, first.line), 140) : ''
  return finding({
    rule: 'record-rewritten',
    path: now.path,
    line,
    about: [now.id],
    facts: lost,
    message: `This rewrites ${part} of ${named(old)}, which is in force. It read: “${quote}” If the decision has changed, supersede it with a new record.`,
    evidence: [{ kind: 'file', path: now.path, line }],
  })
}

/** An accepted record is history. Adding to it is fine, and so are typos, links and layout. */
export function rewrittenRecord(old: Decision, now: Decision): Finding[] {
  if (!old.inForce || !now.inForce || old.text === now.text) return []
  const difference = differenceOf(old, now)
  const decision = sectionLines(old, decisionHeadings(old))
  const lost = lostFrom(decision, difference)
  if (lost.length > 0 || isNegated(decision, difference)) {
    return [rewritten(old, now, 'the decision', decision.filter(difference.isEdited), lost)]
  }

  // Without a decision section, all that stands under the title is weighed as reasons are.
  const { headings } = old.outline
  const reasoning =
    decision.length > 0 ? headings.filter(({ text }) => REASONING.test(keyOf(text))) : headings.slice(0, 1)
  const reasons = sectionLines(old, reasoning)
  const lostReasons = lostFrom(reasons, difference)
  const enough = Math.max(REASONS_REWRITTEN.words, REASONS_REWRITTEN.share * wordsIn(reasons).length)
  return lostReasons.length < enough
    ? []
    : [rewritten(old, now, 'the reasons', reasons.filter(difference.isEdited), lostReasons)]
}
