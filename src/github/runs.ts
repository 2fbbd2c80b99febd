import { uniqBy } from 'es-toolkit'
import { LIMITS } from '../core/limits.js'
import type { FailedJob, Listing, WorkflowRun } from '../core/tracker.js'
import { unavailable } from '../lib/reading.js'
import { PAGE_SIZE, type Client } from './client.js'
import { attempt } from './failures.js'
import { firstPages } from './paging.js'

const MOST_SLICES = 2
const MOST_LOGS = 2
const LOG_TAIL_CHARS = 500_000

/** GitHub ends a search after 1,000 runs, however many there are. */
async function searchRuns(
  { octokit, repo }: Client,
  search: { created: string; branch?: string },
): Promise<{ items: WorkflowRun[]; total: number }> {
  const filter = { ...repo, ...search, exclude_pull_requests: true, per_page: PAGE_SIZE }
  const take = firstPages(LIMITS.workflowRuns / PAGE_SIZE)
  let total = 0
  const items = await octokit.paginate(octokit.rest.actions.listWorkflowRunsForRepo, filter, (page, done) => {
    total = page.data.total_count
    return take(page, done)
  })
  return {
    items: items.map((run) => ({
      id: run.id,
      url: run.html_url,
      workflowName: run.name ?? run.path,
      workflowPath: run.path.replace(/@.*/, ''),
      event: run.event,
      branch: run.head_branch,
      headSha: run.head_sha,
      conclusion: run.conclusion,
      attempt: run.run_attempt ?? 1,
      createdAt: run.created_at,
      startedAt: run.run_started_at ?? run.created_at,
      updatedAt: run.updated_at,
    })),
    total,
  }
}

/** Runs that test nothing can fill a search, so what lies behind it is searched again, on trunk. */
export async function readWorkflowRuns(client: Client, since: Date, trunk?: string): Promise<Listing<WorkflowRun>> {
  const start = since.toISOString().replace(/\.\d+Z$/, 'Z')
  const newest = await searchRuns(client, { created: `>=${start}` })
  if (newest.total <= newest.items.length) return { items: newest.items }

  let [items, last] = [newest.items, newest]
  for (let slice = 0; trunk !== undefined && slice < MOST_SLICES && last.total > last.items.length; slice++) {
    last = await searchRuns(client, { created: `${start}..${items.at(-1)?.createdAt ?? start}`, branch: trunk })
    items = uniqBy([...items, ...last.items], ({ id }) => id)
  }
  const older = items.length - newest.items.length
  const read = `only the newest ${newest.items.length} of ${newest.total} workflow runs were read`
  return { items, cutOff: older > 0 ? `${read}, and ${older} before them on trunk` : read }
}

function textOf(data: unknown): string {
  return typeof data === 'string' ? data : Buffer.from(data as ArrayBuffer).toString()
}

export async function readFailedJobs({ octokit, repo }: Client, runId: number): Promise<FailedJob[]> {
  const { data } = await octokit.rest.actions.listJobsForWorkflowRun({ ...repo, run_id: runId, per_page: PAGE_SIZE })
  const jobs: FailedJob[] = []
  for (const { id, name } of data.jobs.filter(
    ({ conclusion }) => conclusion === 'failure' || conclusion === 'timed_out',
  )) {
    const readLog = async (): Promise<string> =>
      textOf((await octokit.rest.actions.downloadJobLogsForWorkflowRun({ ...repo, job_id: id })).data).slice(
        -LOG_TAIL_CHARS,
      )
    const isPastCap = jobs.length >= MOST_LOGS
    jobs.push({
      name,
      log: isPastCap
        ? unavailable(`only ${MOST_LOGS} logs of a run are read`)
        : await attempt('actions: read', readLog),
    })
  }
  return jobs
}
