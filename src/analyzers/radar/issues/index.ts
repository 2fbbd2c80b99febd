import { unique } from '../../../model/collections.js'
import { daysToMs } from '../../../model/dates.js'
import type { TrackedUmbrella } from '../../../model/radar-memory.js'
import { valueOf } from '../../../model/reading.js'
import type { Results } from '../../../model/report.js'
import type { DefectClass, IssueEvidence } from '../../../model/sections/radar-issues.js'
import { ranSignal, unavailableSignal, type Signal } from '../../../model/signal.js'
import { plural } from '../../../model/words.js'
import type { Candidate, RadarContext, WindowCommit } from '../context.js'
import type { ProjectDocs } from '../project-docs.js'
import { classCandidate, formClasses, type IssueClass } from './classes.js'
import { falseCloses, falseCloseSignal, readClosingChanges, suspects, type ClosingChanges } from './closes.js'
import { comebackOf, unguardedRegressions } from './comebacks.js'
import { corpusDrift } from './corpus.js'
import { crossRepoReports, crossRepoSignal } from './cross-repo.js'
import { complaintsAfterMerge, fastFollowOf, withComplaints } from './fast-follows.js'
import { declaredKinship, documentedKinship } from './kinship.js'
import { readLedger, type Ledger } from './ledger.js'
import { SIGNALS } from './links.js'
import { logHits, logSignal, readLogs } from './logs.js'
import { withClasses, withTheirIssues } from './seam-members.js'
import { corroborated, hintsAmong, similarPairs } from './similarity.js'
import { umbrellaRow, unobservedRow } from './umbrella-rows.js'
import { observeUmbrellas, signatureLinks, umbrellaSignal, type Observation } from './umbrellas.js'

export interface IssueResults extends Results {
  candidates: Candidate[]
  umbrellas: TrackedUmbrella[]
  evidence: IssueEvidence
}

const REPEAT_FIX_DAYS = 14

function similaritySignal({ listing, cases }: Ledger, classes: readonly IssueClass[], hints: number): Signal {
  if (!listing.available) return unavailableSignal(SIGNALS.similarity, listing)
  const formed = classes.filter(({ links }) => links.some(({ signal }) => signal === SIGNALS.similarity)).length
  const read = `${plural(cases.size, 'issue')} read, ${plural(formed, 'class', 'classes')}, ${plural(hints, 'hint')}`
  return ranSignal(SIGNALS.similarity, formed + hints, [read, listing.value.cutOff].filter(Boolean).join('; '))
}

/** A class that has an umbrella is listed once, with the umbrella's score. */
function defectClasses(
  { context }: Ledger,
  classes: readonly IssueClass[],
  observations: readonly Observation[],
): DefectClass[] {
  const repeats = (fixes: readonly WindowCommit[]): number => {
    const recent = fixes.filter(
      ({ type, time }) => type === 'fix' && time >= context.window.end - daysToMs(REPEAT_FIX_DAYS),
    )
    return Math.max(unique(recent.map(({ unit }) => unit)).length - 1, 0)
  }
  const scored = observations.flatMap(({ issue, signature, membership, churn }): DefectClass[] => {
    if (!membership.available || !churn.available) return []
    const name = valueOf(signature)?.cluster ?? issue.title.replace(/^\s*umbrella:\s*/i, '')
    const issues = [issue.number, ...membership.value.cases.map(({ number }) => number)]
    return [{ name, repeatFixes14Days: repeats(membership.value.commits), score: churn.value.score, issues }]
  })
  const covered = new Set(scored.flatMap(({ issues }) => issues))
  const others = classes
    .map(({ name, fixes, cases }) => ({
      name,
      repeatFixes14Days: repeats(fixes),
      issues: cases.map(({ number }) => number),
    }))
    .filter(({ issues }) => !issues.every((number) => covered.has(number)))
  return [...scored, ...others]
}

/** A row whose issue is gone, or no longer an umbrella, is dropped; one that could not be looked at is carried. */
function carriedRows({ context, listing, umbrellas }: Ledger, observations: readonly Observation[]): TrackedUmbrella[] {
  const isWhole = listing.available && listing.value.cutOff === undefined
  const isUnseen = (number: number): boolean =>
    umbrellas.some((issue) => issue.number === number) ||
    (!isWhole && !valueOf(listing)?.items.some((issue) => issue.number === number))
  return context.previous.umbrellas
    .filter(({ number }) => !observations.some(({ issue }) => issue.number === number) && isUnseen(number))
    .map(unobservedRow)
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

  const classed = new Set(classes.flatMap(({ cases }) => cases))
  const inSeams = fromGit.flatMap(({ members }) => members.flatMap((number) => ledger.cases.get(number) ?? []))
  const looked = suspects(ledger, [...classed, ...inSeams])
  const closingChanges = await readClosingChanges(ledger, looked)
  const changes: ClosingChanges = valueOf(closingChanges) ?? new Map<never, never>()
  const closes = falseCloses(ledger, looked, changes)
  const alone = looked.filter((one) => !classed.has(one)).map((one) => ({ name: one.title, cases: [one] }))
  const returned = new Map([...classes, ...alone].map((group) => [group, comebackOf(ledger, group, changes)]))
  const comebacks = [...returned.values()].filter((comeback) => comeback !== undefined)

  const sought = unique([
    ...sources.config.radar.logs.errors,
    ...observations.flatMap(({ signature }) => valueOf(signature)?.errors ?? []),
    ...classes.flatMap(({ errors }) => errors),
  ])
  const hits = logHits(valueOf(logs.recent) ?? [], sought, window.start, window.end)
  const docsOnly = new Set(closes.filter(({ kind }) => kind === 'docs-only').map(({ issue }) => issue))
  const afterMerge = new Set(followed.flatMap(({ cases }) => cases))
  const asCandidates = classes.map((group) =>
    classCandidate(ledger, group, {
      closedWithoutCode: group.cases.map(({ number }) => number).filter((number) => docsOnly.has(number)),
      comeback: returned.get(group),
      followsMerge: group.cases.some((member) => afterMerge.has(member)),
      logs: hits.filter(({ text }) =>
        group.cases.some(({ issue }) => issue && ledger.cluesOf(issue).text.includes(text)),
      ),
    }),
  )
  const candidates = withClasses(fromGit, asCandidates)
  const rows = observations.map((observation) => umbrellaRow(context, observation, candidates))
  const drift = corpusDrift(context, docs.corpus)

  return {
    findings: unguardedRegressions(comebacks),
    signals: [
      kinship.signal,
      similaritySignal(ledger, classes, hints.length),
      falseCloseSignal(ledger, looked, closingChanges, closes.length),
      crossRepoSignal(ledger, docs.docs, classes),
      logSignal(logs, sought.length, hits),
      complaints.available
        ? ranSignal(
            SIGNALS.fastFollows,
            followed.length,
            `${plural(followed.length, 'change')} cited by a later bug report`,
          )
        : unavailableSignal(SIGNALS.fastFollows, complaints),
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
      falseCloses: closes,
      comebacks,
      fastFollows: followed.map(fastFollowOf),
      logs: hits,
      umbrellas: rows.map(({ score }) => score),
    },
  }
}
