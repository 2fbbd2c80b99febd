import { changeFile, type Plan } from '../../../core/edit.js'
import type { FileTree } from '../../../core/workspace.js'
import { offsetOf, parseDocument, withoutMarkup } from '../../../lib/markdown/document.js'
import { listed } from '../../../lib/words.js'
import { ENGLISH_WORDING } from '../languages/english.js'
import type { Decision } from '../reading/record.js'
import { statusIn } from '../reading/status.js'
import { wordingOfStatus } from '../retire/language.js'
import type { NewStatus } from '../retire/wording.js'
import { isLoneStatus, refilled, statusAsListed, statusCell } from './cells.js'
import { readIndexes, type Index } from './read.js'

export interface StatusChange {
  record: Decision
  wanted: NewStatus
}

/** A cell that says more than a word keeps that after the new status, as a record does. */
function newStatus(index: Index, old: string, { status, successor }: NewStatus): string {
  const wording = wordingOfStatus(withoutMarkup(old)) ?? ENGLISH_WORDING
  const text = `${statusAsListed(index, status, old) ?? status}${successor ? ` ${wording.by} ${successor.id}` : ''}`
  return isLoneStatus(old) || /^[\s–—-]*$/.test(old) ? text : `${text}; ${wording.was} ${old.trim()}`
}

/** Brings the status cells of these records up to date, in every index that people keep by hand. */
export function updateIndexes(
  tree: FileTree,
  records: readonly Decision[],
  changes: readonly StatusChange[],
): Omit<Plan, 'title'> {
  const plan: Omit<Plan, 'title'> = { edits: [], summary: [], warnings: [] }
  const wantedOf = new Map(changes.map(({ record, wanted }) => [record, wanted]))
  for (const index of changes.length > 0 ? readIndexes(tree, records) : []) {
    const { path, text } = index
    const document = parseDocument(path, text)
    const outdated = index.entries.flatMap((entry) => {
      const wanted = wantedOf.get(entry.record)
      const cell = wanted && statusCell(entry)
      if (!cell || (statusIn(cell.text) === wanted.status && !/stale/i.test(cell.text))) return []
      const start = offsetOf(document, entry.line) + cell.at
      return {
        id: entry.record.id,
        splice: { start, end: start + cell.text.length, text: refilled(cell, newStatus(index, cell.text, wanted)) },
      }
    })
    if (outdated.length === 0) continue
    const ids = listed(
      outdated.map(({ id }) => id),
      4,
    )
    if (index.isGenerated)
      plan.warnings.push(`${path} is generated, so it was left alone. Run its tool again for the status of ${ids}.`)
    else {
      plan.edits.push(
        changeFile(
          path,
          text,
          outdated.map(({ splice }) => splice),
        ),
      )
      plan.summary.push(`${path} gets the new status of ${ids}`)
    }
  }
  return plan
}
