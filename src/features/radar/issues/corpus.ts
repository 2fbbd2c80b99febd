import { uniq } from 'es-toolkit'
import { dayOf } from '../../../lib/dates.js'
import type { RadarContext } from '../context.js'
import type { IssueEvidence } from './section.js'

/** Moving or archiving documents changes what kinship finds, with no defect having changed. */
export function corpusDrift(
  { previous, sources }: RadarContext,
  corpus: IssueEvidence['corpus'],
): IssueEvidence['corpusDrift'] {
  const last = previous.runs.findLast((run) => run.corpus !== undefined && run.date < dayOf(sources.now))
  if (!last) return undefined
  const [before, now] = [new Map(Object.entries(last.corpus ?? {})), new Map(Object.entries(corpus))]
  const folders = uniq([...before.keys(), ...now.keys()])
    .sort()
    .map((name) => ({ name, before: before.get(name) ?? 0, now: now.get(name) ?? 0 }))
    .filter((folder) => folder.before !== folder.now)
  return folders.length > 0 ? { since: last.date, folders } : undefined
}
