import type { Author } from '../core/tracker.js'
import { ONE_TRY, PAGE_SIZE, type Client } from './client.js'
import { statusOf, unlessMissing } from './failures.js'
import { askRepository, firstPages, wholeList } from './paging.js'

export interface StoredIssue {
  number: number
  body: string
  isOpen: boolean
  author: Author
  title: string
  labels: string[]
}

export interface StoredComment {
  id: number
  body: string
  author: Author
  url?: string
  createdAt?: string
}

type User = { login: string; type?: string } | null

interface IssueData {
  number: number
  title: string
  body?: string | null
  state: string
  user: User
  labels?: (string | { name?: string })[]
  pull_request?: unknown
}

const UNLABELLED_PAGES = 3

function authorOf(user: User): Author {
  const login = user?.login ?? 'ghost'
  return { login, isBot: user?.type === 'Bot' || login.endsWith('[bot]') }
}

/** The web editor saves `\r\n`, and an emptied body is null. */
function bodyOf(body: string | null | undefined): string {
  return (body ?? '').replace(/\r\n?/g, '\n')
}

function toIssue({ number, title, body, state, user, labels = [] }: IssueData): StoredIssue {
  const names = labels.map((label) => (typeof label === 'string' ? label : (label.name ?? '')))
  return { number, title, body: bodyOf(body), isOpen: state === 'open', author: authorOf(user), labels: names }
}

function issuesAmong(list: readonly IssueData[]): StoredIssue[] {
  return list.filter(({ pull_request }) => !pull_request).map(toIssue)
}

export function hasLabel({ labels }: StoredIssue, label: string): boolean {
  return labels.some((name) => name.toLowerCase() === label.toLowerCase())
}

/** Open and closed, the most recently updated first. */
export async function issuesLabelled({ octokit, repo }: Client, label: string): Promise<StoredIssue[]> {
  const filter = { ...repo, labels: label, state: 'all', sort: 'updated', per_page: PAGE_SIZE } as const
  const all = await octokit.paginate(octokit.rest.issues.listForRepo, filter, wholeList(`issues labelled ${label}`))
  return issuesAmong(all).filter((issue) => hasLabel(issue, label))
}

export async function recentOpenIssues({ octokit, repo }: Client): Promise<StoredIssue[]> {
  const filter = { ...repo, state: 'open', sort: 'updated', per_page: PAGE_SIZE } as const
  return issuesAmong(await octokit.paginate(octokit.rest.issues.listForRepo, filter, firstPages(UNLABELLED_PAGES)))
}

export async function getIssue({ octokit, repo }: Client, number: number): Promise<StoredIssue> {
  return toIssue((await octokit.rest.issues.get({ ...repo, issue_number: number })).data)
}

export async function ensureLabel({ octokit, repo }: Client, name: string): Promise<void> {
  if (await unlessMissing(octokit.rest.issues.getLabel({ ...repo, name }))) return
  try {
    await octokit.rest.issues.createLabel({
      ...repo,
      name,
      color: 'd4a72c',
      description: 'The live issue of Decay Radar',
    })
  } catch (error) {
    // It was made in the meantime.
    if (statusOf(error) !== 422) throw error
  }
}

export async function createIssue(
  { octokit, repo }: Client,
  title: string,
  body: string,
  label: string,
): Promise<StoredIssue> {
  return toIssue((await octokit.rest.issues.create({ ...repo, title, body, labels: [label], ...ONE_TRY })).data)
}

/** One try only: a later one would send a body that was merged with an older reading. */
export async function updateIssue(
  { octokit, repo }: Client,
  number: number,
  change: { body: string; state?: 'open' | 'closed'; labels?: string[] },
): Promise<StoredIssue> {
  return toIssue((await octokit.rest.issues.update({ ...repo, issue_number: number, ...change, ...ONE_TRY })).data)
}

/** What the body was after each of its last edits, the newest first. */
export async function earlierBodies(client: Client, number: number): Promise<string[]> {
  const { issue } = await askRepository<{
    issue: { userContentEdits: { nodes: ({ diff: string | null } | null)[] } | null } | null
  }>(client, `issue(number: ${number}) { userContentEdits(first: 20) { nodes { diff } } }`)
  return issue?.userContentEdits?.nodes.map((edit) => bodyOf(edit?.diff)) ?? []
}

function toComment(data: {
  id: number
  body?: string
  user: User
  html_url?: string
  created_at?: string
}): StoredComment {
  return {
    id: data.id,
    body: bodyOf(data.body),
    author: authorOf(data.user),
    url: data.html_url,
    createdAt: data.created_at,
  }
}

/** Oldest first. */
export async function listComments({ octokit, repo }: Client, number: number): Promise<StoredComment[]> {
  const filter = { ...repo, issue_number: number, per_page: PAGE_SIZE }
  const comments = await octokit.paginate(octokit.rest.issues.listComments, filter, wholeList('comments'))
  return comments.map(toComment).sort((a, b) => a.id - b.id)
}

export async function createComment({ octokit, repo }: Client, number: number, body: string): Promise<StoredComment> {
  return toComment((await octokit.rest.issues.createComment({ ...repo, issue_number: number, body, ...ONE_TRY })).data)
}

export async function updateComment({ octokit, repo }: Client, id: number, body: string): Promise<StoredComment> {
  return toComment((await octokit.rest.issues.updateComment({ ...repo, comment_id: id, body })).data)
}

/** Maintainers read as `write`. Some servers say `push`, and answer 404 for an outsider. */
export async function hasWritePermission({ octokit, repo }: Client, username: string): Promise<boolean> {
  const answer = await unlessMissing(octokit.rest.repos.getCollaboratorPermissionLevel({ ...repo, username }))
  return ['admin', 'maintain', 'write', 'push'].includes(answer?.permission ?? '')
}
