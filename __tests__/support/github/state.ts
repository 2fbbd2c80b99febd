import type { TestRepo } from '../repo.js'

export const BOT = 'github-actions[bot]'

export class HttpError extends Error {
  constructor(
    readonly status: number,
    message: string,
    readonly headers: Record<string, string> = {},
  ) {
    super(message)
  }
}

const ISSUE = {
  title: 'An issue',
  body: '' as string | null,
  author: 'reporter',
  state: 'open' as 'open' | 'closed',
  notPlanned: false,
  isLocked: false,
  isDeleted: false,
  labels: [] as string[],
  milestone: null as string | null,
  createdAt: '2026-01-01T00:00:00Z',
  closedAt: null as string | null,
  reopenedAt: [] as string[],
  closings: [] as { at: string; pullRequest?: number; commit?: string; repository?: string }[],
  type: null as string | null,
}

const PULL = {
  isDraft: false,
  isFork: false,
  baseBranch: 'main',
  headBranch: 'topic',
  headSha: '1'.repeat(40),
  readyAt: null as string | null,
  mergedAt: null as string | null,
  mergeCommit: null as string | null,
  mergeable: 'MERGEABLE' as 'MERGEABLE' | 'CONFLICTING' | 'UNKNOWN',
  /** So many requests for `mergeable` answer UNKNOWN first, as GitHub works it out. */
  unknownFor: 0,
  checks: 'SUCCESS' as 'SUCCESS' | 'FAILURE' | 'PENDING' | null,
  /** Left out, they are read from git: `baseBranch...headBranch`. */
  files: undefined as string[] | undefined,
}

const RUN = {
  workflowName: 'CI',
  workflowPath: '.github/workflows/ci.yml',
  event: 'push',
  branch: 'main',
  headSha: '1'.repeat(40),
  conclusion: 'success' as string | null,
  attempt: 1,
  createdAt: '2026-01-01T00:00:00Z',
  minutes: 5,
  /** A job without a log answers 410, as an expired one does. */
  failedJobs: [] as { name: string; log?: string }[],
}

export type FakeIssue = typeof ISSUE & {
  number: number
  updatedAt: string
  /** The body after each edit, the newest first. */
  bodies: (string | null)[]
  pull?: typeof PULL
}
export type FakeComment = { id: number; issue: number; author: string; body: string; createdAt: string }
export type FakeRun = typeof RUN & { id: number }
type IssueSeed = Partial<Omit<FakeIssue, 'pull'>>

/** What the fake holds. Tests seed it and read it directly. */
export class GitHubState {
  readonly name = 'acme/shop'
  readonly serverUrl = 'http://gh.localhost'
  now = '2026-06-15T12:00:00Z'
  /** Issues and pull requests, which share their numbers. */
  all: FakeIssue[] = []
  comments: FakeComment[] = []
  runs: FakeRun[] = []
  milestones: { title: string; description?: string; dueOn?: string }[] = []
  labels: string[] = []
  /** Issues of other repositories, by `owner/name#12`. */
  elsewhere: Record<string, IssueSeed> = {}
  /** The repositories of the organisation `acme`. */
  organisation: { name: string; cloneUrl: string; archived?: boolean; fork?: boolean }[] = []
  writers = ['lead']
  /** Who the token is. */
  actor = BOT
  /** Scopes that the token lacks, as `issues: write`. */
  denied: string[] = []
  hasIssues = true
  /** False on an older Enterprise Server. */
  hasIssueTypes = true
  mayCreatePulls = true
  protectedBranches: string[] = []
  /** Set, it keeps what the token makes from now on out of every list, as GitHub does for some seconds. */
  unlisted?: Set<FakeIssue | FakeComment>
  private lastNumber = 0

  /** `remote` serves git data, contents and the files of pull requests. */
  constructor(readonly remote?: TestRepo) {}

  get issues() {
    return this.all.filter(({ pull }) => !pull)
  }

  get pulls() {
    return this.all.filter(({ pull }) => pull)
  }

  complete(seed: IssueSeed): FakeIssue {
    const issue = { ...structuredClone(ISSUE), number: this.lastNumber + 1, bodies: [], ...seed }
    issue.closedAt ??= issue.state === 'closed' ? (issue.closings.at(-1)?.at ?? issue.createdAt) : null
    if (issue.closedAt && !seed.state) issue.state = 'closed'
    if (issue.closedAt && !seed.closings) issue.closings = [{ at: issue.closedAt }]
    return { updatedAt: [issue.createdAt, issue.closedAt ?? '', ...issue.reopenedAt].sort().at(-1)!, ...issue }
  }

  addIssue(seed: IssueSeed = {}) {
    const issue = this.complete(seed)
    this.lastNumber = Math.max(this.lastNumber, issue.number)
    this.all.push(issue)
    if (issue.author === this.actor) this.unlisted?.add(issue)
    return issue
  }

  addPull(seed: IssueSeed & Partial<typeof PULL> = {}) {
    const issue = this.addIssue({ closedAt: seed.mergedAt ?? null, ...seed })
    return Object.assign(issue, { pull: { ...PULL, ...seed } })
  }

  addComment(issue: number, body: string, author = 'lead', createdAt = this.now) {
    const comment = { id: (this.comments.at(-1)?.id ?? 1000) + 1, issue, author, body, createdAt }
    this.comments.push(comment)
    if (author === this.actor) this.unlisted?.add(comment)
    return comment
  }

  addRun(seed: Partial<FakeRun> = {}) {
    const run = { ...RUN, id: this.runs.length + 1, ...seed }
    this.runs.push(run)
    return run
  }

  find(number: number) {
    const issue = this.all.find((issue) => issue.number === number)
    if (!issue) throw new HttpError(404, 'Not Found')
    if (issue.isDeleted) throw new HttpError(410, 'This issue was deleted')
    return issue
  }

  listed<T extends FakeIssue | FakeComment>(items: T[]) {
    return items.filter((item) => !this.unlisted?.has(item) && !('isDeleted' in item && item.isDeleted))
  }

  commentsOn(number: number) {
    return this.comments.filter(({ issue }) => issue === number)
  }

  editBody(number: number, body: string | null) {
    const issue = this.find(number)
    if (issue.bodies.length === 0) issue.bodies.push(issue.body)
    issue.bodies.unshift(body)
    Object.assign(issue, { body, updatedAt: this.now })
  }

  demand(scope: string) {
    if (this.denied.includes(scope)) throw new HttpError(403, 'Resource not accessible by integration')
  }
}

export interface Call {
  params: Record<string, string>
  query: Record<string, string>
  // eslint-disable-next-line @typescript-eslint/no-explicit-any
  body: any
  /** Cuts a list to the page that was asked for. */
  page<T>(items: T[]): T[]
}

export type Routes = Record<string, (github: GitHubState, call: Call) => unknown>
