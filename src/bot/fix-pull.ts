import { openingMarker } from '../checklist/markers.js'
import type { Fix } from '../checklist/state.js'
import type { FileChange, Plan } from '../core/edit.js'
import type { Finding } from '../core/finding.js'
import type { RepositoryLinks } from '../core/links.js'
import { guardChanges } from '../edits/guards.js'
import { resolveEdits } from '../edits/resolve.js'
import type { EditRequest, Sources } from '../features/index.js'
import { explainFailure, isApiFailure, isTransient } from '../github/failures.js'
import * as git from '../github/git-data.js'
import { createPull, pullFiles, pullsFrom, updatePull, type StoredPull } from '../github/pulls.js'
import { messageOf, Refusal, UsageError } from '../lib/errors.js'
import { clipped } from '../lib/words.js'
import { fileModes, type Mode } from '../repo/modes.js'
import { planEdits } from '../scan/plan.js'
import { onOurBranch } from './branches.js'
import { branchName, inertTitle, pullBody, substanceOf, withdrawnBody } from './fix-text.js'
import { compareLink, whyNoPull } from './pull-refusal.js'
import type { BotClient } from './trust.js'

export type FixOutcome = Omit<Fix, 'isApproved' | 'act'> & { isUnneeded?: boolean }

export interface FixContext {
  client: BotClient
  sources: Sources
  links: RepositoryLinks
  defaultBranch: string
  issueNumber?: number
}

/** What an edit answers. */
export interface FixSubject {
  findings?: readonly Finding[]
  /** For its branch, where the files that it changes come and go. */
  name?: string
}

const TREE_TRAILER = 'Decay-Radar-Tree'

/** Our commits name their own tree, so one that a person amended is theirs. */
function isOurs({ message, tree }: git.StoredCommit): boolean {
  return message.includes(`${TREE_TRAILER}: ${tree}`)
}

function asStored({ path, bytes }: { path: string; bytes: Buffer }, mode: Mode | undefined): git.TreeChange {
  const stored = mode?.isConverted ? Buffer.from(bytes.toString('latin1').replaceAll('\r\n', '\n'), 'latin1') : bytes
  return { path, bytes: stored, isExecutable: mode?.isExecutable }
}

async function treeChanges({ workspace }: Sources, changes: readonly FileChange[]): Promise<git.TreeChange[]> {
  const uncommitted = new Set(await workspace.uncommitted())
  const dirty = changes.find(({ before }) => uncommitted.has(before?.path ?? ''))?.before?.path
  if (dirty !== undefined)
    throw new Refusal(`An earlier step of the workflow changed ${dirty}. Run Decay Radar on a fresh checkout.`)
  const modes = await fileModes(workspace.root)
  return changes.flatMap(({ before, after }) => [
    ...(before && before.path !== after?.path ? [{ path: before.path }] : []),
    ...(after ? [asStored(after, modes.get(before?.path ?? ''))] : []),
  ])
}

/** False when the branch holds a person's work. */
async function pushBranch(
  { client, sources }: FixContext,
  branch: string,
  title: string,
  changes: readonly FileChange[],
): Promise<boolean> {
  const head = sources.history.head ?? ''
  const tree = await git.createTree(
    client,
    (await git.getCommit(client, head)).tree,
    await treeChanges(sources, changes),
  )
  const commit = (): Promise<string> => git.createCommit(client, `${title}\n\n${TREE_TRAILER}: ${tree}`, tree, head)
  const tip = await git.branchHead(client, branch)
  if (tip === undefined) {
    await git.createBranch(client, branch, await commit())
    return true
  }
  const current = await git.getCommit(client, tip)
  if (!isOurs(current)) return false
  if (current.tree === tree) return true
  const sha = await commit()
  if ((await git.branchHead(client, branch)) !== tip) return false
  await git.moveBranch(client, branch, sha, { force: true })
  return true
}

/** An edit that was merged is still to be made: it was undone, unless the checkout is behind. Only a person asks twice. */
async function isWantedAgain({ client, sources, defaultBranch, issueNumber }: FixContext): Promise<boolean> {
  return issueNumber !== undefined && (await git.branchHead(client, defaultBranch)) === sources.history.head
}

async function planned({ sources }: FixContext, request: EditRequest): Promise<{ plan: Plan; changes: FileChange[] }> {
  // Files that the workflow left lying about are no work of anybody's; those that the edit touches are checked.
  const plan = await planEdits(
    sources,
    request.command === 'archive' ? { ...request, allowUncommitted: true } : request,
  )
  const { changes } = await guardChanges(sources.workspace, resolveEdits(sources.workspace, plan.edits), 'commit')
  return { plan, changes }
}

