import { isAbsolute } from 'node:path'
import type { JobResult } from '../bot/job.js'
import { runScanJob } from '../bot/scan-job.js'
import { DEFAULT_CONFIG_PATH } from '../model/config/index.js'
import { available, unavailable, type Reading } from '../model/reading.js'
import type { Sources } from '../model/sources.js'
import { configAt } from '../setup/config.js'
import { readGuardResults } from '../setup/guard-results.js'
import { uploadReport } from './files.js'
import type { Stage } from './stage.js'

/** The default branch, if this run is on it. */
async function ownBranch({ payload }: Stage, { tracker, history }: Sources): Promise<Reading<string>> {
  const named = payload.repository?.default_branch
  const branch =
    named === undefined ? (tracker.available ? await tracker.value.defaultBranch() : tracker) : available(named)
  if (!branch.available) return unavailable(`the default branch is not known: ${branch.reason}`)
  // A step may have checked out another branch than the event's.
  const refs = [process.env.GITHUB_REF?.replace(/^refs\/heads\//, ''), await history.currentBranch()]
  const other = refs.find((ref) => ref && ref !== branch.value)
  return other ? unavailable(`this run is on ${other}, and only the default branch ${branch.value} may write`) : branch
}

function concernsLiveIssue({ payload: { issue, changes } }: Stage, label: string): boolean {
  const isLabelled = issue?.labels?.some(({ name }) => name.toLowerCase() === label.toLowerCase()) ?? true
  return (
    !issue?.pull_request &&
    (isLabelled || `${issue?.body ?? ''}${changes?.body?.from ?? ''}`.includes('<!-- decay-radar:start'))
  )
}

/** Undefined for an event on some other issue. */
export async function scanEvent(stage: Stage, event: string): Promise<JobResult | undefined> {
  const { inputs, payload, hub, checkout } = stage
  const file = isAbsolute(inputs.config) ? inputs.config : `${checkout.root}/${inputs.config}`
  const sources = await stage.sources(inputs.config === DEFAULT_CONFIG_PATH ? undefined : configAt(file))
  const isAnswer = event === 'issues' || event === 'issue_comment'
  if (isAnswer && !concernsLiveIssue(stage, sources.config.issue.label)) return undefined
  if (inputs.guardsResults !== '') sources.guardResults = readGuardResults(inputs.guardsResults)
  const from = payload.changes?.body?.from
  return runScanJob({
    hub,
    sources,
    only: inputs.only,
    defaultBranch: await ownBranch(stage, sources),
    keepsIssue: inputs.issue,
    storage: inputs.report,
    isDryRun: inputs.dryRun,
    cause: isAnswer ? 'answer' : event === 'schedule' ? 'schedule' : 'other',
    // A comment's earlier text is anybody's, and only a writer can edit the issue's own.
    edited: event === 'issues' && payload.issue && from ? { number: payload.issue.number, from } : undefined,
    upload: (report, run) => uploadReport(report, run, inputs.artifactName),
  })
}
