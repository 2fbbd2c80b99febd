import { mark, openingMarker } from '../checklist/markers.js'
import type { Fix } from '../checklist/state.js'
import type { FileChange, Plan } from '../core/edit.js'
import type { Finding } from '../core/finding.js'
import { citeEvidence, citeFinding, issueLink, type RepositoryLinks } from '../core/links.js'
import { guardChanges } from '../edits/guards.js'
import { resolveEdits } from '../edits/resolve.js'
import type { EditRequest, Sources } from '../features/index.js'
import { explainFailure, isApiFailure, isTransient } from '../github/failures.js'
import * as git from '../github/git-data.js'
import { createPull, pullsFrom, updatePullBody } from '../github/pulls.js'
import { shortDigest } from '../lib/digest.js'
import { messageOf, Refusal } from '../lib/errors.js'
import { item, list, paragraph, section } from '../lib/markdown/nodes.js'
import { toMarkdown } from '../lib/markdown/write.js'
import { folderOf, nameOf, stemOf } from '../lib/paths.js'
import { clipped } from '../lib/words.js'
import { fileModes, type Mode } from '../repo/modes.js'
import { planEdits } from '../scan/plan.js'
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

const MOST_LINES = 40
const TREE_TRAILER = 'Decay-Radar-Tree'
const ABOUT_CHECKS =
  'A pull request opened with the default `GITHUB_TOKEN` runs its checks only once a person approves them. Closing it without a merge is final: it is not opened again.'

/** One branch for one subject, however it was asked for. */
function branchFor(request: EditRequest, { edits }: Plan): string {
  const moved = edits.filter(({ kind }) => kind === 'move')
  const paths = (moved.length > 0 ? moved : edits)
    .map(({ path }) => path)
    .sort((a, b) => a.length - b.length || (a < b ? -1 : 1))
  const isSweep = request.command === 'catalog' && request.action === 'fix'
  const subject = isSweep
    ? [request.scope ?? 'fix']
    : request.command === 'archive'
      ? [folderOf(paths[0] ?? '')]
      : paths
  const name = (request.command === 'archive' ? nameOf : stemOf)(subject[0] ?? '')
  return `decay-radar/${request.command}-${name
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, '-')
    .slice(0, 40)}-${shortDigest(...subject)}`
}

/** The same for the same edit on another day. */
function substanceOf({ edits }: Plan): string {
  const parts = edits.map((edit) => [
    edit.kind,
    edit.path,
    'to' in edit && edit.to,
    'splices' in edit && edit.splices.map(({ text }) => text),
  ])
  return shortDigest(JSON.stringify(parts).replace(/\d{4}(-\d\d){2,5}/g, ''))
}

/** A title becomes a commit subject, where no code span can disarm a reference or a mention. */
function inertTitle(title: string): string {
  return clipped(title.replace(/[#@[\]]|:\/\/|(?<=GH)-|\p{Cc}/giu, ' '), 120)
}

function pullBody({ links, issueNumber }: FixContext, plan: Plan, finding: Finding | undefined): string {
  const lines = (all: readonly string[]): string[] => [
    ...all.slice(0, MOST_LINES).map((line) => clipped(line, 400)),
    ...(all.length > MOST_LINES ? [`${all.length - MOST_LINES} more`] : []),
  ]
  return toMarkdown(
    mark('fix', substanceOf(plan)),
    paragraph(
      issueNumber === undefined
        ? 'The configuration asks for this on schedule.'
        : ['This was approved in ', issueLink(links, issueNumber), '.'],
    ),
    list(lines(plan.summary)),
    finding &&
      section(
        3,
        'Evidence',
        list([
          item(
            citeFinding(links, finding),
            list(finding.evidence.slice(0, 10).map((entry) => citeEvidence(links, entry))),
          ),
        ]),
      ),
    section(3, 'To check', list(lines(plan.warnings))),
    paragraph(ABOUT_CHECKS),
  )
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

/** False when the branch holds a person's work. Our commits name their own tree, so an amended one is theirs too. */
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
  if (!current.message.includes(`${TREE_TRAILER}: ${current.tree}`)) return false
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

async function propose(context: FixContext, request: EditRequest, finding: Finding | undefined): Promise<FixOutcome> {
  const { client, sources, links, defaultBranch, issueNumber } = context
  // Files that the workflow left lying about are no work of anybody's; those that the edit touches are checked.
  const plan = await planEdits(
    sources,
    request.command === 'archive' ? { ...request, allowUncommitted: true } : request,
  )
  const { changes } = await guardChanges(sources.workspace, resolveEdits(sources.workspace, plan.edits), 'commit')
  if (changes.length === 0)
    return { status: 'refused', note: plan.summary[0] ?? 'There is nothing to change.', isUnneeded: true }

  const [branch, title] = [branchFor(request, plan), inertTitle(plan.title)]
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
  const body = pullBody(context, plan, finding)
  if (open && open !== same) await updatePullBody(client, open.number, body)
  if (open) return { status: 'opened', number: open.number }
  try {
    return {
      status: 'opened',
      number: (await createPull(client, { title, body, head: branch, base: defaultBranch })).number,
    }
  } catch (error) {
    return { status: 'blocked', url: compareLink(links, defaultBranch, branch), note: whyNoPull(error) }
  }
}

/** Opens or updates the one pull request for an edit. It throws only where trying again may help. */
export async function openFix(context: FixContext, request: EditRequest, finding?: Finding): Promise<FixOutcome> {
  try {
    return await propose(context, request, finding)
  } catch (error) {
    if (isTransient(error) || /already exists/i.test(isApiFailure(error) ? messageOf(error) : '')) throw error
    if (!isApiFailure(error)) return { status: 'refused', note: clipped(messageOf(error), 600) }
    const { reason, cure = '' } = explainFailure(error, 'contents: write')
    return { status: 'refused', note: `${reason}. ${cure}`.trim() }
  }
}