/** A command whose subject has left its place is refused, so the files that its pull request would move must tell. */
async function isDone(context: FixContext, pull: StoredPull, request: EditRequest): Promise<boolean> {
  try {
    return (await planned(context, request)).changes.length === 0
  } catch (error) {
    if (!(error instanceof Refusal || error instanceof UsageError)) throw error
    const files = await pullFiles(context.client, pull.number)
    const vacated = files.flatMap(({ kind, path, from }) => (kind === 'deleted' ? path : (from ?? [])))
    return vacated.length > 0 && !vacated.some((path) => context.sources.workspace.hasFile(path))
  }
}

/**
 * Closes a pull request of ours that nothing needs, unless it holds a person's commit. With a request, only once
 * that comes to no edit. True when there is no more to follow.
 */
export async function withdrawFix(context: FixContext, pull: StoredPull, request?: EditRequest): Promise<boolean> {
  const { client } = context
  try {
    if (request && !(await isDone(context, pull, request))) return false
    const tip = await git.branchHead(client, pull.branch)
    if (tip !== undefined && isOurs(await git.getCommit(client, tip)))
      await updatePull(client, pull.number, { state: 'closed', body: withdrawnBody(pull.body) })
    return true
  } catch (error) {
    if (isTransient(error)) throw error
    return false
  }
}

async function propose(
  context: FixContext,
  branch: string,
  { plan, changes }: { plan: Plan; changes: readonly FileChange[] },
  findings: readonly Finding[],
): Promise<FixOutcome> {
  const { client, links, defaultBranch, issueNumber } = context
  const title = inertTitle(plan.title)
  const pulls = await pullsFrom(client, branch)
  const open = pulls.find(({ state }) => state === 'open')
  const same = pulls.find(({ body }) => openingMarker(body)?.words[0] === substanceOf(plan))
  // A person may have edited the text of the one that they closed, and our marker with it.
  const decided = same ?? pulls.find(({ state, body }) => state === 'closed' && !openingMarker(body))
  if (!open && decided && !(decided.state === 'merged' && (await isWantedAgain(context))))
    return { status: decided.state === 'merged' ? 'merged' : 'closed', number: decided.number, isUnneeded: true }
  if (open && open === same && issueNumber === undefined)
    return { status: 'opened', number: open.number, isUnneeded: true }

  if (!(await pushBranch(context, branch, title, changes))) {
    const note = `The branch \`${branch}\` holds a person's commits, so it was left as it is.`
    return open
      ? { status: 'opened', number: open.number, note }
      : { status: 'refused', note: `${note} Delete it to have it made afresh.` }
  }
  const body = pullBody(context, plan, findings)
  if (open && open !== same) await updatePull(client, open.number, { title, body })
  if (open) return { status: 'opened', number: open.number }
  try {
    return {
      status: 'opened',
      number: (await createPull(client, { title, body, head: branch, base: defaultBranch })).number,
    }
  } catch (error) {
    // It is there from a request that failed, and no list shows it yet.
    if (/already exists/i.test(messageOf(error))) return { status: 'pending' }
    return { status: 'blocked', url: compareLink(links, defaultBranch, branch), note: whyNoPull(error) }
  }
}

/** Opens or updates the one pull request for an edit. It throws only where trying again may help. */
export async function openFix(
  context: FixContext,
  request: EditRequest,
  { findings = [], name }: FixSubject = {},
): Promise<FixOutcome> {
  try {
    const edit = await planned(context, request)
    const branch = branchName(request, edit.plan, name)
    if (edit.changes.length > 0)
      return await onOurBranch(context.client, branch, (ours) => propose(context, ours, edit, findings))
    // What the schedule asks for is in no memory, so its branch is all that names it.
    const earlier = context.issueNumber === undefined ? await pullsFrom(context.client, `decay-radar/${branch}`) : []
    for (const pull of earlier.filter(({ state }) => state === 'open')) await withdrawFix(context, pull)
    return { status: 'refused', note: edit.plan.summary[0] ?? 'There is nothing to change.', isUnneeded: true }
  } catch (error) {
    if (isTransient(error) || /already exists/i.test(isApiFailure(error) ? messageOf(error) : '')) throw error
    if (!isApiFailure(error)) return { status: 'refused', note: clipped(messageOf(error), 600) }
    const { reason, cure = '' } = explainFailure(error, 'contents: write')
    return { status: 'refused', note: `${reason}. ${cure}`.trim() }
  }
}
