import type { Author, Issue, IssueComment, PullRequest } from '../core/tracker.js'

// The GraphQL fields that the radar reads, each beside the function that turns them into our own shape.

type Nodes<T> = { nodes: (T | null)[] } | null
type Actor = { login: string; __typename: string } | null

const AUTHOR = 'author { login __typename }'

function all<T>(connection: Nodes<T>): T[] {
  return connection?.nodes.filter((node) => node !== null) ?? []
}

function authorOf(actor: Actor): Author {
  return { login: actor?.login ?? 'ghost', isBot: actor?.__typename === 'Bot' }
}

export const ISSUE_FIELDS = `number title body url state stateReason createdAt updatedAt closedAt ${AUTHOR}
  labels(first: 20) { nodes { name } } milestone { title } comments { totalCount }
  timelineItems(itemTypes: [CLOSED_EVENT, REOPENED_EVENT], last: 20) { nodes { __typename
    ... on ReopenedEvent { createdAt }
    ... on ClosedEvent { createdAt closer {
      ... on PullRequest { number repository { nameWithOwner } } ... on Commit { oid repository { nameWithOwner } } } } } }
  repository { nameWithOwner }`

/** Older Enterprise Servers lack it. */
export const ISSUE_TYPE_FIELD = 'issueType { name }'

interface EventNode {
  __typename: string
  createdAt: string
  closer?: { number?: number; oid?: string; repository?: { nameWithOwner: string } } | null
}

export interface IssueNode extends Pick<
  Issue,
  'number' | 'title' | 'body' | 'url' | 'createdAt' | 'updatedAt' | 'closedAt'
> {
  state: string
  stateReason: string | null
  author: Actor
  labels: Nodes<{ name: string }>
  milestone: { title: string } | null
  comments: { totalCount: number }
  timelineItems: Nodes<EventNode>
  repository: { nameWithOwner: string }
  issueType?: { name: string } | null
}

/** The number or sha of a change in another repository means nothing in this one. */
function closingOf({ createdAt: at, closer }: EventNode, home: string): Issue['closings'][number] {
  const { nameWithOwner = home } = closer?.repository ?? {}
  return nameWithOwner === home
    ? { at, pullRequest: closer?.number, commit: closer?.oid }
    : { at, elsewhere: nameWithOwner }
}

export function toIssue({
  state,
  stateReason,
  author,
  labels,
  milestone,
  comments,
  timelineItems,
  repository,
  issueType,
  ...same
}: IssueNode): Issue {
  const events = (type: string): EventNode[] => all(timelineItems).filter(({ __typename }) => __typename === type)
  return {
    ...same,
    state: state === 'OPEN' ? 'open' : 'closed',
    notPlanned: state !== 'OPEN' && (stateReason === 'NOT_PLANNED' || stateReason === 'DUPLICATE'),
    author: authorOf(author),
    labels: all(labels).map(({ name }) => name),
    type: issueType?.name,
    milestone: milestone?.title ?? null,
    commentCount: comments.totalCount,
    reopenedAt: events('ReopenedEvent').map(({ createdAt }) => createdAt),
    closings: events('ClosedEvent').map((event) => closingOf(event, repository.nameWithOwner)),
  }
}

export const COMMENT_FIELDS = `body createdAt ${AUTHOR}`

export type CommentNode = Omit<IssueComment, 'author'> & { author: Actor }

export function toComments(connection: Nodes<CommentNode>): IssueComment[] {
  return all(connection).map((node) => ({ ...node, author: authorOf(node.author) }))
}

export const PULL_FIELDS = `number title body url state isDraft isCrossRepository baseRefName headRefName headRefOid
  createdAt updatedAt mergedAt mergeCommit { oid } changedFiles ${AUTHOR} files(first: 100) { nodes { path } }
  timelineItems(itemTypes: [READY_FOR_REVIEW_EVENT], last: 1) { nodes { ... on ReadyForReviewEvent { createdAt } } }`

/** These are costly to work out, and mean nothing once it is merged. */
export const OPEN_PULL_FIELDS = `${PULL_FIELDS} mergeable statusCheckRollup { state }`

type Unchanged =
  'number' | 'title' | 'body' | 'url' | 'isDraft' | 'createdAt' | 'updatedAt' | 'mergedAt' | 'changedFiles'

export interface PullNode extends Pick<PullRequest, Unchanged> {
  state: 'OPEN' | 'CLOSED' | 'MERGED'
  author: Actor
  isCrossRepository: boolean
  baseRefName: string
  headRefName: string
  headRefOid: string
  mergeCommit: { oid: string } | null
  files: Nodes<{ path: string }>
  timelineItems: Nodes<{ createdAt: string }>
  mergeable?: string
  statusCheckRollup?: { state: string } | null
}

const STATES = { OPEN: 'open', CLOSED: 'closed', MERGED: 'merged' } as const
const MERGEABLE: Record<string, PullRequest['mergeable']> = { MERGEABLE: 'yes', CONFLICTING: 'conflicting' }
const CHECKS: Record<string, PullRequest['checks']> = { SUCCESS: 'passing', FAILURE: 'failing', ERROR: 'failing' }

export function toPullRequest(node: PullNode): PullRequest {
  const { number, title, body, url, isDraft, createdAt, updatedAt, mergedAt, changedFiles, statusCheckRollup } = node
  return {
    ...{ number, title, body, url, isDraft, createdAt, updatedAt, mergedAt, changedFiles },
    author: authorOf(node.author),
    state: STATES[node.state],
    isFork: node.isCrossRepository,
    baseBranch: node.baseRefName,
    headBranch: node.headRefName,
    headSha: node.headRefOid,
    readyAt: all(node.timelineItems).at(-1)?.createdAt ?? createdAt,
    mergeCommit: node.mergeCommit?.oid ?? null,
    mergeable: MERGEABLE[node.mergeable ?? ''] ?? 'unknown',
    checks: statusCheckRollup ? (CHECKS[statusCheckRollup.state] ?? 'pending') : 'none',
    files: all(node.files).map(({ path }) => path),
  }
}
