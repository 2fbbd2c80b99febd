import { sumBy, uniq, uniqBy } from 'es-toolkit'
import type { Evidence } from '../../../core/finding.js'
import type { Issue, IssueComment, IssueRef, IssueState, Listing, Tracker } from '../../../core/tracker.js'
import { dayOf, daysBetween } from '../../../lib/dates.js'
import { available, unavailable, type Reading } from '../../../lib/reading.js'
import type { WindowCommit } from '../context.js'
import type { Cutoff } from './cutoff.js'
import { caseEvidence, commitEvidence, type Case, type IssueIndex } from './issue-index.js'
import { numbersIn } from './references.js'
import type { ChurnCounts } from './section.js'
import type { Signature } from './signature.js'

/** An umbrella's class, as the issues and commits that belong to it. */
export interface Membership {
  /** The first instant that counts: the window's start, or just after the cutoff. */
  from: number
  cases: Case[]
  /** Those after the cutoff. */
  commits: WindowCommit[]
  /** Listed members that the bulk read does not hold. */
  unlisted: IssueRef[]
}

export interface Churn extends ChurnCounts {
  score: number
  /** Those with an event in the interval. */
  members: Evidence[]
}

/** From this score on, a class is alive. */
export const ACTIVE_SCORE = 5

/** An event at the same millisecond as the merge is the merge. */
function startOf({ context }: IssueIndex, cutoff: Cutoff | undefined): number {
  return Math.max(context.window.start, cutoff ? cutoff.time + 1 : 0)
}

/** A listed issue or commit belongs; any other needs two of a path, an error and a link. */
export function membersOf(
  issueIndex: IssueIndex,
  tracker: Tracker,
  umbrella: number,
  signature: Signature,
  cutoff: Cutoff | undefined,
): Membership {
  const from = startOf(issueIndex, cutoff)
  const anchors = new Set([umbrella, ...signature.issues])
  const isOnPath = (path: string): boolean =>
    signature.paths.some((own) => (own.endsWith('/') ? path.startsWith(own) : path === own))
  const matches = (paths: readonly string[], text: string, isLinked: boolean): boolean =>
    Number(paths.some(isOnPath)) + Number(signature.errors.some((error) => text.includes(error))) + Number(isLinked) > 1

  const cases = [...issueIndex.cases.values()].filter(({ number, issue }) => {
    if (!issue || anchors.has(number)) return issue !== undefined
    if (issue.state === 'closed' && Date.parse(issue.updatedAt) < from) return false
    const { paths, text, links } = issueIndex.cluesOf(issue)
    return matches(
      paths,
      text,
      links.some((link) => anchors.has(link)),
    )
  })
  const linked = new Set(cases.flatMap(({ fixes }) => fixes))
  const inWindow = issueIndex.context.commits.available ? issueIndex.context.commits.value : []
  const commits = inWindow.filter((commit) => {
    const { sha, unit, time, subject, body, changes } = commit
    // Git may date the fix a second after GitHub does.
    if (time < from || commit.isBot || sha === cutoff?.commit || unit === `#${cutoff?.pullRequest ?? ''}`) return false
    if (signature.commits.some((listed) => sha.startsWith(listed)) || signature.issues.some((n) => unit === `#${n}`))
      return true
    const text = `${subject}\n${body}`
    const isLinked = linked.has(commit) || numbersIn(text, issueIndex.repository).some((link) => anchors.has(link))
    return matches(
      changes.map(({ path }) => path),
      text,
      isLinked,
    )
  })

  const isCut = issueIndex.listing.available && issueIndex.listing.value.cutOff !== undefined
  const beyondCut = isCut ? signature.issues.filter((number) => !issueIndex.cases.get(number)?.issue) : []
  const unlisted = [...signature.elsewhere, ...beyondCut.map((number) => ({ ...tracker.repository, number }))]
  return { from, cases, commits, unlisted }
}

export function commented({ cases }: Pick<Membership, 'cases'>): number[] {
  return cases.flatMap(({ issue }) => (issue?.commentCount ? [issue.number] : []))
}

function scoreOf({ reopens, repeatFixes, reverts, size, comments, openDays }: ChurnCounts): number {
  return 3 * reopens + 3 * repeatFixes + 4 * reverts + size + Math.floor(comments / 5) + Math.floor(openDays / 7)
}

export function countChurn(
  { context }: IssueIndex,
  { from, cases, commits }: Membership,
  comments: ReadonlyMap<number, Listing<IssueComment>>,
  unlisted: readonly IssueState[],
): Reading<Churn> {
  const { end } = context.window
  const counts = (time: string): boolean => Date.parse(time) >= from && Date.parse(time) <= end
  const issues = cases.flatMap(({ issue }) => issue ?? [])
  const commentsOn = ({ number }: Issue): number =>
    comments.get(number)?.items.filter(({ author, createdAt }) => !author.isBot && counts(createdAt)).length ?? 0
  const isUnread = (number: number): boolean => {
    const listing = comments.get(number)
    // A list that was cut is whole enough when it reaches back past the interval's start.
    return (
      !listing ||
      (listing.cutOff !== undefined && listing.items.every(({ createdAt }) => Date.parse(createdAt) >= from))
    )
  }
  const active = cases.filter(
    ({ issue }) => issue && ([issue.createdAt, ...issue.reopenedAt].some(counts) || commentsOn(issue) > 0),
  )
  const units = uniqBy(commits, ({ unit }) => unit)
  const openSince = [
    ...issues.filter(({ state }) => state === 'open').map(({ createdAt }) => Math.max(Date.parse(createdAt), from)),
    ...unlisted.filter(({ state }) => state === 'open').map(() => from),
  ]
  const churn: ChurnCounts = {
    reopens: issues.flatMap(({ reopenedAt }) => reopenedAt).filter(counts).length,
    repeatFixes: Math.max(commits.filter(({ type }) => type === 'fix').length - 1, 0),
    reverts: uniq(commits.filter(({ type }) => type === 'revert').map(({ unit }) => unit)).length,
    size: active.length + units.length,
    comments: sumBy(issues, commentsOn),
    // Calendar days, so that a second run on one day counts the same.
    openDays: daysBetween(dayOf(Math.min(end, ...openSince)), dayOf(end)),
  }
  const score = scoreOf(churn)
  const unread = commented({ cases }).find(isUnread)
  if (unread !== undefined && score < ACTIVE_SCORE)
    return unavailable(`not all comments on \`#${unread}\` could be read`)
  return available({ ...churn, score, members: [...active.map(caseEvidence), ...units.map(commitEvidence)] })
}
