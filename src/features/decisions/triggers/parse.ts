import { uniqBy } from 'es-toolkit'
import type { Decision } from '../reading/record.js'
import { itemsUnder, revisitHeadings, revisitSentences } from './prose.js'
import { reviewDates } from './reviews.js'
import { readRows, rowTrigger } from './rows.js'
import { isHistory, MOST_TRIGGERS, type Trigger } from './trigger.js'

/** `isLegacyFormat`: a revisit heading with no trigger row. `isCutOff`: it has more triggers than are read. */
export function readTriggers(record: Decision): { triggers: Trigger[]; isLegacyFormat: boolean; isCutOff: boolean } {
  const allRows = readRows(record.outline)
  const rows = allRows.flatMap((row) => (row.key === 'type' ? (rowTrigger(row) ?? []) : []))
  const headings = revisitHeadings(record).slice(0, MOST_TRIGGERS + 1)
  const items = headings.flatMap((heading) => itemsUnder(record.outline, heading))
  // Of several readings of one line, the most exact comes first.
  const reviews = reviewDates(record)
  const prose = [...revisitSentences(record), ...items]
  // A finding's id rests on its trigger's words, so `Revisit on …` must always be read in the same way.
  const tested = new Set(prose.filter(({ condition }) => condition).map(({ line }) => line))
  const dates = reviews.filter(({ form, line }) => form === 'label' || !tested.has(line))
  const triggers = uniqBy([...rows, ...dates, ...prose], ({ line }) => line)
  return {
    triggers: triggers.sort((a, b) => a.line - b.line).slice(0, MOST_TRIGGERS),
    isCutOff: Math.max(triggers.length, allRows.length) > MOST_TRIGGERS,
    isLegacyFormat: headings.length > 0 && rows.length === 0 && !allRows.some(({ text }) => isHistory(text)),
  }
}
