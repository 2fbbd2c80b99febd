import { uniqBy } from 'es-toolkit'
import type { Decision } from '../reading/record.js'
import { itemsUnder, revisitHeadings, revisitSentences } from './prose.js'
import { reviewDates } from './review-dates.js'
import { readRows, rowTrigger } from './rows.js'
import type { Trigger } from './trigger.js'

/** `isLegacyFormat`: a revisit heading with no trigger row. */
export function readTriggers(record: Decision): { triggers: Trigger[]; isLegacyFormat: boolean } {
  const rows = readRows(record.outline).flatMap((row) => (row.key === 'type' ? (rowTrigger(row) ?? []) : []))
  const headings = revisitHeadings(record)
  const items = headings.flatMap((heading) => itemsUnder(record.outline, heading))
  // Of several readings of one line, the most exact comes first.
  const triggers = uniqBy([...rows, ...reviewDates(record), ...revisitSentences(record), ...items], ({ line }) => line)
  return {
    triggers: triggers.sort((a, b) => a.line - b.line),
    isLegacyFormat: headings.length > 0 && rows.length === 0,
  }
}
