import type { Reading } from '../lib/reading.js'

// What features read from GitHub. Times are ISO strings. No method throws: a failure is an unavailable reading.

export interface Repository {
  owner: string
  name: string
}

export interface IssueRef extends Repository {
  number: number
}

export interface IssueState {
  title: string
  url: string
  state: 'open' | 'closed'
  /** Closed as not planned; for a pull request, closed without a merge. */
  notPlanned: boolean
  closedAt: string | null
}

/** A bulk read. `cutOff` says in words what a cap left out. */
export interface Listing<T> {
  items: T[]
  cutOff?: string
}

export interface Author {
  login: string
  isBot: boolean
}

export interface Issue extends IssueState {
  number: number
  body: string
  author: Author
  labels: string[]
  /** GitHub's issue type, as `Bug`. */
  type?: string
  milestone: string | null
  createdAt: string
  updatedAt: string
  commentCount: number
  reopenedAt: string[]
  /** Each closing, oldest first, with the pull request or commit that did it, or the other repository that has that. */
  closings: { at: string; pullRequest?: number; commit?: string; elsewhere?: string }[]
}

export interface IssueComment {
  author: Author
  body: string
  createdAt: string
}

export interface PullRequest {
  number: number
  title: string
  body: string
  url: string
  author: Author
  state: 'open' | 'closed' | 'merged'
  isDraft: boolean
  isFork: boolean
  baseBranch: string
  headBranch: string
  headSha: string
  createdAt: string
  updatedAt: string
  /** When it last left draft, else when it was opened. */
  readyAt: string
  mergedAt: string | null
  mergeCommit: string | null
  mergeable: 'yes' | 'conflicting' | 'unknown'
  checks: 'passing' | 'failing' | 'pending' | 'none'
  files: string[]
  /** More than `files.length` when that list was cut. */
  changedFiles: number
}

export interface WorkflowRun {
  id: number
  url: string
  workflowName: string
  workflowPath: string
  event: string
  branch: string | null
  headSha: string
  /** GitHub's word (`success`, `failure`, `cancelled`, …); null while it runs. */
  conclusion: string | null
  attempt: number
  createdAt: string
  startedAt: string
  updatedAt: string
}

export interface FailedJob {
  name: string
  /** The end of the job's log. */
  log: Reading<string>
}

export interface Milestone {
  number: number
  title: string
  description: string
  url: string
  dueOn: string | null
}

/** Read-only, and remembered: asking twice costs no second request. */
export interface Tracker {
  readonly repository: Repository
  defaultBranch(): Promise<Reading<string>>
  /** An issue or pull request, in any repository. */
  issueState(ref: IssueRef): Promise<Reading<IssueState>>
  /** Open and closed, the most recently updated first. */
  issues(): Promise<Reading<Listing<Issue>>>
  issueComments(numbers: readonly number[]): Promise<Reading<Map<number, Listing<IssueComment>>>>
  openPullRequests(): Promise<Reading<Listing<PullRequest>>>
  mergedPullRequests(since: Date): Promise<Reading<Listing<PullRequest>>>
  /** A number that is no pull request is left out. */
  pullRequests(numbers: readonly number[]): Promise<Reading<PullRequest[]>>
  /** Newest first, on every branch. Past the cap, older ones are read for `trunk` alone. */
  workflowRuns(since: Date, trunk?: string): Promise<Reading<Listing<WorkflowRun>>>
  failedJobs(runId: number): Promise<Reading<FailedJob[]>>
  openMilestones(): Promise<Reading<Listing<Milestone>>>
}
