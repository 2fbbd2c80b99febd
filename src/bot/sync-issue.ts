import { setTimeout as sleep } from 'node:timers/promises'
import { applyBoxes, type Responses } from '../checklist/answers.js'
import { collectItems, type CollectedItems } from '../checklist/collect-items.js'
import { composeBody, spillComment, type Composed } from '../checklist/compose.js'
import { openingMarker } from '../checklist/markers.js'
import { extractNotes } from '../checklist/notes.js'
import { planUpdate } from '../checklist/plan-update.js'
import { reconcile } from '../checklist/reconcile.js'
import { emptyState, type State } from '../checklist/state.js'
import type { Report } from '../features/index.js'
import { isRateLimit, isTransient, secondsToWait } from '../github/failures.js'
import {
  createComment,
  createIssue,
  ensureLabel,
  getIssue,
  hasLabel,
  updateComment,
  updateIssue,
} from '../github/issues.js'
import { dayOf } from '../lib/dates.js'
import { messageOf } from '../lib/errors.js'
import { openApprovedFixes } from './approvals.js'
import { findLiveIssue, UnwritableIssue } from './find-issue.js'
import type { FixContext } from './fix-pull.js'
import { readLiveIssue, type LiveIssue, type RecoverySources } from './read-issue.js'
import { runCommands } from './run-commands.js'

const PASSES = 5

export interface Sync extends Omit<FixContext, 'issueNumber'>, Pick<RecoverySources, 'edited'> {
  report: Report
  /** The newest stored report, if this run stored one. */
  stored?: State['report']
}

export interface Synced {
  issueNumber?: number
  outcome: 'created' | 'updated' | 'reopened' | 'closed' | 'unchanged'
  rebuiltFrom?: string
}

/** A pass found that the issue had moved on under it. */
class Overtaken extends Error {}

function composed({ links }: Sync, state: State, live?: LiveIssue): Composed {
  const notes = live ? extractNotes(live.body.region, live.state.written, live.rebuiltFrom === undefined) : []
  const result = composeBody(state, links, live?.body ?? { before: '', after: '' }, notes)
  if (!result)
    throw new UnwritableIssue(
      'The live issue has no room left for the checklist, so it was left as it is. Move some of its other text into a comment.',
    )
  return result
}

/** Spills go into comments that the present body does not name, so that it stays whole until it is replaced. */
async function writeSpills(
  { client }: Sync,
  { issue, own, spills: named }: LiveIssue,
  spills: Composed['spills'],
): Promise<void> {
  const comments = own.filter(({ kind }) => kind === 'spill')
  const spare = comments.filter(({ words: [digest = ''] }) => !named.includes(digest) && !spills.has(digest))
  for (const [digest, data] of spills) {
    if (comments.some(({ words }) => words[0] === digest && words[1] === data)) continue
    const reused = spare.pop()
    await (reused
      ? updateComment(client, reused.id, spillComment(digest, data))
      : createComment(client, issue.number, spillComment(digest, data)))
  }
}

async function postDelta({ client }: Sync, { issue, own }: LiveIssue, { delta }: State): Promise<void> {
  const key = openingMarker(delta ?? '')?.words[0]
  if (delta !== undefined && !own.some(({ kind, words }) => kind === 'delta' && words[0] === key))
    await createComment(client, issue.number, delta)
}

/** The state that the scan and the ticks alone come to. It writes nothing. */
export function previewState(sync: Pick<Sync, 'report' | 'links'>, live: LiveIssue | undefined): State {
  const previous = live?.state ?? emptyState()
  return reconcile(
    previous,
    collectItems(previous, sync.report, live?.body.boxes),
    applyBoxes(previous, live?.body.boxes ?? [], dayOf(sync.report.now)),
    sync.report,
  ).state
}

