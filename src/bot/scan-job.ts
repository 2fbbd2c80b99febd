import { pickBy } from 'es-toolkit'
import { unreportedChanges } from '../checklist/delta.js'
import { rememberedPaths } from '../checklist/moves.js'
import { newsSummary } from '../checklist/news.js'
import type { Reconciled } from '../checklist/reconcile.js'
import { checklistView } from '../checklist/view/index.js'
import { fixPhrase } from '../checklist/view/phrases.js'
import { issueLink, type RepositoryLinks } from '../core/links.js'
import { reportFolder, storedReports } from '../core/report-files.js'
import { isClean, type FeatureName, type Report, type Sources } from '../features/index.js'
import { dayOf } from '../lib/dates.js'
import { folded, paragraph, type Phrase } from '../lib/markdown/nodes.js'
import { available, unavailable, valueOf, type Reading, type Unavailable } from '../lib/reading.js'
import { scan } from '../scan/scan.js'
import { briefScan, issuesCited } from './brief-scan.js'
import { isOutdated } from './checkout-age.js'
import { findLiveIssue } from './find-issue.js'
import { openFix, type FixContext } from './fix-pull.js'
import { orWarning, type JobResult } from './job.js'
import { existsIn, movedFiles } from './moved-files.js'
import { memoryOf, readLiveIssue, type LiveIssue, type RecoverySources } from './read-issue.js'
import { isScanAskedFor } from './run-commands.js'
import { commitReport, findingsDigest, type StoredReport } from './store-report.js'
import { preview, syncIssue, type Synced } from './sync-issue.js'
import type { BotClient } from './trust.js'
import { USAGE } from './usage.js'

export interface ScanJob extends Pick<RecoverySources, 'edited'> {
  client: BotClient
  sources: Sources
  only: readonly FeatureName[]
  /** The default branch, when that is what was checked out. Only then is anything written to the repository. */
  defaultBranch: Reading<string>
  keepsIssue: boolean
  storage: 'artifact' | 'commit' | 'none'
  isDryRun: boolean
  /** A second attempt at a run has the commit of the first. */
  isRerun?: boolean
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
): Promise<StoredReport> {
  const { client, sources, storage, defaultBranch } = job
  const { report, warnings } = result
  const day = dayOf(report.now)
  const last = live?.state.report?.day === day ? live.state.report : undefined
  const isRepeat = last?.digest === findingsDigest(report)
  if (storage === 'commit' && defaultBranch.available) {
    const commit = (): Promise<StoredReport> =>
      commitReport(client, links, defaultBranch.value, reportFolder(sources.workspace), report)
    const committed = await orWarning(warnings, 'The report is an artifact and not a commit', 'contents: write', commit)
    if (committed) return committed
  }
  const filed = storedReports(sources.workspace.files).findLast((file) => file.day === day)?.run ?? 0
  return job.upload(report, isRepeat ? last.run : Math.max(last?.run ?? 0, filed) + 1)
}

/** `outdated` says why this checkout may write nothing. */
async function readLive(job: ScanJob): Promise<{ live?: LiveIssue; isScanAskedFor?: boolean; outdated?: Unavailable }> {
  const { client, sources, edited, defaultBranch, isRerun } = job
  const issue = await findLiveIssue(client, sources.config.issue.label)
  const live = issue && (await readLiveIssue(client, issue, { ...sources, edited }))
  const branch = valueOf(defaultBranch)
  if (
    branch !== undefined &&
    (await isOutdated({ client, history: sources.history, branch, isRerun }, live?.state.head))
  )
    return { live, outdated: unavailable(`this run is of an older commit than ${branch} has now. Start a new run`) }
  return {
    live,
    isScanAskedFor: live && job.cause === 'answer' && (await isScanAskedFor(client, live, dayOf(sources.now))),
  }
}

function checklistOf({ state: before }: LiveIssue, { state, delta }: Reconciled): Report['checklist'] {
  const answers = Object.entries(state.answers).map(([id, answer]) => [id, { ...answer, item: undefined }] as const)
  const since = before.lastRun && (before.report?.day ?? before.lastRun)
  return {
    answers: Object.fromEntries(answers),
    handled: state.handled,
    changes: since ? { since, ...unreportedChanges(before.unreported, delta) } : undefined,
  }
}

