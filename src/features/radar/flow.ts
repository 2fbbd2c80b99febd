import { groupBy } from '../../lib/collections.js'
import { dayOf, daysToMs } from '../../lib/dates.js'
import { isProductPath, pathKind } from '../../lib/path-kind.js'
import { clipped } from '../../lib/words.js'
import { gistOf, isCosmetic, malformedPrefix, prefixBucket, type CommitType } from './commit-kind.js'
import type { Config } from './config.js'
import type { Window, WindowCommit } from './context.js'
import { standingReverts } from './fixes/reverts.js'
import type { ProjectDoc } from './project-docs.js'
import { BUCKETS, type Bucket, type Flow, type FlowEvidence, type Wins } from './section.js'
import type { TrunkLog } from './trunk-log.js'

const FEATURES_NAMED = 3
const LONGEST_SUBJECT = 1000
const MOST_WEEKS = 26
const BUCKET_OF_TYPE: Partial<Record<CommitType, Bucket>> = { harness: 'harness', feat: 'grow' }

export function tally(buckets: readonly Bucket[]): Flow {
  const counts = BUCKETS.map((name) => [name, buckets.filter((bucket) => bucket === name).length])
  return { commits: buckets.length, buckets: Object.fromEntries(counts) as Flow['buckets'] }
}

/** The document of the first issue that a subject names and that has one. */
function governingDocs(docs: readonly ProjectDoc[]): (subject: string) => ProjectDoc | undefined {
  const byIssue = new Map<number, ProjectDoc>()
  for (const doc of docs) for (const issue of doc.issues) if (!byIssue.get(issue)?.rgt) byIssue.set(issue, doc)
  return (subject) =>
    Array.from(subject.matchAll(/(?:\bGH-|(?<!\w)#)(\d{1,9})\b/gi), ([, issue]) => byIssue.get(Number(issue))).find(
      Boolean,
    )
}

/** Transform is only ever declared. */
function bucketOf(inferred: Bucket | undefined, doc: ProjectDoc | undefined): Bucket {
  if (inferred === 'harness') return inferred
  return doc?.rgt ?? inferred ?? (doc?.docType === 'bugfix' ? 'run' : 'unclassified')
}

function inferredBucket({ type }: WindowCommit): Bucket | undefined {
  return type === 'unclassified' ? undefined : (BUCKET_OF_TYPE[type] ?? 'run')
}

function malformedFamilies(unclassified: readonly WindowCommit[]): FlowEvidence['malformed'] {
  return [...groupBy(unclassified, ({ writtenSubject }) => malformedPrefix(writtenSubject))].flatMap(
    ([family, commits]) =>
      family && commits.length > 1
        ? [{ family, count: commits.length, example: clipped(commits[0]?.subject ?? '') }]
        : [],
  )
}

function isCiWork({ subject, changes }: WindowCommit): boolean {
  const touchesCi = changes.some(({ path }) => pathKind(path) === 'ci')
  return touchesCi && (/\bCI\b/.test(subject) || !changes.some(({ path }) => isProductPath(path)))
}

/** Features are named by how much of the product they touch, which is the only measure of size at hand. */
function winsOf(commits: readonly WindowCommit[], reverted: ReadonlySet<string>): Wins {
  const unitsOf = (type: CommitType): WindowCommit[][] => {
    const typed = commits.filter(
      (commit) =>
        commit.type === type && !isCosmetic(commit.subject) && !isCiWork(commit) && !reverted.has(commit.unit),
    )
    return [...groupBy(typed, ({ unit }) => unit).values()]
  }
  const reach = ({ changes }: WindowCommit): number => changes.filter(({ path }) => isProductPath(path)).length
  const features = unitsOf('feat')
    .flatMap((unit) => unit.sort((a, b) => reach(b) - reach(a)).slice(0, 1))
    .sort((a, b) => reach(b) - reach(a))
  return {
    features: features.length,
    fixes: unitsOf('fix').length,
    speedUps: unitsOf('perf').length,
    named: features.slice(0, FEATURES_NAMED).map(({ sha, unit, subject }) => ({ sha, unit, gist: gistOf(subject) })),
  }
}

function byWeek(
  commits: readonly WindowCommit[],
  { end, days }: Window,
  bucket: (commit: WindowCommit) => Bucket,
): FlowEvidence['weeks'] {
  const week = daysToMs(7)
  const length = Math.min(Math.floor((2 * days) / 7), MOST_WEEKS)
  return Array.from({ length }, (_, index) => {
    const start = end - (length - index) * week
    const within = commits.filter(({ time }) => time >= start && time < start + week)
    return { start: dayOf(start), ...tally(within.map(bucket)) }
  })
}

/** Lens 1: where the window's commits went. */
export function readFlow(
  log: TrunkLog,
  docs: readonly ProjectDoc[],
  { prefixes }: Config['radar'],
  window: Window,
): { flow: Flow; mix: FlowEvidence } {
  const docOf = governingDocs(docs)
  const mechanical = ({ writtenSubject: subject }: WindowCommit): Bucket =>
    bucketOf(prefixBucket(subject, prefixes), docOf(subject))
  const adjusted = (commit: WindowCommit): Bucket => bucketOf(inferredBucket(commit), docOf(commit.subject))
  const byPeople = (commits: readonly WindowCommit[]): WindowCommit[] => commits.filter(({ isBot }) => !isBot)
  const people = byPeople(log.current)
  const unclassified = log.current.filter((commit) => mechanical(commit) === 'unclassified')
  return {
    flow: tally(log.current.map(mechanical)),
    mix: {
      adjusted: tally(people.map(adjusted)),
      weeks: byWeek([...byPeople(log.prior), ...people], window, adjusted),
      bots: log.current.length - people.length,
      ownReports: log.ownReports,
      prior: log.isYoung
        ? undefined
        : { mechanical: tally(log.prior.map(mechanical)), adjusted: tally(byPeople(log.prior).map(adjusted)) },
      usesPrefixes: byPeople(unclassified).length * 2 <= people.length,
      rgtDocs: docs.filter(({ rgt }) => rgt !== undefined).length,
      unclassified: unclassified.map(({ sha, writtenSubject: subject }) => ({
        sha,
        subject: subject.slice(0, LONGEST_SUBJECT),
      })),
      malformed: malformedFamilies(unclassified),
      wins: winsOf(people, new Set(standingReverts(log).map(({ origin }) => log.unitOf(origin.sha)))),
    },
  }
}
