import type { Finding } from '../core/finding.js'
import type { ProposedChange } from '../core/proposed-change.js'
import type { Results } from '../core/report.js'
import { ranSignal, unavailableSignal, type Signal } from '../core/signal.js'
import { FEATURE_NAMES, FEATURES, type FeatureName, type Report, type Sources } from '../features/index.js'
import { unavailable } from '../lib/reading.js'
import { assembleReport } from './assemble.js'
import { withAttentionInPull } from './attention.js'
import { editedReports } from './edited-reports.js'
import { mergedTree } from './merged-tree.js'
import { withOwners } from './owners.js'
import { safeFixes } from './safe-fixes.js'
import { unlistedPlaces } from './unread.js'

export interface CheckOptions {
  only?: readonly FeatureName[]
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
  { only = FEATURE_NAMES, found = [] }: CheckOptions = {},
): Promise<Report> {
  const { base, changes, cutOff } = change
  // Git walks the folders meanwhile. `unlistedPlaces` meets any failure.
  sources.workspace.untracked().catch(() => undefined)
  const after = await mergedTree(change)
  const results: Partial<Results>[] = []
  const features = FEATURES.filter(({ name }) => only.includes(name))
  for (const feature of features) if (feature.check) results.push(await (await feature.check())(sources, change, after))
  results.push({ skipped: await unlistedPlaces(sources, features) })
  results.push({ findings: [...found, ...editedReports(changes)], signals: signalsOf(change) })
  const report = await withOwners(assembleReport(sources, results, base), base)
  const findings = await withAttentionInPull(report.findings, change, sources.config)
  const fixes = await safeFixes(findings, change, sources.workspace)
  return {
    ...report,
    findings,
    check: { base: change.baseSha, changedFiles: changes.length, cutOff, isStaged: change.isStaged, ...fixes },
  }
}
