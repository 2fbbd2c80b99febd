import { withoutMarkup } from '../../../lib/markdown/document.js'
import { clipped } from '../../../lib/words.js'
import { keyFor } from '../languages/match.js'
import { BULLET, continuesSentence, keyOf, linesUnder, wrappedText, type Heading } from '../reading/outline.js'
import { DECISION_HEADING, type Decision } from '../reading/record.js'
import { statusIn } from '../reading/status.js'

const SUMMARY_HEADING = keyFor('summaryHeading')
const SENTENCE = /^.{20,}?(?<!\b(?:e\.g|i\.e|vs|etc|\d))(?:[.!?](?=\s|$)|。)/
/** A subheading, a table, an image or a directive. */
const NOT_PROSE = /^\s*[#=|!<:]/
const LEADING_STATUS =
  /^\P{L}*(?:(?:status|decision|outcome)\s?:\P{L}*|(?:this|the) (?:\w+ )?(?:is|was|has been) )?(\p{L}+)(?: (?:on|by|as|in|at|with|unanimously)\b[^.:;—–]*| ?[,(\d][^.:;—–]*)?[^\p{L}.:;—–]*?(?:[.:;!—–]+\s*| - |$)/iu
const BOOKKEEPING = /^(status|date|decided( on| by)?|deciders?|authors?|owners?)\s?:/i
const MOST_LINES_READ = 12
const SHORTEST_TELLING = 60

export function decisionHeadings({ outline }: Decision): Heading[] {
  return outline.headings.filter(({ text }) => DECISION_HEADING.test(keyOf(text)))
}

export function firstSentence(text: string): string {
  const plain = withoutMarkup(text.slice(0, 1000)).replace(/\s+/g, ' ')
  const sentence = SENTENCE.exec(plain)?.[0] ?? plain
  // It leads into a list.
  return clipped(sentence, 240).replace(/:$/, ': …')
}

/** `Accepted`, `Approved by the board on 3 May.` or `Accepted: …`, but not `Accepted payments are final`. */
function withoutStatus(text: string): string {
  const [lead = '', word = ''] = LEADING_STATUS.exec(text) ?? []
  return statusIn(word) === undefined ? text : text.slice(lead.length)
}

export function proseAt({ outline }: Decision, line: number): string {
  const text = wrappedText(outline, line)
    .replace(/^[\s>]+/, '')
    .replace(BULLET, '')
  return withoutMarkup(text).trim()
}

/** The decision in a sentence, in the record's own words. */
export function gistOf(record: Decision): string | undefined {
  const { outline } = record
  const headings = [
    ...decisionHeadings(record),
    ...outline.headings.filter(({ text }) => SUMMARY_HEADING.test(keyOf(text))),
  ]
  const paragraphs = headings
    .flatMap((heading) => linesUnder(outline, heading).slice(0, MOST_LINES_READ))
    .filter(({ text, line }) => !NOT_PROSE.test(text) && !continuesSentence(outline, line))
    .map(({ line }) => proseAt(record, line))
  const labelled = record.labels.filter(({ key }) => key === 'decision').map(({ value }) => withoutMarkup(value))
  const [first, second] = [...paragraphs, ...labelled]
    .map(withoutStatus)
    .filter((text) => /\p{L}/u.test(text) && !BOOKKEEPING.test(text))
  // "We will:" says nothing without the first thing that follows.
  const isLeadIn = first?.endsWith(':') && first.length < SHORTEST_TELLING && second !== undefined
  return first && firstSentence(isLeadIn ? `${first} ${second}` : first)
}
