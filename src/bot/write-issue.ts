import { composeBody, spillComment, type Composed, type TheirText } from '../checklist/compose.js'
import type { State } from '../checklist/state.js'
import type { Page } from '../checklist/view/index.js'
import { isApiFailure, isTransient } from '../github/failures.js'
import {
  createComment,
  ensureLabel,
  getIssue,
  hasLabel,
  updateComment,
  updateIssue,
  type StoredIssue,
} from '../github/issues.js'
import { UnwritableIssue } from './find-issue.js'
import type { LiveIssue } from './read-issue.js'
import type { BotClient } from './trust.js'

/** A pass found that the issue had moved on under it. */
export class Overtaken extends Error {}

export function composed(...given: Parameters<typeof composeBody>): Composed {
  const result = composeBody(...given)
  if (result) return result
  throw new UnwritableIssue(
    given[3]?.maySpill === false
      ? 'The memory of the live issue needs a comment, which GitHub refused, so the issue was left as it is. If it is locked, unlock it.'
      : 'The live issue has no room left for the checklist, so it was left as it is. Move some of its other text into a comment.',
  )
}

/** Spills go into comments that the present body does not name, so that it stays whole until it is replaced. */
async function writeSpills(
  client: BotClient,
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

/** The new body, once the comments that it names are there. Where comments are refused, it holds all by itself. */
export async function preparedBody(
  client: BotClient,
  live: LiveIssue,
  state: State,
  page: Page,
  text: TheirText,
): Promise<string> {
  const { body, spills } = composed(state, page, text)
  try {
    await writeSpills(client, live, spills)
    return body
  } catch (error) {
    if (!isApiFailure(error) || isTransient(error)) throw error
    return composed(state, page, text, { maySpill: false }).body
  }
}

/** The issue as it is now. Throws if a person has changed it since it was read. */
export async function unchangedIssue(client: BotClient, read: StoredIssue): Promise<StoredIssue> {
  const latest = await getIssue(client, read.number)
  if (latest.body === read.body && latest.isOpen === read.isOpen) return latest
  throw new Overtaken('it kept changing while it was being updated')
}

export async function replaceBody(
  client: BotClient,
  read: StoredIssue,
  { body, isOpen, label }: { body: string; isOpen: boolean; label: string },
): Promise<void> {
  const isLabelled = hasLabel(read, label)
  if (!isLabelled) await ensureLabel(client, label)
  const latest = await unchangedIssue(client, read)
  const written = await updateIssue(client, read.number, {
    body,
    ...(isOpen !== read.isOpen && { state: isOpen ? 'open' : 'closed' }),
    ...(!isLabelled && { labels: [...latest.labels, label] }),
  })
  if (written.body.trim() !== body.trim()) throw new Overtaken('GitHub accepted the new text, but kept the old')
}
