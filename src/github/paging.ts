import type { graphql } from '@octokit/graphql'
import { LIMITS } from '../core/limits.js'
import { ONE_TRY, PAGE_SIZE, type Client } from './client.js'
import { isRateLimit, isTransient, TooManyPages } from './failures.js'

const SMALLEST_PAGE = 12

export interface Pages<T> {
  items: T[]
  isWhole: boolean
}

type PageReader = <T>(page: { data: T; headers: { link?: string } }, done: () => void) => T

/** Stops `octokit.paginate` after a number of pages. */
export function firstPages(most: number): PageReader {
  return ({ data }, done) => {
    if (--most === 0) done()
    return data
  }
}

/** Makes `octokit.paginate` fail on too long a list, where a missed item would cause a duplicate. */
export function wholeList(what: string): PageReader {
  let left: number = LIMITS.apiPages
  return ({ data, headers }) => {
    if (--left > 0 || !headers.link?.includes('rel="next"')) return data
    throw new TooManyPages(`there are over ${LIMITS.apiPages * PAGE_SIZE} ${what}`)
  }
}

export interface Connection<Node> {
  totalCount: number
  pageInfo: { hasNextPage: boolean; endCursor: string | null }
  nodes: (Node | null)[]
}

/** Asks for `fields` of the repository. An answer with any error in it is a failure. */
export async function askRepository<T>(client: Client, fields: string, options: object = {}): Promise<T> {
  const ask: typeof graphql = client.octokit.graphql
  const query = `query($owner: String!, $repo: String!) { repository(owner: $owner, name: $repo) { ${fields} } }`
  return (await ask<{ repository: T }>(query, { ...client.repo, ...options })).repository
}

export interface Walk<Node> {
  /** The connection with its arguments, as in `issues(states: OPEN`, left open for the paging ones. */
  connection: string
  fields: string
  pageSize: number
  most: number
  /** True for the first node that is no longer wanted. */
  isPast?: (node: Node) => boolean
}

export function mayPassIfHalved(error: unknown, size: number): boolean {
  return isTransient(error) && !isRateLimit(error) && size > SMALLEST_PAGE
}

/** Reads a GraphQL connection. GitHub gives up on a heavy page, so a page that fails is asked for at half the size. */
export async function graphqlPages<Node>(client: Client, walk: Walk<Node>): Promise<Pages<Node> & { total: number }> {
  const items: Node[] = []
  let size = walk.pageSize
  let after: string | null = null
  for (;;) {
    const paging = `first: ${Math.min(size, walk.most - items.length)}, after: ${JSON.stringify(after)}`
    const fields = `list: ${walk.connection}, ${paging}) { totalCount pageInfo { hasNextPage endCursor } nodes { ${walk.fields} } }`
    let list: Connection<Node>
    try {
      list = (await askRepository<{ list: Connection<Node> }>(client, fields, ONE_TRY)).list
    } catch (error) {
      if (!mayPassIfHalved(error, size)) throw error
      size = Math.floor(size / 2)
      continue
    }
    const nodes = list.nodes.filter((node) => node !== null)
    const wanted = nodes.filter((node) => !walk.isPast?.(node))
    items.push(...wanted)
    const isWhole = !list.pageInfo.hasNextPage || wanted.length < nodes.length
    if (isWhole || items.length >= walk.most || nodes.length === 0) return { items, isWhole, total: list.totalCount }
    after = list.pageInfo.endCursor
  }
}
