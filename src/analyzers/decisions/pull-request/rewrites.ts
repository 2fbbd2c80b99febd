import { withoutMarkup } from '../../../markdown/document.js'
import { finding, type Finding } from '../../../model/finding.js'
import { clipped, editDistance } from '../../../model/words.js'
import { named } from '../findings/records.js'
import { keyOf, linesUnder, type Heading, type Line } from '../reading/outline.js'
import type { Decision } from '../reading/record.js'
import { decisionHeadings } from './gist.js'

const REASONING = /^(context|rationale|consequences|why|motivation|decisiondrivers)/
const NOT_SUBSTANCE =
  /^(statu[st]|links|references|related|changelog|history|amend|update|addend|notes?$|confirmation|moreinformation)|revisit|validuntil|affected/
const FILLER = new Set(
  'a an the and or of to in on at by for with as is are be been was were it its this that we our will which'.split(' '),
)
const NEGATION = /^(not|no|never|don't|cannot|won't)$/
/** The reasons may be polished. They are rewritten when this many words, and this share of them, have gone. */
const REASONS_REWRITTEN = { words: 25, share: 0.4 }
const MOST_WORDS_COMPARED = 300

/** Paths and addresses are left out: mending one is upkeep. */
function wordsOf(text: string): string[] {
  const prose = withoutMarkup(text)
    .toLowerCase()
    .replace(/\S*(?:\/|\w\.[a-z]{1,4}\b)\S*/g, ' ')
  return (prose.match(/[\p{L}\p{N}]+(?:['.][\p{L}\p{N}]+)*/gu) ?? []).filter((word) => !FILLER.has(word))
}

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
  return isTransposed || (old[0] === now[0] && editDistance(old, now) <= Math.min(Math.floor(old.length / 4), 2))
}

function sectionLines({ outline }: Decision, headings: readonly Heading[]): Line[] {
  const aside = outline.headings.filter(({ text, level }) => level > 1 && NOT_SUBSTANCE.test(keyOf(text)))
  const left = new Set(aside.flatMap((heading) => linesUnder(outline, heading)).map(({ line }) => line))
  return headings
    .flatMap((heading) => linesUnder(outline, heading))
    .filter(({ line, text }) => !left.has(line) && !/^\s*(#|[-*] \[.\])/.test(text))
}

/** The words of these lines that the later version no longer has anywhere, misspellings aside. */
function lostFrom(lines: readonly Line[], old: Decision, now: Decision): { lost: string[]; gained: string[] } {
  const [before, after] = [old, now].map(({ outline }) => outline.lines.flatMap(wordsOf)) as [string[], string[]]
  const gained = less(after, before)
  const kept = new Set(now.outline.lines)
  const edited = lines.filter(({ text }) => !kept.has(text)).flatMap(({ text }) => wordsOf(text))
  const gone = less(edited, less(edited, less(before, after)))
  const respellings = gone.length > MOST_WORDS_COMPARED ? [] : gained.slice(0, MOST_WORDS_COMPARED)
  return {
    lost: gone.filter((word) => !respellings.some((other) => isRespelling(word, other))),
    gained: edited.length > 0 ? gained : [],
  }
}

/** An accepted record is history. Adding to it is fine, and so are typos, links and layout. */
export function rewrittenRecord(old: Decision, now: Decision): Finding[] {
  if (!old.inForce || !now.inForce || old.text === now.text) return []
  const decision = sectionLines(old, decisionHeadings(old))
  const reasons = sectionLines(
    old,
    decision.length > 0
      ? old.outline.headings.filter(({ text }) => REASONING.test(keyOf(text)))
      : old.outline.headings.slice(0, 1),
  )
  const { lost, gained } = lostFrom(decision, old, now)
  const isNegated = gained.length <= 3 && gained.some((word) => NEGATION.test(word))
  const lostReasons = lostFrom(reasons, old, now).lost.length
  const areReasonsRewritten =
    lostReasons >=
    Math.max(REASONS_REWRITTEN.words, REASONS_REWRITTEN.share * reasons.flatMap(({ text }) => wordsOf(text)).length)
  if (lost.length === 0 && !isNegated && !areReasonsRewritten) return []
  const isDecision = lost.length > 0 || isNegated
  const kept = new Set(now.outline.lines)
  const edited = (isDecision ? decision : reasons).filter(({ text }) => !kept.has(text))
  const first = edited.find(({ text }) => wordsOf(text).some((word) => lost.includes(word))) ?? edited[0]
  const line = Math.min(first?.line ?? 1, now.outline.lines.length)
  return [
    finding({
      rule: 'record-rewritten',
      path: now.path,
      line,
      about: [now.id],
      facts: lost,
      message: `This rewrites ${isDecision ? 'the decision' : 'the reasons'} of ${named(old)}, which is in force. It read: “${clipped(withoutMarkup(first?.text ?? ''), 140)}” If the decision has changed, supersede it with a new record.`,
      evidence: [{ kind: 'file', path: now.path, line }],
    }),
  ]
}
