import { brokenCitations } from '../../../citations/broken-by-change.js'
import type { Finding } from '../../../core/finding.js'
import type { ProposedChange } from '../../../core/proposed-change.js'
import type { Results } from '../../../core/report.js'
import { unavailableSignal } from '../../../core/signal.js'
import type { FileTree } from '../../../core/workspace.js'
import type { Sources } from '../config.js'
import { withShortCommands } from '../findings/for-review.js'
import { overlongRecords, unclearRecords } from '../findings/records.js'
import { supersessionFindings } from '../findings/supersession.js'
import { ISSUE_SIGNAL } from '../findings/triggers.js'
import { documentsInForce, forgeBranchOf } from '../read.js'
import { gateFindings } from './gate.js'
import { governingDecisions } from './governs.js'
import { guardianFindings } from './guardian.js'
import { lostIds, takenIds } from './ids.js'
import { recordChanges } from './record-changes.js'
import { versionsOf, type Side, type Versions } from './versions.js'

function problemsOf({ records, graph, tree }: Side): Finding[] {
  return [...supersessionFindings(records, graph, tree), ...overlongRecords(records), ...unclearRecords(records)]
}

/** Problems that the pull request causes, and the serious ones of the records that it edits. */
function recordProblems({ before, after, changed }: Versions): Finding[] {
  if (![...before.records, ...after.records].some(({ path }) => changed.has(path))) return []
  const old = new Map(problemsOf(before).map(({ id, fingerprint }) => [id, fingerprint]))
  const isCaused = ({ id, fingerprint }: Finding): boolean => old.get(id) !== fingerprint
  const isTouched = ({ path = '', severity }: Finding): boolean => changed.has(path) && severity !== 'notice'
  // That a proposal would supersede a record is said where the proposal is named.
  const isRepeat = ({ rule, severity }: Finding): boolean => rule === 'supersede-unaccepted' && severity === 'notice'
  return problemsOf(after).filter((problem) => (isCaused(problem) || isTouched(problem)) && !isRepeat(problem))
}

export async function checkDecisions(sources: Sources, change: ProposedChange, tree: FileTree): Promise<Results> {
  const versions = versionsOf(sources, change, tree, await forgeBranchOf(sources))
  const { before, after, changed } = versions
  const governing = await governingDecisions(versions)
  const gate = await gateFindings(governing, versions)
  const guardian = await guardianFindings(versions)
  const findings = [
    ...withShortCommands(gate, after.records),
    ...governing.findings,
    ...guardian.findings,
    ...lostIds(versions),
    ...takenIds(versions),
    ...(await recordChanges(versions)),
    ...recordProblems(versions),
    ...(await brokenCitations(change, tree, documentsInForce(after.records), sources.repository)),
  ]
  const [failure] = [...after.tester.failedLookups, ...before.tester.failedLookups]
  return {
    findings,
    signals: failure ? [unavailableSignal(ISSUE_SIGNAL, failure)] : [],
    skipped: [...after.skipped.filter(({ path }) => changed.has(path)), ...governing.skipped, ...guardian.skipped],
  }
}
