import fs from 'node:fs'
import { memoize, once } from 'es-toolkit'
import { buildClientSchema, execute, parse, validate } from 'graphql'
import { filesOfPull } from './rest-git.js'
import type { FakeIssue, GitHubState } from './state.js'

const SCHEMA_FILE = new URL('../../../node_modules/@octokit/graphql-schema/schema.json', import.meta.url)
const schema = once(() => buildClientSchema(JSON.parse(fs.readFileSync(SCHEMA_FILE, 'utf8')), { assumeValid: true }))

const checked = memoize((query: string) => {
  const document = parse(query)
  const [fault] = validate(schema(), document)
  if (fault) throw new Error(`Bad GraphQL: ${fault.message}`)
  return document
})

type Paging = { first?: number; last?: number; after?: string }

function failure(type: string, message: string) {
  return Object.assign(new Error(message), { type })
}

function connection<T>(items: T[], { first, last, after }: Paging, convert = (item: T): unknown => item) {
  const size = first ?? last
  const start = last ? Math.max(items.length - last, 0) : Number(after ?? 0)
  const end = start + (size ?? 0)
  return {
    totalCount: items.length,
    pageInfo: { hasNextPage: end < items.length, endCursor: String(end) },
    nodes() {
      if (size === undefined || size < 1 || size > 100) throw failure('EXCESSIVE_PAGINATION', 'Ask for 1 to 100 nodes.')
      return items.slice(start, end).map(convert)
    },
  }
}

const actor = (login: string) => ({
  __typename: login.endsWith('[bot]') ? 'Bot' : 'User',
  login: login.replace('[bot]', ''),
})

function events({ closings, reopenedAt }: FakeIssue, home: string) {
  const closed = closings.map(({ at, pullRequest, commit, repository: nameWithOwner = home }) => ({
    __typename: 'ClosedEvent',
    createdAt: at,
    closer: pullRequest
      ? { __typename: 'PullRequest', number: pullRequest, repository: { nameWithOwner } }
      : commit && { __typename: 'Commit', oid: commit, repository: { nameWithOwner } },
  }))
  const reopened = reopenedAt.map((createdAt) => ({ __typename: 'ReopenedEvent', createdAt }))
  return [...closed, ...reopened].sort((a, b) => a.createdAt.localeCompare(b.createdAt))
}

const stateOf = ({ pull, state }: FakeIssue) => (pull?.mergedAt ? 'MERGED' : state.toUpperCase())

function node(github: GitHubState, issue: FakeIssue) {
  const { pull } = issue
  const shared = {
    ...issue,
    body: issue.body ?? '',
    state: stateOf(issue),
    url: `${github.serverUrl}/${github.name}/${pull ? 'pull' : 'issues'}/${issue.number}`,
    author: actor(issue.author),
    comments: (paging: Paging) =>
      connection(github.commentsOn(issue.number), paging, (comment) => ({ ...comment, author: actor(comment.author) })),
  }
  if (!pull) {
    return {
      ...shared,
      __typename: 'Issue',
      stateReason: issue.state === 'closed' ? (issue.notPlanned ? 'NOT_PLANNED' : 'COMPLETED') : null,
      labels: (paging: Paging) => connection(issue.labels, paging, (name) => ({ name })),
      repository: { nameWithOwner: github.name },
      issueType: issue.type && { name: issue.type },
      milestone: issue.milestone && { title: issue.milestone },
      timelineItems: (paging: Paging) => connection(events(issue, github.name), paging),
      userContentEdits: (paging: Paging) => connection(issue.bodies, paging, (diff) => ({ diff })),
    }
  }
  return {
    ...shared,
    __typename: 'PullRequest',
    isDraft: pull.isDraft,
    isCrossRepository: pull.isFork,
    baseRefName: pull.baseBranch,
    headRefName: pull.headBranch,
    headRefOid: pull.headSha,
    mergedAt: pull.mergedAt,
    mergeCommit: pull.mergeCommit && { oid: pull.mergeCommit },
    mergeable: () => (pull.unknownFor-- > 0 ? 'UNKNOWN' : pull.mergeable),
    statusCheckRollup: pull.checks && { state: pull.checks },
    changedFiles: () => filesOfPull(github, issue).length,
    files: (paging: Paging) => connection(filesOfPull(github, issue), paging, ({ filename }) => ({ path: filename })),
    timelineItems: (paging: Paging) =>
      connection(pull.readyAt ? [{ __typename: 'ReadyForReviewEvent', createdAt: pull.readyAt }] : [], paging),
  }
}

function repository(github: GitHubState) {
  const list = (scope: string, issues: FakeIssue[], paging: Paging) => {
    if (github.denied.includes(scope)) throw failure('FORBIDDEN', 'Resource not accessible by integration')
    const time = memoize(Date.parse)
    issues.sort((a, b) => time(b.updatedAt) - time(a.updatedAt) || b.number - a.number)
    return connection(issues, paging, (issue) => node(github, issue))
  }
  const byNumber = ({ number }: { number: number }) => {
    const issue = github.all.find((issue) => issue.number === number)
    if (!issue)
      throw failure('NOT_FOUND', `Could not resolve to an issue or pull request with the number of ${number}.`)
    return node(github, issue)
  }
  return {
    issue: byNumber,
    issueOrPullRequest: byNumber,
    issues: (paging: Paging) => list('issues: read', github.issues, paging),
    pullRequests: ({ states, ...paging }: Paging & { states: string[] }) =>
      list(
        'pull-requests: read',
        github.pulls.filter((pull) => states.includes(stateOf(pull))),
        paging,
      ),
    milestones: (paging: Paging) =>
      connection(
        github.milestones.map((one, index) => ({
          ...one,
          number: index + 1,
          url: `${github.serverUrl}/${github.name}/milestone/${index + 1}`,
        })),
        paging,
      ),
  }
}

/** Runs a query on GitHub's own schema, so that a wrong field is a fault of the test. */
export async function answerQuery(
  github: GitHubState,
  { query, variables }: { query: string; variables: Record<string, unknown> },
) {
  if (!github.hasIssueTypes && query.includes('issueType'))
    return { errors: [{ message: "Field 'issueType' doesn't exist on type 'Issue'" }] }
  const rootValue = { repository: () => repository(github) }
  const { data, errors } = await execute({
    schema: schema(),
    document: checked(query),
    variableValues: variables,
    rootValue,
  })
  const typed = errors?.map(({ message, originalError }) => ({
    message,
    type: (originalError as { type?: string })?.type,
  }))
  const fault = typed?.find(({ type }) => type !== 'NOT_FOUND' && type !== 'FORBIDDEN')
  if (fault) throw new Error(`Bad GraphQL: ${fault.message}`)
  return { data, errors: typed }
}
