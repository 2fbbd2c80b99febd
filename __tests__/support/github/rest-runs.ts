import { HttpError, type Routes } from './state.js'

export const RUN_ROUTES: Routes = {
  'GET /repos/{owner}/{repo}/actions/runs': (github, { query, page }) => {
    github.demand('actions: read')
    const [since = 0, until = Infinity] = query.created?.replace('>=', '').split('..').map(Date.parse) ?? []
    const runs = github.runs
      .filter(({ createdAt }) => Date.parse(createdAt) >= since && Date.parse(createdAt) <= until)
      .filter(({ branch }) => branch === (query.branch ?? branch))
      .sort((a, b) => Date.parse(b.createdAt) - Date.parse(a.createdAt) || b.id - a.id)
    const workflow_runs = page(runs.slice(0, 1000)).map((run) => ({
      id: run.id,
      name: run.workflowName,
      path: run.workflowPath,
      event: run.event,
      head_branch: run.branch,
      head_sha: run.headSha,
      conclusion: run.conclusion,
      run_attempt: run.attempt,
      created_at: run.createdAt,
      run_started_at: run.createdAt,
      updated_at: new Date(Date.parse(run.createdAt) + run.minutes * 60_000).toISOString(),
      html_url: `${github.serverUrl}/${github.name}/actions/runs/${run.id}`,
    }))
    return { total_count: runs.length, workflow_runs }
  },
  'GET /repos/{owner}/{repo}/actions/runs/{run_id}/jobs': (github, { params }) => {
    const run = github.runs.find(({ id }) => id === Number(params.run_id))
    if (!run) throw new HttpError(404, 'Not Found')
    const jobs = run.failedJobs.map(({ name }, index) => ({ id: run.id * 100 + index, name, conclusion: 'failure' }))
    return { total_count: jobs.length, jobs }
  },
  'GET /repos/{owner}/{repo}/actions/jobs/{job_id}/logs': (github, { params }) => {
    const job = Number(params.job_id)
    const log = github.runs.find(({ id }) => id === Math.floor(job / 100))?.failedJobs[job % 100]?.log
    if (log === undefined) throw new HttpError(410, 'Gone')
    return log
  },
}
