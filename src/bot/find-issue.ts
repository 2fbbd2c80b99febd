import { parseBody } from '../checklist/body.js'
import { unpackState } from '../checklist/codec.js'
import { issuesLabelled, recentOpenIssues, type StoredIssue } from '../github/issues.js'
import { compareText, listed } from '../lib/words.js'
import { isTrusted, type BotClient } from './trust.js'

/** The live issue must not be written, and a person has to step in. */
export class UnwritableIssue extends Error {}

async function trustedAmong(client: BotClient, issues: readonly StoredIssue[], most: number): Promise<StoredIssue[]> {
  const trusted: StoredIssue[] = []
  for (const issue of issues) if (trusted.length < most && (await isTrusted(client, issue.author))) trusted.push(issue)
  return trusted
}

function theOnly(issues: readonly StoredIssue[], label: string): StoredIssue | undefined {
  if (issues.length < 2) return issues[0]
  const numbers = listed(
    issues
      .map(({ number }) => number)
      .sort((a, b) => a - b)
      .map((number) => `#${number}`),
  )
  throw new UnwritableIssue(
    `There is more than one live issue (${numbers}), so none was written. Close all but one, or take the \`${label}\` label off the others.`,
  )
}

function lastRunOf({ body }: StoredIssue): string {
  const memory = unpackState(parseBody(body).memory ?? [], () => undefined)
  return (memory.kind === 'state' && memory.state.lastRun) || ''
}

/** An open issue with the label; else a closed one of ours. Its title plays no part while it is open. */
export async function findLabelled(client: BotClient, label: string): Promise<StoredIssue | undefined> {
  const labelled = await issuesLabelled(client, label)
  const open = theOnly(
    await trustedAmong(
      client,
      labelled.filter(({ isOpen }) => isOpen),
      5,
    ),
    label,
  )
  const wasOurs = ({ isOpen, body, title, author }: StoredIssue): boolean =>
    !isOpen && (parseBody(body).isOurs || author.isBot || body === '' || /^radar:/i.test(title))
  // A comment on one that was given up makes it the last updated, so the memory says which was used last.
  const closed = labelled
    .filter(wasOurs)
    .map((issue) => ({ issue, lastRun: lastRunOf(issue) }))
    .sort((a, b) => compareText(b.lastRun, a.lastRun))
    .map(({ issue }) => issue)
  return open ?? (await trustedAmong(client, closed, 1))[0]
}

/** Also finds ours when its label was taken off or the setting has changed, so that no second one is made. */
export async function findLiveIssue(client: BotClient, label: string): Promise<StoredIssue | undefined> {
  const labelled = await findLabelled(client, label)
  if (labelled) return labelled
  const marked = (await recentOpenIssues(client)).filter(({ body }) =>
    /^<!-- decay-radar:start -->$/m.test(body.replace(/^(`{3,})[^]*?^\1/gm, '')),
  )
  return theOnly(await trustedAmong(client, marked, 5), label)
}
