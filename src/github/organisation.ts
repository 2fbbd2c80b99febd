import type { Reading } from '../lib/reading.js'
import { createClient, PAGE_SIZE, type Connection } from './client.js'
import { attempt } from './failures.js'
import { wholeList } from './paging.js'

export interface ListedRepository {
  /** `owner/name`. */
  name: string
  url: string
  cloneUrl: string
  isArchived: boolean
  isFork: boolean
  kilobytes?: number
}

/** All that the token can see, or none: a part of the list would read as the whole. */
export function listOrganisation(
  api: Omit<Connection, 'repository'>,
  org: string,
): Promise<Reading<ListedRepository[]>> {
  const { octokit } = createClient({ ...api, repository: { owner: org, name: '' } }, { readsOnly: true })
  return attempt('metadata: read', async () => {
    // By name, so that a push during the listing moves nothing between pages.
    const query = { org, sort: 'full_name', per_page: PAGE_SIZE } as const
    const all = await octokit.paginate(octokit.rest.repos.listForOrg, query, wholeList('repositories'))
    return all.map((one) => ({
      name: one.full_name,
      url: one.html_url,
      cloneUrl: one.clone_url ?? `${one.html_url}.git`,
      isArchived: one.archived === true,
      isFork: one.fork,
      kilobytes: one.size,
    }))
  })
}
