import { setTimeout as sleep } from 'node:timers/promises'
import { collectItems } from '../checklist/collect-items.js'
import { spillComment } from '../checklist/compose.js'
import type { Scanned } from '../checklist/items.js'
import { deltaComment } from '../checklist/news.js'
import { extractNotes, withNewIds } from '../checklist/notes.js'
import { isWorthWriting, planUpdate } from '../checklist/plan-update.js'
import { reconcile, type Reconciled } from '../checklist/reconcile.js'
import { emptyState, type State } from '../checklist/state.js'
import { takeStock, type Stock } from '../checklist/take-stock.js'
import { isRateLimit, isTransient, secondsToWait } from '../github/failures.js'
import { createComment, createIssue, ensureLabel, getIssue, hasLabel } from '../github/issues.js'
import { messageOf } from '../lib/errors.js'
import { serveFixes, type ApprovalContext } from './approvals.js'
import { findLiveIssue, UnwritableIssue } from './find-issue.js'
import { outboxes, type Outbox } from './outbox.js'
import { readLiveIssue, type LiveIssue, type RecoverySources } from './read-issue.js'
import { runCommands } from './run-commands.js'
import type { BotClient } from './trust.js'
import { USAGE } from './usage.js'
import { composed, Overtaken, preparedBody, replaceBody, unchangedIssue } from './write-issue.js'

const PASSES = 5

export interface Sync
  extends Omit<ApprovalContext, 'issueNumber' | 'stands'>, Scanned, Pick<RecoverySources, 'edited'> {
  /** The newest stored report, if this run stored one. */
  stored?: State['report']
  warnings: string[]
}

export interface Synced {
  issueNumber?: number
  outcome: 'created' | 'updated' | 'reopened' | 'closed' | 'unchanged'
  rebuiltFrom?: string
}

/** What the scan and the ticks alone come to. It writes nothing. */
export function preview(scanned: Scanned, live: LiveIssue | undefined): Reconciled {
  return reconcile(takeStock(live?.state ?? emptyState(), live?.body.boxes ?? [], scanned), scanned)
}

function usualTitle({ repo }: BotClient): string {
  return `radar: ${repo.repo} — what is due for another look`
}

/** `mayCreate` says no from the first try on: a request that failed may have taken, though no list shows it yet. */
async function openIssue(sync: Sync, tries: { mayCreate: boolean }): Promise<Synced> {
  const { client, sources, links, stored } = sync
  const { state, openCount } = preview(sync, undefined)
  if (openCount === 0) return { outcome: 'unchanged' }
  if (!tries.mayCreate)
    throw new UnwritableIssue(
      'GitHub did not say whether it opened the live issue. The next run finds it, or opens it.',
    )
  const { label, title = usualTitle(client) } = sources.config.issue
  const first = { ...state, report: stored, isOurOwn: true }
  const { body, spills } = composed(first, { links, usage: USAGE }, { before: '', after: '', notes: [] })
  await ensureLabel(client, label)
  const { number } = await createIssue(client, title, body, label).catch((error: unknown) => {
    tries.mayCreate = isRateLimit(error)
    throw error
  })
  tries.mayCreate = false
  for (const [digest, data] of spills) await createComment(client, number, spillComment(digest, data))
  return { issueNumber: number, outcome: 'created' }
}

/** Serves the commands and the approvals. */
async function catchUp(sync: Sync, live: LiveIssue, outbox: Outbox): Promise<Stock> {
  const stock = takeStock(live.state, live.body.boxes, sync)
  const stands = (id: string): boolean => stock.collected.items.has(id)
  const context = { ...sync, ...stock, outbox, stands, issueNumber: live.issue.number }
  const { restored, ...responses } = await runCommands(context, live)
  const unstruck = [...restored.map((id) => ({ id, isStruck: false })), ...live.body.boxes]
  return {
    ...stock,
    collected: restored.length > 0 ? collectItems(stock.previous, sync, unstruck) : stock.collected,
    responses: { ...responses, fixes: await serveFixes(context, responses) },
  }
}

async function updateLive(sync: Sync, live: LiveIssue, outbox: Outbox): Promise<Synced> {
  const { client, links, sources, stored } = sync
  const { issue, rebuiltFrom } = live
  const unchanged = { issueNumber: issue.number, outcome: 'unchanged' } as const
  for (const comment of live.state.unsent) await outbox.post(comment)
  const stock = await catchUp(sync, live, outbox)
  const reconciled = reconcile(stock, sync)
  // An issue that people keep is taken over only when we have something to add.
  if (live.isForeign && reconciled.openCount === 0) return unchanged
  // The first release did not note that it had opened the issue, so with a person's token only the title tells.
  const isPersons = !issue.author.isBot && !live.state.isOurOwn && issue.title !== usualTitle(client)
  const present = { ...live, isOpen: issue.isOpen, isPersons }
  const update = planUpdate(present, reconciled, stored)
  // Before the body, which then need not remember it: a comment that a person deletes stays deleted.
  if (update.isTold) await outbox.post(deltaComment(reconciled.delta, update.state, links))
  const state = { ...update.state, unsent: outbox.unsent() }

  const { label } = sources.config.issue
  if (!isWorthWriting(present, { ...update, state }) && hasLabel(issue, label) && rebuiltFrom === undefined) {
    // A brief run has read it from a list, which may lag behind the very tick that started the run.
    if (sync.isBrief) await unchangedIssue(client, issue)
    return unchanged
  }
  const notes = withNewIds(extractNotes(live.body.region, live.state.written, rebuiltFrom === undefined), stock.newIds)
  const body = await preparedBody(client, live, state, { links, usage: USAGE }, { ...live.body, notes })
  const isOpen = update.shouldBeOpen
  await replaceBody(client, issue, { body, isOpen, label })
  return {
    issueNumber: issue.number,
    rebuiltFrom,
    outcome: isOpen === issue.isOpen ? 'updated' : isOpen ? 'reopened' : 'closed',
  }
}

/**
 * Brings the live issue up to date. Every pass starts from a fresh reading and repeats nothing that took,
 * so a tick that lands meanwhile, or a write whose answer was lost, only means another pass.
 */
export async function syncIssue(sync: Sync, known: LiveIssue | undefined): Promise<Synced> {
  const { client, sources, edited, warnings } = sync
  const [outboxOf, tries] = [outboxes(client, warnings), { mayCreate: true }]
  const readAgain = async (): Promise<LiveIssue | undefined> => {
    const issue = await (known
      ? getIssue(client, known.issue.number)
      : findLiveIssue(client, sources.config.issue.label))
    return issue && readLiveIssue(client, issue, { ...sources, edited })
  }
  for (let pass = 1; ; pass++) {
    try {
      const live = pass === 1 && sync.isBrief && known ? known : await readAgain()
      return await (live ? updateLive(sync, live, outboxOf(live)) : openIssue(sync, tries))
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
