import { readEntries } from '../../analyzers/catalog/entries.js'
import { changeFindings } from '../../analyzers/changes/pull-request.js'
import { checkDecisions } from '../../analyzers/decisions/pull-request/index.js'
import { readPast } from '../../analyzers/radar/earlier/past.js'
import { unique } from '../../model/collections.js'
import type { Finding } from '../../model/finding.js'
import { overlay } from '../../model/overlay.js'
import type { ProposedChange } from '../../model/proposed-change.js'
import { unavailable } from '../../model/reading.js'
import { ANALYZERS, type AnalyzerName, type Report } from '../../model/report.js'
import { ranSignal, unavailableSignal } from '../../model/signal.js'
import type { Sources } from '../../model/sources.js'
import { assembleReport } from '../assemble.js'
import { brokenCitations } from './citations.js'
import { editedReports, relevantLessons, touchedTargets } from './help.js'

export interface CheckOptions {
  only?: readonly AnalyzerName[]
  /** What the caller found while it set the check up. */
  found?: Finding[]
}

/** What a pull request touches or causes, and nothing else. `sources.config` must be the base's. */
export async function check(
  sources: Sources,
  change: ProposedChange,
  { only = ANALYZERS, found = [] }: CheckOptions = {},
): Promise<Report> {
  const { base, head, changes, cutOff } = change
  const changed = unique(changes.flatMap(({ path, from }) => [path, from ?? path]))
  const removed = changes.flatMap(({ kind, path, from }) => (kind === 'deleted' ? path : (from ?? [])))
  // The base as it would stand after the merge.
  const after = overlay(
    base,
    removed,
    changes.filter(({ kind }) => kind !== 'deleted').map(({ path }) => path),
    head,
  )

  const decisions = only.includes('decisions') ? await checkDecisions(sources, change, after) : undefined
  const lessons = only.includes('catalog') ? readEntries(after, sources.config).entries : []
  const findings = [
    ...found,
    ...brokenCitations(change, after, [...(decisions?.documents ?? []), ...lessons]),
    ...(sources.config.check.lessons ? relevantLessons(lessons, changed, after) : []),
    ...(only.includes('changes') ? changeFindings(change, after) : []),
    ...(only.includes('radar')
      ? touchedTargets(readPast({ ...sources, workspace: base }).memory.targets, changed)
      : []),
    ...editedReports(change),
  ]
  const signals = [
    ranSignal('pull-request', changes.length),
    ...(cutOff === undefined
      ? []
      : [unavailableSignal('remaining-files', unavailable(cutOff, 'Check out with `fetch-depth: 2`.'))]),
  ]
  return {
    ...assembleReport(sources, [...(decisions ? [decisions] : []), { findings, signals, skipped: [] }], base),
    check: { base: change.baseSha, changedFiles: changes.length, cutOff },
  }
}
