import { isAbsolute } from 'node:path'
import type { JobResult } from '../bot/job.js'
import { runScanJob } from '../bot/scan-job.js'
import type { Sources } from '../features/index.js'
import { available, unavailable, type Reading } from '../lib/reading.js'
import { configAt, DEFAULT_CONFIG_PATH } from '../setup/config.js'
import { readGuardResults } from '../setup/guard-results.js'
import type { ActionContext } from './context.js'
import { uploadReport } from './files.js'

/** The default branch, if this run is on it. */
async function ownBranch({ payload }: ActionContext, { tracker, history }: Sources): Promise<Reading<string>> {
  const named = payload.repository?.default_branch
  const branch =
    named === undefined ? (tracker.available ? await tracker.value.defaultBranch() : tracker) : available(named)
  if (!branch.available) return unavailable(`the default branch is not known: ${branch.reason}`)
  // A step may have checked out another branch than the event's.
  const refs = [process.env.GITHUB_REF?.replace(/^refs\/heads\//, ''), await history.currentBranch()]
  const other = refs.find((ref) => ref && ref !== branch.value)
  return other ? unavailable(`this run is on ${other}, and only the default branch ${branch.value} may write`) : branch
}

function concernsLiveIssue({ payload: { issue, changes } }: ActionContext, label: string): boolean {
  const isLabelled = issue?.labels?.some(({ name }) => name.toLowerCase() === label.toLowerCase()) ?? true
  return (
    !issue?.pull_request &&
    (isLabelled || `${issue?.body ?? ''}${changes?.body?.from ?? ''}`.includes('<!-- decay-radar:start'))
  )
}

/** Undefined for an event on some other issue. */
export async function scanEvent(context: ActionContext, event: string): Promise<JobResult | undefined> {
  const { inputs, payload, client, checkout } = context
  const file = isAbsolute(inputs.config) ? inputs.config : `${checkout.root}/${inputs.config}`
  const sources = await context.sources(inputs.config === DEFAULT_CONFIG_PATH ? undefined : await configAt(file))
  const isAnswer = event === 'issues' || event === 'issue_comment'
  if (isAnswer && !concernsLiveIssue(context, sources.config.issue.label)) return undefined
  if (inputs.guardsResults !== '') sources.guardResults = readGuardResults(inputs.guardsResults)
  const from = payload.changes?.body?.from
  return runScanJob({
    client,
    sources,
    only: inputs.only,
    defaultBranch: await ownBranch(context, sources),
    keepsIssue: inputs.issue,
    storage: inputs.report,
    isDryRun: inputs.dryRun,
    isRerun: Number(process.env.GITHUB_RUN_ATTEMPT) > 1,
    cause: isAnswer ? 'answer' : event === 'schedule' ? 'schedule' : 'other',
    // A comment's earlier text is anybody's, and only a writer can edit the issue's own.
    edited: event === 'issues' && payload.issue && from ? { number: payload.issue.number, from } : undefined,
    upload: (report, run) => uploadReport(report, run, inputs.artifactName),
  })
}
