import { withoutMarkup } from '../../../lib/markdown/document.js'
import { clipped } from '../../../lib/words.js'
import { keyFor } from '../languages.js'
import { BULLET, keyOf, linesUnder, wrappedText, type Heading } from '../reading/outline.js'
import { DECISION_HEADING, type Decision } from '../reading/record.js'

const SUMMARY_HEADING = keyFor('summaryHeading')
const SENTENCE = /^.{20,}?(?<!\b(?:e\.g|i\.e|vs|etc|\d))(?:[.!?](?=\s|$)|。)/
/** A subheading, a table, an image or a directive. */
const NOT_PROSE = /^\s*[#=|!<:]/

export function decisionHeadings({ outline }: Decision): Heading[] {
  return outline.headings.filter(({ text }) => DECISION_HEADING.test(keyOf(text)))
}

export function firstSentence(text: string): string {
  const plain = withoutMarkup(text.slice(0, 1000)).replace(/\s+/g, ' ')
  const sentence = SENTENCE.exec(plain)?.[0] ?? plain
  // It leads into a list.
  return clipped(sentence, 240).replace(/:$/, ': …')
}

/** The decision in a sentence, in the record's own words. */
export function gistOf(record: Decision): string | undefined {
  const { outline } = record
  const headings = [
    ...decisionHeadings(record),
    ...outline.headings.filter(({ text }) => SUMMARY_HEADING.test(keyOf(text))),
  ]
  const first = headings.flatMap((heading) => linesUnder(outline, heading)).find(({ text }) => !NOT_PROSE.test(text))
  const labelled = record.labels.find(({ key, value }) => key === 'decision' && value !== '')?.value
  const text = first
    ? wrappedText(outline, first.line)
        .replace(/^[\s>]+/, '')
        .replace(BULLET, '')
    : labelled
  return text && firstSentence(text)
}
