import { unique } from '../../../model/collections.js'
import type { TrackedUmbrella } from '../../../model/radar-memory.js'
import { valueOf } from '../../../model/reading.js'
import type { Results } from '../../../model/report.js'
import type { IssueEvidence } from '../../../model/sections/radar-issues.js'
import type { Candidate, RadarContext } from '../context.js'
import type { ProjectDocs } from '../project-docs.js'
import { identify, ranked } from '../targets/identity.js'
import { classCandidate, formClasses } from './classes.js'
import { readRelapses, unguardedRegressions } from './comebacks.js'
import { corpusDrift } from './corpus.js'
import { crossRepoReports, crossRepoSignal } from './cross-repo.js'
import { complaintsAfterMerge, complaintSignal, fastFollowOf, withComplaints } from './fast-follows.js'
import { declaredKinship, documentedKinship } from './kinship.js'
import { readLedger } from './ledger.js'
import { logHits, logSignal, readLogs } from './logs.js'
import { defectClasses } from './repeat-fixes.js'
import { withClasses, withTheirIssues } from './seam-members.js'
import { corroborated, hintsAmong, similaritySignal, similarPairs } from './similarity.js'
import { carriedRows, umbrellaRow } from './umbrella-rows.js'
import { observeUmbrellas, signatureLinks, umbrellaSignal } from './umbrellas.js'

export interface IssueResults extends Results {
  candidates: Candidate[]
  umbrellas: TrackedUmbrella[]
  evidence: IssueEvidence
}

/** Everything that issues, project documents and logs say. `found` comes back with members, beside the new candidates. */
export async function issueSignals(
  context: RadarContext,
  docs: ProjectDocs,
  found: Candidate[],
): Promise<IssueResults> {
  const { sources, window } = context
  const ledger = await readLedger(context, docs.docs)
  const logs = readLogs(sources)
  const observations = await observeUmbrellas(ledger, logs)
  const kinship = documentedKinship(ledger, docs.docs)
  const pairs = similarPairs(ledger)
  const classes = formClasses(ledger, [
    ...kinship.links,
    ...declaredKinship(ledger),
    ...corroborated(ledger, pairs),
    ...crossRepoReports(ledger, pairs),
    ...signatureLinks(observations),
  ])
  const hints = ledger.listing.available ? hintsAmong(pairs, classes) : []
  const complaints = await complaintsAfterMerge(ledger)
  const followed = valueOf(complaints) ?? []
  const fromGit = withComplaints(withTheirIssues(ledger, found), followed)

  const relapses = await readRelapses(ledger, classes, fromGit)
  const sought = unique([
    ...sources.config.radar.logs.errors,
    ...observations.flatMap(({ signature }) => valueOf(signature)?.errors ?? []),
    ...classes.flatMap(({ errors }) => errors),
  ])
  const hits = logHits(valueOf(logs.recent) ?? [], sought, window.start, window.end)
  const docsOnly = new Set(relapses.falseCloses.filter(({ kind }) => kind === 'docs-only').map(({ issue }) => issue))
  const afterMerge = new Set(followed.flatMap(({ cases }) => cases))
  const asCandidates = classes.map((group) =>
    classCandidate(ledger, group, {
      closedWithoutCode: group.cases.map(({ number }) => number).filter((number) => docsOnly.has(number)),
      comeback: relapses.comebacks.get(group),
      followsMerge: group.cases.some((member) => afterMerge.has(member)),
      logs: hits.filter(({ text }) =>
        group.cases.some(({ issue }) => issue && ledger.cluesOf(issue).text.includes(text)),
      ),
    }),
  )
  const candidates = withClasses(fromGit, asCandidates)
  const targets = identify(ranked(candidates), context.previous.targets, sources.workspace)
  const rows = observations.map((observation) => umbrellaRow(context, observation, targets))
  const comebacks = [...relapses.comebacks.values()]
  const drift = corpusDrift(context, docs.corpus)

  return {
    findings: unguardedRegressions(comebacks),
    signals: [
      kinship.signal,
      similaritySignal(ledger, classes, hints.length),
      relapses.signal,
      crossRepoSignal(ledger, docs.docs, classes),
      logSignal(logs, sought.length, hits),
      complaintSignal(complaints),
      umbrellaSignal(ledger, observations),
    ],
    skipped: logs.skipped,
    candidates,
    umbrellas: [...rows.map(({ tracked }) => tracked), ...carriedRows(ledger, observations)].sort(
      (a, b) => a.number - b.number,
    ),
    evidence: {
      corpus: docs.corpus,
      ...(drift ? { corpusDrift: drift } : {}),
      ...(ledger.listing.available && context.commits.available
        ? { classes: defectClasses(ledger, classes, observations) }
        : {}),
      hints,
      falseCloses: relapses.falseCloses,
      comebacks,
      fastFollows: followed.map(fastFollowOf),
      logs: hits,
      umbrellas: rows.map(({ score }) => score),
    },
  }
}
