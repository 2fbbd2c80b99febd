import { LIMITS } from '../core/limits.js'
import type { IssueRef, IssueState, Tracker } from '../core/tracker.js'
import { unavailable, type Reading } from '../lib/reading.js'
import * as bulk from './bulk.js'
import { createClient, type Client, type Connection } from './client.js'
import { attempt, ELSEWHERE } from './failures.js'
import { readFailedJobs, readWorkflowRuns } from './runs.js'

async function readIssueState({ octokit }: Client, { owner, name, number }: IssueRef): Promise<IssueState> {
  const { data } = await octokit.rest.issues.get({ owner, repo: name, issue_number: number })
  const isClosed = data.state === 'closed'
  const wasDropped = data.pull_request
    ? !data.pull_request.merged_at
    : /not_planned|duplicate/.test(data.state_reason ?? '')
  return {
    title: data.title,
    url: data.html_url,
    state: isClosed ? 'closed' : 'open',
    notPlanned: isClosed && wasDropped,
    closedAt: data.closed_at,
  }
}

export function createTracker(connection: Connection): Tracker {
  const client = createClient(connection, { readsOnly: true })
  const answers = new Map<string, Promise<Reading<unknown>>>()
  let queue: Promise<unknown> = Promise.resolve()
  // GitHub asks for one request at a time.
  const memoize = <T>(key: string, permission: string, read: () => Promise<T>): Promise<Reading<T>> => {
    const answer = answers.get(key) ?? queue.then(() => attempt(permission, read))
    if (!answers.has(key)) queue = answer
    answers.set(key, answer)
    return answer as Promise<Reading<T>>
  }
  const lookedUp = new Set<string>()
  const [issues, pulls, actions] = ['issues: read', 'pull-requests: read', 'actions: read']
  return {
    repository: connection.repository,
    defaultBranch: () =>
      memoize(
        'branch',
        'contents: read',
        async () => (await client.octokit.rest.repos.get(client.repo)).data.default_branch,
      ),
    issueState: async (ref) => {
      const key = `${ref.owner}/${ref.name}#${ref.number}`.toLowerCase()
      if (!lookedUp.has(key) && lookedUp.size >= LIMITS.issueLookups) {
        return unavailable(`only ${LIMITS.issueLookups} issues are looked up in one run`)
      }
      lookedUp.add(key)
      const isHere = key.startsWith(`${client.repo.owner}/${client.repo.repo}#`.toLowerCase())
      return memoize(key, isHere ? issues : ELSEWHERE, () => readIssueState(client, ref))
    },
    issues: () => memoize('issues', issues, () => bulk.readIssues(client)),
    issueComments: (numbers) => memoize(`comments ${numbers.join()}`, issues, () => bulk.readComments(client, numbers)),
    openPullRequests: () => memoize('open', pulls, () => bulk.readOpenPullRequests(client)),
    mergedPullRequests: (since) =>
      memoize(`merged ${since.getTime()}`, pulls, () => bulk.readMergedPullRequests(client, since)),
    pullRequests: (numbers) => memoize(`pulls ${numbers.join()}`, pulls, () => bulk.readPullRequests(client, numbers)),
    workflowRuns: (since, trunk) =>
      memoize(`runs ${since.getTime()} ${trunk ?? ''}`, actions, () => readWorkflowRuns(client, since, trunk)),
    failedJobs: (runId) => memoize(`jobs ${runId}`, actions, () => readFailedJobs(client, runId)),
    openMilestones: () => memoize('milestones', issues, () => bulk.readOpenMilestones(client)),
  }
}
