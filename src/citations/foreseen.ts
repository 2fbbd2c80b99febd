import { once } from 'es-toolkit'
import type { KnowledgeDocument } from '../core/document.js'
import type { History, Mainline } from '../core/history.js'
import { valueOf } from '../lib/reading.js'
import type { DocumentDrift, Drift } from './drift.js'
import { fileHistories, linesChangedBy } from './file-history.js'
import { isExactFile } from './mend.js'
import type { Step } from './whereabouts.js'

const squeezed = (line: string): string => line.replace(/\s+/g, '')

/** Drops what the author wrote in the knowledge that it was gone: with the commit that removed it, or loosely after. */
export async function dropForeseen(
  history: History,
  mainline: Mainline,
  suspects: readonly Pick<DocumentDrift, 'document' | 'drifts'>[],
): Promise<void> {
  const drifted = suspects.filter(({ drifts }) => drifts.length > 0)
  if (drifted.length === 0) return
  const histories = fileHistories(
    mainline,
    drifted.map(({ document }) => document.path),
  )
  const touchAtRemoval = ({ path }: KnowledgeDocument, { whereabouts }: Drift): Step | undefined =>
    histories.get(path)?.find(({ index, change }) => index === whereabouts.steps[0].index && change.similarity !== 100)
  const edits = drifted
    .flatMap(({ document, drifts }) => drifts.flatMap((drift) => touchAtRemoval(document, drift) ?? []))
    .filter(({ change }) => change.kind !== 'added')
  const changedLines = edits.length > 0 ? valueOf(await linesChangedBy(history, edits)) : undefined

  for (const suspect of drifted) {
    const { document } = suspect
    const written = histories.get(document.path)?.at(-1)?.index ?? Infinity
    const lines = once(() => document.text.split('\n'))
    suspect.drifts = suspect.drifts.filter((drift) => {
      drift.isOlderThanDocument = drift.whereabouts.steps[0].index <= written
      if (drift.isOlderThanDocument && !isExactFile(drift)) return false
      const touch = touchAtRemoval(document, drift)
      if (!touch) return true
      if (touch.change.kind === 'added' || !changedLines) return false
      const { added, removed } = changedLines(touch)
      const wrote = new Set(added.map(squeezed))
      for (const line of removed) wrote.delete(squeezed(line))
      return !drift.mentions.some(({ line }) => wrote.has(squeezed(lines()[line - 1] ?? '')))
    })
  }
}
