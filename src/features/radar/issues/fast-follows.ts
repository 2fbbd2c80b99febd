import { uniq } from 'es-toolkit'
import type { Evidence } from '../../../core/finding.js'
import { ranSignal, unavailableSignal, type Signal } from '../../../core/signal.js'
import { append, groupBy } from '../../../lib/collections.js'
import { dayOf, daysToMs } from '../../../lib/dates.js'
import { available, type Reading } from '../../../lib/reading.js'
import { plural } from '../../../lib/words.js'
import { gistOf } from '../commit-kind.js'
import type { Candidate, WindowCommit } from '../context.js'
import { unitName } from '../units.js'
import { issueList } from './classes.js'
import { caseEvidence, commitEvidence, isWithin, type Case, type IssueIndex } from './issue-index.js'
import { SIGNALS } from './links.js'
import { withMembers } from './seam-members.js'
import type { FastFollow } from './section.js'

/** A change of the window, and the bug reports that came after it and cite it. */
export interface Complaint {
  /** Its largest commit. */
  commit: WindowCommit
  gist: string
  paths: string[]
  merged: number
  cases: Case[]
  /** Whether an open report blames the change, and does not merely mention it. */
  isBlamed: boolean
}

const SOON_DAYS = 14
const MOST_PULL_REQUESTS = 100
const HASH = /\b[\da-f]{7,64}\b/g
const BLAME =
  /\b(?:regress\w{0,4}|broke|breaks|bisect\w{0,3}|no longer|stopped working|used to work)\b|\b(?:since|after|(?:caused|introduced|broken) (?:by|in)) (?:[a-z]{1,10} ){0,3}`?(?:#\d|https?:|[\da-f]{7})/i
// Version lines and environment dumps name the commit that was running, not one that is at fault.
const VERSION_LINE =
  /^\W{0,8}(?:[\w-]{1,20} )?(?:version|commit|revision|rev|sha|build|head)\W{0,4}[:=]|\b(?:tested|reproduce[sd]|running) (?:on|at)\b/i

/** In its title, or on the line that cites the change: a long report says "no longer" of many things. */
function blames(text: string, marks: readonly string[]): boolean {
  return text
    .split('\n')
    .some((line, index) => (index === 0 || marks.some((mark) => line.includes(mark))) && BLAME.test(line))
}

export async function complaintsAfterMerge(issueIndex: IssueIndex): Promise<Reading<Complaint[]>> {
  const { commits, window, sources } = issueIndex.context
  if (!sources.tracker.available) return sources.tracker
  if (!issueIndex.listing.available) return issueIndex.listing
  if (!commits.available) return commits
  const units = groupBy(commits.value, ({ unit }) => unit)
  const byShortHash = new Map(commits.value.map((commit) => [commit.sha.slice(0, 7), commit]))
  const citers = new Map<string, Case[]>()
  for (const report of issueIndex.cases.values()) {
    const { issue, nature } = report
    if (!issue || nature !== 'bug' || issue.notPlanned || !isWithin(window, issue.createdAt)) continue
    const { links, text } = issueIndex.cluesOf(issue)
    const hashes = text.split('\n').flatMap((line) => (VERSION_LINE.test(line) ? [] : (line.match(HASH) ?? [])))
    const byHash = hashes.flatMap((hash) => {
      const commit = byShortHash.get(hash.slice(0, 7))
      return commit?.sha.startsWith(hash) ? [commit.unit] : []
    })
    for (const unit of uniq([...links.map((link) => `#${link}`), ...byHash]))
      if (units.has(unit) && !report.fixes.some((fix) => fix.unit === unit)) append(citers, unit, report)
  }

  // The commits of a branch are older than its merge.
  const numbers = [...citers.keys()].filter((unit) => unit.startsWith('#')).map((unit) => Number(unit.slice(1)))
  const pulls = await sources.tracker.value.pullRequests(numbers.slice(-MOST_PULL_REQUESTS))
  if (!pulls.available) return pulls
  const pullOf = new Map(pulls.value.map((pull) => [`#${pull.number}`, pull]))
  const complaints = [...citers].flatMap(([unit, reports]): Complaint[] => {
    const own = units.get(unit) ?? []
    const stated = pullOf.get(unit)?.mergedAt
    const merged = stated ? Date.parse(stated) : Math.max(...own.map(({ time }) => time))
    const cases = reports.filter(({ issue }) => {
      const lag = Date.parse(issue?.createdAt ?? '') - merged
      return lag > 0 && lag <= daysToMs(SOON_DAYS)
    })
    const [commit] = [...own].sort((a, b) => b.changes.length - a.changes.length)
    const changed = uniq(own.flatMap(({ changes }) => changes.map(({ path }) => path)))
    const product = changed.filter((path) => issueIndex.isProduct(path) && sources.workspace.hasFile(path))
    if (!commit || cases.length === 0 || product.length === 0) return []
    const clues = cases.flatMap(({ issue }) => (issue ? [issueIndex.cluesOf(issue)] : []))
    const named = clues.flatMap(({ files }) => files).filter((path) => product.includes(path))
    const paths = uniq([...named, ...product]).slice(0, 5)
    const marks = [unit, unit.replace('#', '/pull/'), ...own.map(({ sha }) => sha.slice(0, 7))]
    const isBlamed = cases.some(({ issue }) => issue?.state === 'open' && blames(issueIndex.cluesOf(issue).text, marks))
    return [{ commit, gist: gistOf(pullOf.get(unit)?.title ?? commit.subject), paths, merged, cases, isBlamed }]
  })
  return available(complaints.sort((a, b) => b.cases.length - a.cases.length || b.merged - a.merged))
}

