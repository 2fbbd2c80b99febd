import type { PathChange } from '../core/history.js'
import { ONE_TRY, PAGE_SIZE, type Client } from './client.js'
import { firstPages, wholeList } from './paging.js'

export interface StoredPull {
  number: number
  body: string
  branch: string
  state: 'open' | 'closed' | 'merged'
}

export interface PullFile extends PathChange {
  /** Absent for a binary or very large file. */
  patch?: string
}

export const MOST_PULL_FILES = 3000

const KINDS: Record<string, PathChange['kind']> = {
  added: 'added',
  copied: 'added',
  removed: 'deleted',
  renamed: 'renamed',
}

function toPull(data: {
  number: number
  body: string | null
  state: string
  merged_at: string | null
  head: { ref: string }
}): StoredPull {
  return {
    number: data.number,
    body: data.body ?? '',
    branch: data.head.ref,
    state: data.merged_at ? 'merged' : data.state === 'open' ? 'open' : 'closed',
  }
}

/** The pull requests from a branch of this repository, the newest first. */
export async function pullsFrom({ octokit, repo }: Client, branch: string): Promise<StoredPull[]> {
  const filter = { ...repo, head: `${repo.owner}:${branch}`, state: 'all', per_page: PAGE_SIZE } as const
  const pulls = await octokit.paginate(octokit.rest.pulls.list, filter, wholeList('pull requests'))
  return pulls
    .filter(({ head }) => head.ref === branch)
    .map(toPull)
    .sort((a, b) => b.number - a.number)
}

export async function getPull({ octokit, repo }: Client, number: number): Promise<StoredPull> {
  return toPull((await octokit.rest.pulls.get({ ...repo, pull_number: number })).data)
}

export async function createPull(
  { octokit, repo }: Client,
  pull: { title: string; body: string; head: string; base: string },
): Promise<StoredPull> {
  return toPull((await octokit.rest.pulls.create({ ...repo, ...pull, ...ONE_TRY })).data)
}

export async function updatePull(
  { octokit, repo }: Client,
  number: number,
  change: { title?: string; body: string; state?: 'closed' },
): Promise<void> {
  await octokit.rest.pulls.update({ ...repo, pull_number: number, ...change })
}

/** GitHub lists at most `MOST_PULL_FILES`. */
export async function pullFiles({ octokit, repo }: Client, number: number): Promise<PullFile[]> {
  const filter = { ...repo, pull_number: number, per_page: PAGE_SIZE }
  const items = await octokit.paginate(octokit.rest.pulls.listFiles, filter, firstPages(MOST_PULL_FILES / PAGE_SIZE))
  return items.map(({ filename, status, previous_filename, patch, changes }) => ({
    kind: KINDS[status] ?? 'modified',
    path: filename,
    // GitHub gives no similarity, so it is known only for a file that did not change.
    ...(status === 'renamed' && { from: previous_filename, ...(changes === 0 && { similarity: 100 }) }),
    patch: patch ?? (status === 'renamed' && changes === 0 ? '' : undefined),
  }))
}