async function tendCatalog(context: FixContext, { notes, warnings }: JobResult): Promise<void> {
  const fix = await orWarning(warnings, 'The catalog was not tended', 'contents: write', () =>
    openFix(context, { command: 'catalog', action: 'fix' }),
  )
  if (fix && !fix.isUnneeded) notes.push(paragraph('`catalog --fix`: ', fixPhrase(fix)))
}

/** One job serves schedules, pushes, ticks and commands: pending runs get dropped, so whichever survives catches up. */
export async function runScanJob(job: ScanJob): Promise<JobResult> {
  const { client, keepsIssue, isDryRun, cause } = job
  const warnings: string[] = []
  const found = keepsIssue
    ? await orWarning(warnings, 'The live issue was neither read nor written', 'issues: write', () => readLive(job))
    : undefined
  const { live, outdated } = found ?? {}
  const defaultBranch = outdated ?? job.defaultBranch
  const memory = live
    ? available(memoryOf(live.issue.number, live.state, live.body.boxes))
    : unavailable(found ? 'there is no live issue' : 'the live issue was not read')
  const sources = { ...job.sources, memory }
  const isBrief = cause === 'answer' && live?.state.lastRun !== undefined && !found?.isScanAskedFor
  const only = job.only.filter((name) => !isBrief || name !== 'radar')
  const report = await (isBrief ? briefScan(sources, only) : scan(sources, { only }))
  const moved = await movedFiles(sources, live ? rememberedPaths(live.state) : [])
  const rulesOff = Object.keys(pickBy(sources.config.rules, (level) => level === 'off'))
  const scanned = { report, isBrief, moved, rulesOff, exists: existsIn(sources) }
  const result: JobResult = { report, issueNumber: live?.issue.number, notes: [], warnings }
  const note = (...phrase: Phrase[]): number => result.notes.push(paragraph(phrase))
  // Links in the live issue follow the branch, so that a new commit alone changes nothing there.
  const links: RepositoryLinks = { repository: sources.repository, ref: 'HEAD' }

  const previewed = preview(scanned, live)
  const hasForgotten = live && !live.isForeign && live.state.lastRun === undefined
  const news = hasForgotten ? '' : newsSummary(previewed.delta, links)
  if (isDryRun || !keepsIssue) result.news = news
  if (isDryRun) {
    note('This was a dry run: nothing was written.')
    if (keepsIssue && !isClean(report))
      result.notes.push(folded('The live issue would read', checklistView(previewed.state, { links, usage: USAGE })))
    return result
  }
  if (live) report.checklist = checklistOf(live, previewed)
  const isStored = !isBrief && !isClean(report) && job.storage !== 'none'
  const stored = isStored ? await storeReport({ ...job, defaultBranch }, links, result, live) : undefined
  if (stored) note(stored.note)
  if (isBrief) note('This run served the live issue. The radar waits for the next scan, or for `/radar run`.')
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
    const rescan = isBrief
      ? (ids: readonly string[]) => briefScan(sources, only, issuesCited(live.state, ids))
      : undefined
    const sync = { ...context, ...scanned, rescan, warnings, stored: newest, edited: job.edited }
    const synced = await orWarning(warnings, 'The live issue was not written', 'issues: write', () =>
      syncIssue(sync, live),
    )
    if (synced?.issueNumber !== undefined) {
      Object.assign(result, { issueNumber: synced.issueNumber, news })
      const rebuilt = synced.rebuiltFrom && ` Its memory was rebuilt from ${synced.rebuiltFrom}.`
      note('The live issue ', issueLink(links, synced.issueNumber), ` ${OUTCOMES[synced.outcome]}.`, rebuilt)
    }
  }
  if (cause === 'schedule' && sources.config.issue.catalogFix && only.includes('catalog'))
    await tendCatalog(context, result)
  return result
}
