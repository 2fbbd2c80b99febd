import { readEntries } from '../../analyzers/catalog/entries.js'
import { changeFindings } from '../../analyzers/changes/pull-request.js'
import { checkDecisions } from '../../analyzers/decisions/pull-request/index.js'
import { readPast } from '../../analyzers/radar/earlier/past.js'
import type { Finding } from '../../model/finding.js'
import { changedPaths, type ProposedChange } from '../../model/proposed-change.js'
import { unavailable } from '../../model/reading.js'
import { ANALYZERS, type AnalyzerName, type Report } from '../../model/report.js'
import { ranSignal, unavailableSignal, type Signal } from '../../model/signal.js'
import type { Sources } from '../../model/sources.js'
import { assembleReport } from '../assemble.js'
import { brokenCitations } from './citations.js'
import { relevantLessons } from './lessons.js'
import { mergedTree } from './merged.js'
import { editedReports, touchedTargets } from './radar.js'

export interface CheckOptions {
  only?: readonly AnalyzerName[]
  /** What the caller found while it set the check up. */
  found?: Finding[]
}

function signalsOf({ changes, cutOff }: ProposedChange): Signal[] {
  const ran = ranSignal('pull-request', changes.length)
  if (cutOff === undefined) return [ran]
  return [ran, unavailableSignal('remaining-files', unavailable(cutOff, 'Check out with `fetch-depth: 2`.'))]
}

/** What a pull request touches or causes, and nothing else. `sources.config` must be the base's. */
export async function check(
  sources: Sources,
  change: ProposedChange,
  { only = ANALYZERS, found = [] }: CheckOptions = {},
): Promise<Report> {
  const { base, changes, cutOff } = change
  const changed = changedPaths(change)
  const after = await mergedTree(change)

  const decisions = only.includes('decisions') ? await checkDecisions(sources, change, after) : undefined
  const lessons = only.includes('catalog') ? readEntries(after, sources.config).entries : []
  const broken = await brokenCitations(change, after, [...(decisions?.documents ?? []), ...lessons])
  // The author has read a lesson that they edit, and is sent to one whose citation they break.
  const known = new Set([...changed, ...broken.map(({ path }) => path)])
  const unread = sources.config.check.lessons ? lessons.filter(({ path }) => !known.has(path)) : []
  const targets = only.includes('radar') ? readPast({ ...sources, workspace: base }).memory.targets : []

  const findings = [
    ...found,
    ...broken,
    ...relevantLessons(unread, [...changed], after),
    ...(only.includes('changes') ? changeFindings(change, after) : []),
    ...touchedTargets(targets, changed),
    ...editedReports(changes),
  ]
  const results = [...(decisions ? [decisions] : []), { findings, signals: signalsOf(change), skipped: [] }]
  return {
    ...assembleReport(sources, results, base),
    check: { base: change.baseSha, changedFiles: changes.length, cutOff },
  }
}
