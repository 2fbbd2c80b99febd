import { chunk, delay, uniq } from 'es-toolkit'
import { LIMITS } from '../core/limits.js'
import type { Issue, IssueComment, Listing, Milestone, PullRequest } from '../core/tracker.js'
import { messageOf } from '../lib/errors.js'
import { PAGE_SIZE, type Client } from './client.js'
import * as nodes from './nodes.js'
import { askRepository, graphqlPages, mayPassIfHalved, type Pages } from './paging.js'

const NEWEST_FIRST = 'orderBy: { field: UPDATED_AT, direction: DESC }'
const PULL_PAGE = 50
const BATCH = 50
const MERGEABLE_ROUNDS = 2

function listing<Node, T>({ items, isWhole }: Pages<Node>, convert: (node: Node) => T, what: string): Listing<T> {
  return { items: items.map(convert), ...(!isWhole && { cutOff: `only ${items.length} ${what} were read` }) }
}

export async function readIssues(client: Client): Promise<Listing<Issue>> {
  const walk = {
    connection: `issues(${NEWEST_FIRST}`,
    fields: nodes.ISSUE_FIELDS,
    pageSize: PAGE_SIZE,
    most: LIMITS.issues,
  }
  const typed = { ...walk, fields: `${walk.fields} ${nodes.ISSUE_TYPE_FIELD}` }
  const pages = await graphqlPages<nodes.IssueNode>(client, typed).catch((error: unknown) => {
    if (!messageOf(error).includes('issueType')) throw error
    return graphqlPages<nodes.IssueNode>(client, walk)
  })
  return listing(pages, nodes.toIssue, `of ${pages.total} issues, the most recently updated,`)
}

/** GitHub works out whether a pull request can merge only once it is asked. One that stays unknown is left so. */
async function awaitMergeable(client: Client, pulls: readonly nodes.PullNode[]): Promise<void> {
  for (let round = 0; round < MERGEABLE_ROUNDS; round++) {
    const unknown = pulls.filter(({ mergeable }) => mergeable === 'UNKNOWN').slice(0, BATCH)
    if (unknown.length === 0) return
    await delay(client.secondMs)
    const numbers = unknown.map(({ number }) => number)
    const asked = byNumber<{ mergeable: string }>(client, numbers, '... on PullRequest { mergeable }')
    const answers = new Map(await asked.catch(() => []))
    for (const pull of unknown) Object.assign(pull, answers.get(pull.number))
  }
}

export async function readOpenPullRequests(client: Client): Promise<Listing<PullRequest>> {
  const pages = await graphqlPages<nodes.PullNode>(client, {
    connection: `pullRequests(states: OPEN, ${NEWEST_FIRST}`,
    fields: nodes.OPEN_PULL_FIELDS,
    pageSize: PULL_PAGE,
    most: LIMITS.openPullRequests,
  })
  await awaitMergeable(client, pages.items)
  return listing(pages, nodes.toPullRequest, `of ${pages.total} open pull requests, the most recently updated,`)
}

export async function readMergedPullRequests(client: Client, since: Date): Promise<Listing<PullRequest>> {
  const isBefore = (time: string | null): boolean => Date.parse(time ?? '') < since.getTime()
  const pages = await graphqlPages<nodes.PullNode>(client, {
    connection: `pullRequests(states: MERGED, ${NEWEST_FIRST}`,
    fields: nodes.PULL_FIELDS,
    pageSize: PULL_PAGE,
    most: LIMITS.mergedPullRequests,
    isPast: ({ updatedAt }) => isBefore(updatedAt),
  })
  const merged = listing(pages, nodes.toPullRequest, 'merged pull requests, the most recently updated,')
  return { ...merged, items: merged.items.filter(({ mergedAt }) => !isBefore(mergedAt)) }
}

export async function readOpenMilestones(client: Client): Promise<Listing<Milestone>> {
  const pages = await graphqlPages<Omit<Milestone, 'description'> & { description: string | null }>(client, {
    connection: 'milestones(states: OPEN',
    fields: 'number title description url dueOn',
    pageSize: PAGE_SIZE,
    most: PAGE_SIZE,
  })
  return listing(pages, (node) => ({ ...node, description: node.description ?? '' }), `of ${pages.total} milestones`)
}

/** Numbers come from people's text, so one that does not exist is left out and is no failure. */
async function byNumber<Node>(
  client: Client,
  numbers: readonly number[],
  fragment: string,
  size = BATCH,
): Promise<[number, Node][]> {
  const found: [number, Node][] = []
  const valid = uniq(numbers).filter((number) => Number.isInteger(number) && number > 0 && number < 2 ** 31)
  for (const batch of chunk(valid, size)) {
    const fields = batch.map((number) => `n${number}: issueOrPullRequest(number: ${number}) { ${fragment} }`)
    const answer = await askRepository<Record<string, Node | null>>(client, fields.join(' ')).catch(
      async (error: unknown) => {
        const { errors, data } = error as {
          errors?: { type?: string }[]
          data?: { repository?: Record<string, Node | null> }
        }
        if (data?.repository && errors?.every(({ type }) => type === 'NOT_FOUND')) return data.repository
        if (!mayPassIfHalved(error, batch.length)) throw error
        const halves = await byNumber<Node>(client, batch, fragment, Math.ceil(batch.length / 2))
        return Object.fromEntries(halves.map(([number, node]) => [`n${number}`, node]))
      },
    )
    for (const number of batch) {
      const node = answer[`n${number}`]
      if (node && Object.keys(node).length > 0) found.push([number, node])
    }
  }
  return found
}

export async function readPullRequests(client: Client, numbers: readonly number[]): Promise<PullRequest[]> {
  const found = await byNumber<nodes.PullNode>(client, numbers, `... on PullRequest { ${nodes.PULL_FIELDS} }`)
  return found.map(([, node]) => nodes.toPullRequest(node))
}

export async function readComments(
  client: Client,
  numbers: readonly number[],
): Promise<Map<number, Listing<IssueComment>>> {
  const comments = `comments(last: ${PAGE_SIZE}) { totalCount nodes { ${nodes.COMMENT_FIELDS} } }`
  const found = await byNumber<{ comments: { totalCount: number; nodes: (nodes.CommentNode | null)[] } }>(
    client,
    numbers,
    `... on Issue { ${comments} } ... on PullRequest { ${comments} }`,
  )
  return new Map(
    found.map(([number, node]) => {
      const items = nodes.toComments(node.comments)
      const isCut = node.comments.totalCount > items.length
      return [
        number,
        { items, ...(isCut && { cutOff: `only the last ${items.length} comments of #${number} were read` }) },
      ]
    }),
  )
}