function changeEvidence({ commit, gist }: Complaint): Evidence {
  return commit.unit.startsWith('#')
    ? { kind: 'issue', number: Number(commit.unit.slice(1)), title: gist }
    : commitEvidence(commit)
}

export function fastFollowOf(complaint: Complaint): FastFollow {
  const { merged, cases } = complaint
  return { change: changeEvidence(complaint), merged: dayOf(merged), issues: cases.map(({ number }) => number) }
}

function complaintCandidate(complaint: Complaint): Candidate {
  const { commit, gist, paths, merged, cases } = complaint
  const members = cases.map(({ number }) => number)
  const change = `\`${unitName(commit.unit)}\``
  return {
    kind: 'follow-up',
    name: unitName(commit.unit).replace('#', 'pr-'),
    signal: SIGNALS.fastFollows,
    paths,
    fixes: [],
    members,
    functions: [],
    headline: `${change} was followed by ${plural(cases.length, 'bug report')}`,
    reason: `${change} merged on ${dayOf(merged)}, and ${issueList(members)} followed and ${cases.length > 1 ? 'cite' : 'cites'} it.`,
    action: `Check ${issueList(members)} against what ${change} changed in \`${paths[0] ?? ''}\`, and fix or revert it`,
    acceptance: 'a test that reproduces the report passes',
    age: 'recent',
    isReported: true,
    origin: { sha: commit.sha, unit: commit.unit, gist, outcome: 'regression' },
    score: cases.length,
    evidence: [changeEvidence(complaint), ...cases.slice(0, 10).map(caseEvidence)],
  }
}

/** Reports join the follow-up of the change that they cite. Without one, those that blame it make their own. */
export function withComplaints(found: readonly Candidate[], complaints: readonly Complaint[]): Candidate[] {
  const byUnit = new Map(complaints.map((complaint) => [complaint.commit.unit, complaint]))
  const known = new Set(found.map(({ origin }) => origin?.unit))
  const open = complaints.filter(({ commit, isBlamed }) => isBlamed && !known.has(commit.unit))
  return [
    ...found.map((candidate) => {
      const cases = byUnit.get(candidate.origin?.unit ?? '')?.cases
      return cases ? { ...withMembers(candidate, cases), isReported: true } : candidate
    }),
    ...open.map(complaintCandidate),
  ]
}

export function complaintSignal(complaints: Reading<Complaint[]>): Signal {
  if (!complaints.available) return unavailableSignal(SIGNALS.fastFollows, complaints)
  const { length } = complaints.value
  return ranSignal(SIGNALS.fastFollows, length, `${plural(length, 'change')} cited by a later bug report`)
}
