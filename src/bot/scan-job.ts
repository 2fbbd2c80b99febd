import { checklistView, fixPhrase } from '../checklist/view.js'
import { issueLink, type RepositoryLinks } from '../core/links.js'
import { reportFolder, storedReports } from '../core/report-files.js'
import { isClean, type FeatureName, type Report, type Sources } from '../features/index.js'
import { dayOf } from '../lib/dates.js'
import { folded, paragraph, type Phrase } from '../lib/markdown/nodes.js'
import { available, unavailable, type Reading } from '../lib/reading.js'
import { scan } from '../scan/scan.js'
import { findLiveIssue } from './find-issue.js'
import { openFix } from './fix-pull.js'
import { orWarning, type JobResult } from './job.js'
import { memoryOf, readLiveIssue, type LiveIssue, type RecoverySources } from './read-issue.js'
import { commitReport, findingsDigest, type StoredReport } from './store-report.js'
import { previewState, syncIssue, type Synced } from './sync-issue.js'
import type { BotClient } from './trust.js'

export interface ScanJob extends Pick<RecoverySources, 'edited'> {
  client: BotClient
  sources: Sources
  only: readonly FeatureName[]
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
  links: RepositoryLinks,
  result: JobResult,
  live: LiveIssue | undefined,
): Promise<StoredReport | undefined> {
  const { client, sources, storage, defaultBranch } = job
  const { report, warnings } = result
  const day = dayOf(report.now)
  const last = live?.state.report?.day === day ? live.state.report : undefined
  const isRepeat = last?.digest === findingsDigest(report)
  if (isRepeat && job.cause === 'answer') return undefined
  if (storage === 'commit' && defaultBranch.available) {
    const commit = (): Promise<StoredReport> =>
      commitReport(client, links, defaultBranch.value, reportFolder(sources.workspace), report)
    const committed = await orWarning(warnings, 'The report is an artifact and not a commit', 'contents: write', commit)
    if (committed) return committed
  }
  const filed = storedReports(sources.workspace.files).findLast((file) => file.day === day)?.run ?? 0
  return job.upload(report, isRepeat ? last.run : Math.max(last?.run ?? 0, filed) + 1)
}

async function readLive({ client, sources, edited }: ScanJob): Promise<{ live?: LiveIssue }> {
  const issue = await findLiveIssue(client, sources.config.issue.label)
  return { live: issue && (await readLiveIssue(client, issue, { ...sources, edited })) }
}

/** One job serves schedules, pushes, ticks and commands: pending runs get dropped, so whichever survives does it all. */
export async function runScanJob(job: ScanJob): Promise<JobResult> {
  const { client, only, defaultBranch, keepsIssue, isDryRun } = job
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
  const links: RepositoryLinks = { repository: sources.repository, ref: 'HEAD' }

  const preview = previewState({ report, links }, live)
  if (isDryRun) {
    note('This was a dry run: nothing was written.')
    if (keepsIssue && !isClean(report))
      result.notes.push(folded('The live issue would read', checklistView(preview, links, 10)))
    return result
  }
  const answers = Object.entries(preview.answers).map(([id, answer]) => [id, { ...answer, item: undefined }] as const)
  if (live) report.checklist = { answers: Object.fromEntries(answers), handled: preview.handled }
  const stored = isClean(report) || job.storage === 'none' ? undefined : await storeReport(job, links, result, live)
  if (stored) note(stored.note)
  result.run = stored?.run
  if (!defaultBranch.available) {
    if (keepsIssue || job.storage === 'commit')
      note(`Nothing was written to the repository, because ${defaultBranch.reason}.`)
    return result
  }

  const context = { client, sources, links, defaultBranch: defaultBranch.value }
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
        issueLink(links, synced.issueNumber),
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
