import { uniq } from 'es-toolkit'
import type { Responses } from '../checklist/answers.js'
import { commandsIn, type Command } from '../checklist/commands.js'
import { mark, openingMarker } from '../checklist/markers.js'
import { movedChange } from '../checklist/moves.js'
import { CHURN_ID } from '../checklist/radar-items.js'
import { changesIn, receiptFor, withChanges, type Change } from '../checklist/receipts.js'
import type { Fix } from '../checklist/state.js'
import type { Stock } from '../checklist/take-stock.js'
import { helpView } from '../checklist/view/index.js'
import { fixPhrase } from '../checklist/view/phrases.js'
import { LIMITS } from '../core/limits.js'
import type { StoredComment } from '../github/issues.js'
import { dayOf, type Day } from '../lib/dates.js'
import { shortDigest } from '../lib/digest.js'
import { messageOf, UsageError } from '../lib/errors.js'
import { link, paragraph, type Contents } from '../lib/markdown/nodes.js'
import { toMarkdown } from '../lib/markdown/write.js'
import { clipped } from '../lib/words.js'
import { verdict } from '../render/verdict.js'
import { openApprovedFix, type ApprovalContext } from './approvals.js'
import { answered, onFindings, type FindingsContext, type Outcome } from './on-findings.js'
import type { Outbox } from './outbox.js'
import type { LiveIssue } from './read-issue.js'
import type { BotClient } from './trust.js'
import { USAGE } from './usage.js'

export type CommandContext = ApprovalContext & Stock & { outbox: Outbox }

async function edit(context: ApprovalContext, words: string[]): Promise<Outcome> {
  try {
    const id = `command-${shortDigest(...words)}`
    const asked: Fix = { isApproved: true, act: id, status: 'pending', words }
    const fix = await openApprovedFix(context, id, asked, {})
    return { reply: paragraph(fixPhrase(fix)), changes: [{ id, fix }] }
  } catch (error) {
    if (error instanceof UsageError) return { reply: paragraph(`Not done: ${clipped(messageOf(error), 400)}`) }
    throw error
  }
}

function decline({ collected }: FindingsContext, day: Day): Outcome {
  const churn = collected.items.get(CHURN_ID)
  if (!churn) return { reply: paragraph('There is no proposal to pause other work, so there is none to decline.') }
  return {
    reply: paragraph('Declined. The proposal comes back only if the trouble with CI ends and starts again.'),
    changes: [answered(churn, { kind: 'dismissed', day, reason: 'declined' })],
  }
}

async function runCommand(context: FindingsContext, command: Command, day: Day): Promise<Outcome> {
  switch (command.name) {
    case 'mistake':
      return { reply: paragraph(command.reply) }
    case 'help':
      return { reply: helpView(USAGE) }
    case 'run':
      return { reply: paragraph(`Scanned. ${verdict(context.report)}`) }
    case 'arc':
      return { reply: (await import('./arc.js')).arcReply(context.sources) }
    case 'edit':
      return edit(context, command.words)
    case 'decline':
      return decline(context, day)
    default:
      return onFindings(context, command, day)
  }
}

/** `30d` counts from the day it was written. A comment that the last run passed over got its command since. */
function dayMeant({ createdAt }: StoredComment, lastRun: Day | undefined, today: Day): Day {
  const written = createdAt?.slice(0, 10) ?? today
  return written >= (lastRun ?? today) && written < today ? written : today
}

function commandsOf({ body, author }: StoredComment, day: Day): Command[] {
  return author.isBot || openingMarker(body) ? [] : commandsIn(body, day, USAGE)
}

async function asksForScan(client: BotClient, comment: StoredComment, day: Day): Promise<boolean> {
  return commandsOf(comment, day).some(({ name }) => name === 'run') && client.canWrite(comment.author)
}

function receiptsIn({ own }: LiveIssue): Map<number, string | undefined> {
  return new Map(own.filter(({ kind }) => kind === 'reply').map(({ words: [id, receipt] }) => [Number(id), receipt]))
}

/** Whether a `/radar run` waits for its reply. */
export async function isScanAskedFor(client: BotClient, live: LiveIssue, today: Day): Promise<boolean> {
  const receipts = receiptsIn(live)
  for (const comment of live.comments.filter(({ id }) => id > live.state.handled && !receipts.has(id)))
    if (await asksForScan(client, comment, today)) return true
  return false
}

/** Obeys the commands of one comment, and replies. Undefined when it holds none. */
async function answerComment(
  context: CommandContext,
  start: Responses,
  comment: StoredComment,
  day: Day,
): Promise<Change[] | undefined> {
  const { id, author, url } = comment
  const commands = commandsOf(comment, day)
  if (commands.length === 0) return undefined
  const mayCommand = await context.client.canWrite(author)
  const replies: Contents[] = mayCommand ? [] : [paragraph('Only people with write permission can give commands here.')]
  let changes: Change[] = []
  for (const command of mayCommand ? commands : []) {
    const outcome = await runCommand({ ...context, ...withChanges(start, changes) }, command, day)
    replies.push(outcome.reply)
    changes = changes.concat(outcome.changes ?? [])
  }
  const backlink = url !== undefined && paragraph(link(url, 'In reply to this comment'))
  const short = paragraph('Done. The answer is too long for a comment: the CLI gives it.')
  const framed = (content: Contents, receipt: string[]): string =>
    toMarkdown(mark('reply', id, ...receipt), content, backlink)
  const fitting = [framed(replies, receiptFor(changes)), framed(short, receiptFor(changes)), framed(replies, [])]
  await context.outbox.post(fitting.find(({ length }) => length <= LIMITS.bodyChars) ?? framed(short, []))
  return changes
}

/**
 * Catches up on every command since the last one that the memory knows. One that has its reply is not obeyed again.
 * `restored` holds the ids whose answer was taken back.
 */
export async function runCommands(
  context: CommandContext,
  live: LiveIssue,
): Promise<Responses & { restored: string[] }> {
  const receipts = receiptsIn(live)
  const comments = new Map(live.comments.map((comment) => [comment.id, comment]))
  let { responses } = context
  const ids = uniq([...comments.keys(), ...receipts.keys()]).filter((id) => id > responses.handled)
  const today = dayOf(context.sources.now)
  const restored: string[] = []
  for (const id of ids.sort((a, b) => a - b)) {
    const unanswered = receipts.has(id) ? undefined : comments.get(id)
    // It came after this brief scan had begun, and starts a run of its own.
    if (unanswered && context.rescan && (await asksForScan(context.client, unanswered, today))) break
    const changes = unanswered
      ? await answerComment(context, responses, unanswered, dayMeant(unanswered, live.state.lastRun, today))
      : changesIn(receipts.get(id)).map((change) => movedChange(change, context.moves))
    if (!changes) continue
    responses = { ...withChanges(responses, changes), handled: id }
    restored.push(...changes.flatMap((change) => (change.answer === null ? change.id : [])))
  }
  return { ...responses, restored }
}
