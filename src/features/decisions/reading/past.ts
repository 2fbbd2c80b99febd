import { linesUnderAny } from '../../../lib/markdown/sections.js'
import { keyFor } from '../languages/match.js'
import { keyOf } from './outline.js'
import type { Decision } from './record.js'

const PAST_HEADING = keyFor('pastHeading', 'changelogHeading')

/** Tells the lines of a file's records that tell of the past. */
export function pastOf(records: readonly Decision[]): (line: number) => boolean {
  const titles = new Set(records.map(({ titleHeading }) => titleHeading))
  return linesUnderAny(
    records.flatMap(({ outline }) => outline.headings),
    (heading) => !titles.has(heading) && PAST_HEADING.test(keyOf(heading.text)),
  )
}
