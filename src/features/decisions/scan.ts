import type { KnowledgeDocument } from '../../core/document.js'
import type { Finding } from '../../core/finding.js'
import { joinResults, type Analysis } from '../../core/report.js'
import { ranSignal, unavailableSignal, type Signal } from '../../core/signal.js'
import { unavailable, type Unavailable } from '../../lib/reading.js'
import { plural } from '../../lib/words.js'
import { readArtifacts } from './artifacts.js'
import type { Sources } from './config.js'
import { deferredItems, deferringDocuments } from './deferred.js'
import { decisionDrift } from './drift.js'
import { examine } from './examine.js'
import { classifyDelta, supersedingDocuments } from './findings/delta-specs.js'
import { duplicateIds } from './findings/duplicates.js'
import { withBriefings } from './findings/for-review.js'
import { withoutEchoes } from './findings/mirrors.js'
import { stalledProposals } from './findings/proposals.js'
import { indexFindings } from './indexes/findings.js'
import { overlongRecords, staleRecords, unclearRecords } from './findings/records.js'
import { retiredCitations, retirementCandidates } from './findings/retirement.js'
import { supersessionFindings } from './findings/supersession.js'
import { HISTORY_SIGNAL, ISSUE_SIGNAL } from './findings/triggers.js'
import { supersedeGraph } from './graph.js'
import { auditGuardianFiles } from './guardian/problems.js'
import { upstreamIssues } from './issue-scripts.js'
import { documentsInForce, forgeBranchOf, hasForgeBranches, readDecisions } from './read.js'
import { WHERE_WE_LOOK } from './reading/discover.js'
import { unreadRecords } from './reading/unread.js'
import type { DecisionsSection, DeltaSpec, TriggerSummary } from './section.js'
import { triggerTester, type Tester } from './triggers/evaluate.js'

export interface DecisionsAnalysis extends Analysis<DecisionsSection> {
  /** The records in force. */
  documents: KnowledgeDocument[]
}

/** Records that were not read never count as none. */
function recordSignals(count: number, unread: Unavailable | undefined): Signal[] {
  if (count === 0 && unread) return [unavailableSignal('decisions', unread)]
  const reason =
    count > 0 ? `${plural(count, 'record')} read` : `No decision records were found. We looked in ${WHERE_WE_LOOK}`
  return [ranSignal('decisions', count, reason), ...(unread ? [unavailableSignal('other-decisions', unread)] : [])]
}

function issueSignal({ failedLookups: [failure] }: Tester, triggers: readonly Pick<TriggerSummary, 'kind'>[]): Signal {
  return failure
    ? unavailableSignal(ISSUE_SIGNAL, failure)
    : ranSignal(ISSUE_SIGNAL, triggers.filter(({ kind }) => kind === 'issue').length)
}

function historySignal({ missedHistory: [missed] }: Tester, findings: readonly Finding[]): Signal {
  return missed
    ? unavailableSignal(HISTORY_SIGNAL, missed)
    : ranSignal(HISTORY_SIGNAL, findings.filter(({ signal }) => signal === HISTORY_SIGNAL).length)
}

/** `.forge` keeps a root for each branch, so a wrong idea of the branch reads the wrong records. */
async function forgeSignals({ workspace, tracker }: Sources, branch: string | undefined): Promise<Signal[]> {
  if (!hasForgeBranches(workspace)) return []
  const name = 'forge-branch-records'
  if (branch === undefined) {
    return [
      unavailableSignal(
        name,
        unavailable('HEAD is detached, so only `.forge/adr` was read', 'Set `decisions.forgeBranch`.'),
      ),
    ]
  }
  const settings = workspace.read('.forge/config.json')
  const configured = (settings.available && /"defaultBranch"\s*:\s*"([^"]+)"/.exec(settings.value)?.[1]) || 'main'
  const actual = tracker.available ? await tracker.value.defaultBranch() : tracker
  if (!actual.available || actual.value === configured) return [ranSignal(name, 1, `for the branch ${branch}`)]
  const reason = `\`.forge\` takes ${configured} as the default branch, and GitHub ${actual.value}`
  return [unavailableSignal(name, unavailable(reason, 'Set `defaultBranch` in `.forge/config.json`.'))]
}

export async function analyzeDecisions(sources: Sources): Promise<DecisionsAnalysis> {
  const { workspace, config } = sources
  const branch = await forgeBranchOf(sources)
  const { records, skipped, seen } = readDecisions(workspace, config, branch)
  const unread = unreadRecords(workspace, config, records, seen)
  const graph = supersedeGraph(records)
  const citations = retiredCitations(records, graph, sources)
  const tester = triggerTester(sources, workspace)
  const examined = []
  for (const record of records) examined.push(await examine(record, graph, tester, sources))

  const forgeplan = readArtifacts(workspace, config)
  const { findings: deferredFindings, ...deferred } = await deferredItems(
    deferringDocuments(forgeplan.artifacts, records, config),
    tester,
    sources,
  )
  const deltas: { delta: DeltaSpec; findings: Finding[] }[] = []
  for (const superseding of supersedingDocuments(forgeplan.artifacts, graph, config))
    deltas.push(await classifyDelta(superseding, tester, config))
  const scripts = await upstreamIssues(tester, sources)
  const guardian = auditGuardianFiles(sources)
  const proposals = await stalledProposals(records, sources)
  const due = await withBriefings(
    [...examined.flatMap(({ findings }) => findings), ...staleRecords(records)],
    records,
    tester,
    sources,
  )
  const cited = await citations
  const summaries = examined.map(({ summary }) => summary)

  return {
    section: { records: summaries, deferred, upstream: scripts.upstream, deltaSpecs: deltas.map(({ delta }) => delta) },
    documents: documentsInForce(records),
    findings: [
      ...due,
      ...[...deltas, scripts, guardian, proposals].flatMap(({ findings }) => findings),
      ...deferredFindings,
      ...supersessionFindings(records, graph, workspace),
      ...duplicateIds(records, workspace),
      ...[overlongRecords, unclearRecords].flatMap((rule) => rule(records)),
      ...indexFindings(records, workspace),
      ...retirementCandidates(records, graph, sources),
      ...cited,
    ],
    signals: [
      ...recordSignals(records.length, await unread),
      issueSignal(tester, [...summaries.flatMap(({ triggers }) => triggers), ...deferred.items]),
      historySignal(tester, [...examined.flatMap(({ findings }) => findings), ...deferredFindings]),
      scripts.signal,
      ranSignal('decision-citations', cited.length),
      ...guardian.signals,
      ...proposals.signals,
      ...(await forgeSignals(sources, branch)),
    ],
    skipped: [...skipped, ...examined.flatMap((one) => one.skipped), ...forgeplan.skipped, ...guardian.skipped],
  }
}

export async function scanDecisions(sources: Sources): Promise<DecisionsAnalysis> {
  const analysis = await analyzeDecisions(sources)
  const drift = await decisionDrift(sources, analysis.documents)
  const results = joinResults([analysis, drift])
  const paths = analysis.section.records.map(({ path }) => path)
  return { ...analysis, ...results, findings: withoutEchoes(results.findings, paths) }
}
