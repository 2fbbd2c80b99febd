import { checklistView, fixPhrase } from '../checklist/view.js'
import { issueLink, type Site } from '../markdown/cite.js'
import { folded, paragraph, type Phrase } from '../markdown/nodes.js'
import { dayOf } from '../model/dates.js'
import { available, unavailable, type Reading } from '../model/reading.js'
import { reportFolder, storedReports } from '../model/report-files.js'
import { isClean, type AnalyzerName, type Report } from '../model/report.js'
import type { Sources } from '../model/sources.js'
import { scan } from '../scan/scan.js'
import { findLiveIssue } from './find-issue.js'
import { openFix } from './fix-pull.js'
import { orWarning, type JobResult } from './job.js'
import { memoryOf, recall, type Recall, type Recalled } from './recall.js'
import { commitReport, findingsDigest, type StoredReport } from './store-report.js'
import { previewState, syncIssue, type Synced } from './sync-issue.js'
import type { Hub } from './trust.js'

export interface ScanJob extends Pick<Recall, 'edited'> {
  hub: Hub
  sources: Sources
  only: readonly AnalyzerName[]
  /** The default branch, when that is what was checked out. Only then is anything written to the repository. */
  defaultBranch: Reading<string>
  keepsIssue: boolean
  storage: 'artifact' | 'commit' | 'none'
  isDryRun: boolean
  /** `answer`: a tick or a comment started it. */
  cause: 'schedule' | 'answer' | 'other'
  upload(report: Report, run: number): Promise<StoredReport>
}

const OUTCOMES: Record<Synced['outcome'], string> = {
  created: 'was opened',
  updated: 'was updated',
  reopened: 'was reopened',
  closed: 'was closed, as nothing is open',
  unchanged: 'needed no change',
}

async function storeReport(
  job: ScanJob,
  site: Site,
  result: JobResult,
  live: Recalled | undefined,
): Promise<StoredReport | undefined> {
  const { hub, sources, storage, defaultBranch } = job
  const { report, warnings } = result
  const day = dayOf(report.now)
  const last = live?.state.report?.day === day ? live.state.report : undefined
  const isRepeat = last?.digest === findingsDigest(report)
  if (isRepeat && job.cause === 'answer') return undefined
  if (storage === 'commit' && defaultBranch.available) {
    const commit = (): Promise<StoredReport> =>
      commitReport(hub, site, defaultBranch.value, reportFolder(sources.workspace), report)
    const committed = await orWarning(warnings, 'The report is an artifact and not a commit', 'contents: write', commit)
    if (committed) return committed
  }
  const filed = storedReports(sources.workspace.files).findLast((file) => file.day === day)?.run ?? 0
  return job.upload(report, isRepeat ? last.run : Math.max(last?.run ?? 0, filed) + 1)
}

async function readLive({ hub, sources, edited }: ScanJob): Promise<{ live?: Recalled }> {
  const issue = await findLiveIssue(hub, sources.config.issue.label)
  return { live: issue && (await recall(hub, issue, { ...sources, edited })) }
}

/** One job serves schedules, pushes, ticks and commands: pending runs get dropped, so whichever survives does it all. */
export async function runScanJob(job: ScanJob): Promise<JobResult> {
  const { hub, only, defaultBranch, keepsIssue, isDryRun } = job
  const warnings: string[] = []
  const found = keepsIssue
    ? await orWarning(warnings, 'The live issue was neither read nor written', 'issues: write', () => readLive(job))
    : undefined
  const live = found?.live
  const memory = live
    ? available(memoryOf(live.issue.number, live.state, live.body.boxes))
    : unavailable(found ? 'there is no live issue' : 'the live issue was not read')
  const sources = { ...job.sources, memory }
  const report = await scan(sources, { only })
  const result: JobResult = { report, issueNumber: live?.issue.number, notes: [], warnings }
  const note = (...phrase: Phrase[]): number => result.notes.push(paragraph(phrase))
  // Links in the live issue follow the branch, so that a new commit alone changes nothing there.
  const site: Site = { repository: sources.repository, ref: 'HEAD' }

  const preview = previewState({ report, site }, live)
  if (isDryRun) {
    note('This was a dry run: nothing was written.')
    if (keepsIssue && !isClean(report))
      result.notes.push(folded('The live issue would read', checklistView(preview, site, 10)))
    return result
  }
  const answers = Object.entries(preview.answers).map(([id, answer]) => [id, { ...answer, item: undefined }] as const)
  if (live) report.checklist = { answers: Object.fromEntries(answers), handled: preview.handled }
  const stored = isClean(report) || job.storage === 'none' ? undefined : await storeReport(job, site, result, live)
  if (stored) note(stored.note)
  result.run = stored?.run
  if (!defaultBranch.available) {
    if (keepsIssue || job.storage === 'commit')
      note(`Nothing was written to the repository, because ${defaultBranch.reason}.`)
    return result
  }

  const context = { hub, sources, site, defaultBranch: defaultBranch.value }
  if (found) {
    const newest = stored && {
      day: dayOf(report.now),
      run: stored.run,
      digest: findingsDigest(report),
      url: stored.url,
    }
    const sync = (): Promise<Synced> =>
      syncIssue({ ...context, report, stored: newest, edited: job.edited }, live?.issue.number)
    const synced = await orWarning(warnings, 'The live issue was not written', 'issues: write', sync)
    result.issueNumber = synced?.issueNumber ?? result.issueNumber
    if (synced?.issueNumber !== undefined) {
      note(
        'The live issue ',
        issueLink(site, synced.issueNumber),
        ` ${OUTCOMES[synced.outcome]}.`,
        synced.rebuiltFrom && ` Its memory was rebuilt from ${synced.rebuiltFrom}.`,
      )
    }
  }
  if (job.cause === 'schedule' && sources.config.issue.catalogFix && only.includes('catalog')) {
    const fix = await orWarning(warnings, 'The catalog was not tended', 'contents: write', () =>
      openFix(context, { command: 'catalog', action: 'fix' }),
    )
    if (fix && !fix.isUnneeded) note('`catalog --fix`: ', fixPhrase(fix))
  }
  return result
}
