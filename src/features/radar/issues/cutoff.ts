import { uniq } from 'es-toolkit'
import type { Commit } from '../../../core/history.js'
import type { Issue, IssueComment, PullRequest, Tracker } from '../../../core/tracker.js'
import { groupBy } from '../../../lib/collections.js'
import { available, type Reading } from '../../../lib/reading.js'
import { isRelanding } from '../commit-kind.js'
import { trunkName } from '../delivery/runs.js'
import { isDocsOnly } from './files.js'
import type { IssueIndex } from './issue-index.js'
import { numbersIn } from './references.js'

/** The merged fix after which an umbrella's class is counted. */
export interface Cutoff {
  pullRequest: number
  commit: string | null
  time: number
}

/** A comment may be written just after the button was pressed. */
const CLOSING_GRACE_MS = 60 * 60 * 1000
const MOST_NAMED = 10

function closingComments({ closedAt }: Issue, comments: readonly IssueComment[]): string {
  const lag = ({ createdAt }: IssueComment): number => Date.parse(createdAt) - Date.parse(closedAt ?? '')
  const before = comments.findLast((comment) => lag(comment) <= 0)
  const after = comments.find((comment) => lag(comment) > 0 && lag(comment) <= CLOSING_GRACE_MS)
  return `${before?.body ?? ''}\n${after?.body ?? ''}`
}

const REVERT = /^revert\b(?! "revert)/i

/** The last word counts. `reverts` are newest first, and include the commits that undid one. */
function isReverted(
  { number, mergeCommit, mergedAt, title }: PullRequest,
  reverts: readonly Commit[],
  issueIndex: IssueIndex,
): boolean {
  const last = reverts.find(({ sha, time, subject, body }) => {
    if (sha === mergeCommit || time < Date.parse(mergedAt ?? '')) return false
    const undone = Array.from(body.matchAll(/reverts commit ([\da-f]{7,64})/gi), ([, hash = '']) => hash)
    const named = numbersIn([subject, ...(body.match(/^Reverts \S+/gim) ?? [])].join('\n'), issueIndex.repository)
    return (
      undone.some((hash) => mergeCommit?.startsWith(hash)) || named.includes(number) || subject.includes(`"${title}"`)
    )
  })
  return last !== undefined && REVERT.test(last.subject)
}

/** For each umbrella, the latest pull request that its Fix task names, else its closing; merged into trunk and not undone. */
export async function readCutoffs(
  issueIndex: IssueIndex,
  tracker: Tracker,
  umbrellas: readonly { issue: Issue; fixes: number[] }[],
): Promise<Reading<Map<number, Cutoff>>> {
  const { trunk, sources, window } = issueIndex.context
  if (!trunk.available) return trunk
  const base = await trunkName(issueIndex.context)
  if (!base.available) return base
  const history = await sources.history.commits(trunk.value.sha)
  if (!history.available) return history
  const closed = umbrellas.filter(({ issue }) => issue.state === 'closed' && issue.commentCount > 0)
  const comments = await tracker.issueComments(closed.map(({ issue }) => issue.number))
  if (!comments.available) return comments

  const mayBePull = (numbers: number[]): number[] =>
    numbers.filter((number) => !issueIndex.cases.get(number)?.issue).slice(-MOST_NAMED)
  const named = umbrellas.map(({ issue, fixes }) => {
    const said = numbersIn(closingComments(issue, comments.value.get(issue.number)?.items ?? []), issueIndex.repository)
    const closer = issue.state === 'closed' ? issue.closings.at(-1)?.pullRequest : undefined
    return { issue, task: mayBePull(fixes), closing: mayBePull(closer === undefined ? said : [...said, closer]) }
  })
  const pulls = await tracker.pullRequests(uniq(named.flatMap(({ task, closing }) => [...task, ...closing])))
  if (!pulls.available) return pulls

  const reverts = history.value.filter(
    ({ subject, time }) => time <= window.end && (/^revert\b/i.test(subject) || isRelanding(subject)),
  )
  const landed = pulls.value.filter(
    (pull) =>
      pull.baseBranch === base.value &&
      Date.parse(pull.mergedAt ?? '') <= window.end &&
      !isReverted(pull, reverts, issueIndex),
  )
  const byNumber = groupBy(landed, ({ number }) => number)
  const among = (numbers: number[]): PullRequest[] => numbers.flatMap((number) => byNumber.get(number) ?? [])
  const cutoffs = new Map<number, Cutoff>()
  for (const { issue, task, closing } of named) {
    const isPaperwork = ({ files, changedFiles }: PullRequest): boolean =>
      files.length >= changedFiles && isDocsOnly(files)
    const fixes = among(task).length > 0 ? among(task) : among(closing).filter((pull) => !isPaperwork(pull))
    const [latest] = fixes
      .map(({ number, mergeCommit, mergedAt }) => ({
        pullRequest: number,
        commit: mergeCommit,
        time: Date.parse(mergedAt ?? ''),
      }))
      .sort((a, b) => b.time - a.time)
    if (latest) cutoffs.set(issue.number, latest)
  }
  return available(cutoffs)
}