async function openIssue(sync: Sync): Promise<Synced> {
  const { client, report, sources, stored } = sync
  const { state, openCount } = reconcile(emptyState(), collectItems(emptyState(), report), emptyState(), report)
  if (openCount === 0) return { outcome: 'unchanged' }
  const { label, title = `radar: ${client.repo.repo} — what is due for another look` } = sources.config.issue
  const { body, spills } = composed(sync, { ...state, report: stored })
  await ensureLabel(client, label)
  const { number } = await createIssue(client, title, body, label)
  for (const [digest, data] of spills) await createComment(client, number, spillComment(digest, data))
  return { issueNumber: number, outcome: 'created' }
}

async function catchUp(sync: Sync, live: LiveIssue, items: CollectedItems['items']): Promise<Responses> {
  const context = { ...sync, items, issueNumber: live.issue.number }
  const ticked = applyBoxes(live.state, live.body.boxes, dayOf(sync.report.now))
  const current = Object.fromEntries(Object.entries(ticked.fixes).filter(([id]) => items.has(id)))
  const responses = await runCommands(context, live, { ...ticked, fixes: current })
  return { ...responses, fixes: await openApprovedFixes(context, responses.fixes) }
}

async function updateLive(sync: Sync, live: LiveIssue): Promise<Synced> {
  const { client, report, links, sources, stored } = sync
  const { issue, rebuiltFrom } = live
  await postDelta(sync, live, live.state)
  const collected = collectItems(live.state, report, live.body.boxes)
  const reconciled = reconcile(live.state, collected, await catchUp(sync, live, collected.items), report)
  // An issue that people keep is taken over only when we have something to add, and never just to close it.
  if (live.isForeign && reconciled.openCount === 0) return { issueNumber: issue.number, outcome: 'unchanged' }
  const { state, shouldBeOpen, isWorthWriting } = planUpdate(
    { ...live, isOpen: issue.isOpen },
    reconciled,
    links,
    stored,
  )

  const { label } = sources.config.issue
  const isLabelled = hasLabel(issue, label)
  if (!isWorthWriting && isLabelled && rebuiltFrom === undefined)
    return { issueNumber: issue.number, outcome: 'unchanged' }

  const { body, spills } = composed(sync, state, live)
  await writeSpills(sync, live, spills)
  if (!isLabelled) await ensureLabel(client, label)
  const latest = await getIssue(client, issue.number)
  if (latest.body !== issue.body || latest.isOpen !== issue.isOpen)
    throw new Overtaken('it kept changing while it was being updated')
  const written = await updateIssue(client, issue.number, {
    body,
    ...(shouldBeOpen !== issue.isOpen && { state: shouldBeOpen ? 'open' : 'closed' }),
    ...(!isLabelled && { labels: [...latest.labels, label] }),
  })
  if (written.body.trim() !== body.trim()) throw new Overtaken('GitHub accepted the new text, but kept the old')
  await postDelta(sync, live, state)
  return {
    issueNumber: issue.number,
    rebuiltFrom,
    outcome: shouldBeOpen === issue.isOpen ? 'updated' : shouldBeOpen ? 'reopened' : 'closed',
  }
}

/**
 * Brings the live issue up to date. Every pass starts from a fresh reading and repeats nothing that took,
 * so a tick that lands meanwhile, or a write whose answer was lost, only means another pass.
 */
export async function syncIssue(sync: Sync, known: number | undefined): Promise<Synced> {
  const { client, sources, edited } = sync
  for (let pass = 1; ; pass++) {
    try {
      const issue =
        known === undefined ? await findLiveIssue(client, sources.config.issue.label) : await getIssue(client, known)
      return await (issue
        ? updateLive(sync, await readLiveIssue(client, issue, { ...sources, edited }))
        : openIssue(sync))
    } catch (error) {
      const mayPass =
        error instanceof Overtaken ||
        /already exists/i.test(messageOf(error)) ||
        (isTransient(error) && !isRateLimit(error))
      if (mayPass && pass < PASSES) continue
      const seconds = secondsToWait(error)
      if (seconds !== undefined && pass < PASSES && client.mayWait(seconds)) {
        await sleep(seconds * 1000)
        continue
      }
      throw error instanceof Overtaken
        ? new UnwritableIssue(`The live issue was not updated, because ${error.message}. The next run tries again.`)
        : error
    }
  }
}
