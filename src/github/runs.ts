import { LIMITS } from '../core/limits.js'
import type { FailedJob, Listing, WorkflowRun } from '../core/tracker.js'
import { unavailable } from '../lib/reading.js'
import { PAGE_SIZE, type Client } from './client.js'
import { attempt } from './failures.js'
import { firstPages } from './paging.js'

const MOST_LOGS = 2
const LOG_TAIL_CHARS = 500_000

export async function readWorkflowRuns({ octokit, repo }: Client, since: Date): Promise<Listing<WorkflowRun>> {
  const created = `>=${since.toISOString().replace(/\.\d+Z$/, 'Z')}`
  const filter = { ...repo, created, exclude_pull_requests: true, per_page: PAGE_SIZE }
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
    ...(total > items.length && { cutOff: `only the newest ${items.length} of ${total} workflow runs were read` }),
  }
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
