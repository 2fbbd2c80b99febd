import { uniq } from 'es-toolkit'
import type { Results } from '../../../core/report.js'
import { valueOf } from '../../../lib/reading.js'
import type { Candidate, RadarContext } from '../context.js'
import type { TrackedUmbrella } from '../memory.js'
import type { ProjectDocs } from '../project-docs.js'
import { identify, ranked } from '../targets/identity.js'
import { classCandidate, formClasses } from './classes.js'
import { readRelapses, unguardedRegressions } from './comebacks.js'
import { corpusDrift } from './corpus.js'
import { crossRepoReports, crossRepoSignal } from './cross-repo.js'
import { complaintsAfterMerge, complaintSignal, fastFollowOf, withComplaints } from './fast-follows.js'
import { readIssueIndex } from './issue-index.js'
import { declaredKinship, documentedKinship } from './kinship.js'
import { logHits, logSignal, readLogs } from './logs.js'
import { defectClasses } from './repeat-fixes.js'
import { withClasses, withTheirIssues } from './seam-members.js'
import type { IssueEvidence } from './section.js'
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
  const issueIndex = await readIssueIndex(context, docs.docs)
  const logs = readLogs(sources)
  const observations = await observeUmbrellas(issueIndex, logs)
  const kinship = documentedKinship(issueIndex, docs.docs)
  const pairs = similarPairs(issueIndex)
  const classes = formClasses(issueIndex, [
    ...kinship.links,
    ...declaredKinship(issueIndex),
    ...corroborated(issueIndex, pairs),
    ...crossRepoReports(issueIndex, pairs),
    ...signatureLinks(observations),
  ])
  const hints = issueIndex.listing.available ? hintsAmong(pairs, classes) : []
  const complaints = await complaintsAfterMerge(issueIndex)
  const followed = valueOf(complaints) ?? []
  const fromGit = withComplaints(withTheirIssues(issueIndex, found), followed)

  const relapses = await readRelapses(issueIndex, classes, fromGit)
  const sought = uniq([
    ...sources.config.radar.logs.errors,
    ...observations.flatMap(({ signature }) => valueOf(signature)?.errors ?? []),
    ...classes.flatMap(({ errors }) => errors),
  ])
  const hits = logHits(valueOf(logs.recent) ?? [], sought, window.start, window.end)
  const docsOnly = new Set(relapses.falseCloses.filter(({ kind }) => kind === 'docs-only').map(({ issue }) => issue))
  const afterMerge = new Set(followed.flatMap(({ cases }) => cases))
  const asCandidates = classes.map((group) =>
    classCandidate(issueIndex, group, {
      closedWithoutCode: group.cases.map(({ number }) => number).filter((number) => docsOnly.has(number)),
      comeback: relapses.comebacks.get(group),
      followsMerge: group.cases.some((member) => afterMerge.has(member)),
      logs: hits.filter(({ text }) =>
        group.cases.some(({ issue }) => issue && issueIndex.cluesOf(issue).text.includes(text)),
      ),
    }),
  )
  const candidates = withClasses(fromGit, asCandidates)
  const targets = identify(
    ranked(candidates),
    [...context.previous.targets, ...(context.previous.lapsed ?? [])],
    sources.workspace,
  )
  const rows = observations.map((observation) => umbrellaRow(context, observation, targets))
  const comebacks = [...relapses.comebacks.values()]
  const drift = corpusDrift(context, docs.corpus)

  return {
    findings: unguardedRegressions(comebacks),
    signals: [
      kinship.signal,
      similaritySignal(issueIndex, classes, hints.length),
      relapses.signal,
      crossRepoSignal(issueIndex, docs.docs, classes),
      logSignal(logs, sought.length, hits),
      complaintSignal(complaints),
      umbrellaSignal(issueIndex, observations),
    ],
    skipped: logs.skipped,
    candidates,
    umbrellas: [...rows.map(({ tracked }) => tracked), ...carriedRows(issueIndex, observations)].sort(
      (a, b) => a.number - b.number,
    ),
    evidence: {
      corpus: docs.corpus,
      ...(drift ? { corpusDrift: drift } : {}),
      ...(issueIndex.listing.available && context.commits.available
        ? { classes: defectClasses(issueIndex, classes, observations) }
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
