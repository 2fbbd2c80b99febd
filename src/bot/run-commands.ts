import { uniq } from 'es-toolkit'
import type { Responses } from '../checklist/answers.js'
import { commandsIn, nearest, USAGE, type Command } from '../checklist/commands.js'
import { mark, openingMarker } from '../checklist/markers.js'
import { BOX_RULE, CHURN_ID } from '../checklist/radar-items.js'
import { changesIn, receiptFor, withChange, type Change } from '../checklist/receipts.js'
import type { Answer, Item } from '../checklist/state.js'
import { fixPhrase } from '../checklist/view.js'
import { LIMITS } from '../core/limits.js'
import type { Report } from '../features/index.js'
import { createComment, type StoredComment } from '../github/issues.js'
import { dayOf, type Day } from '../lib/dates.js'
import { shortDigest } from '../lib/digest.js'
import { messageOf, UsageError } from '../lib/errors.js'
import { link, list, paragraph, type Contents } from '../lib/markdown/nodes.js'
import { toMarkdown } from '../lib/markdown/write.js'
import { clipped } from '../lib/words.js'
import { verdict } from '../render/verdict.js'
import { parseEditCommand } from '../scan/commands.js'
import { openApprovedFix } from './approvals.js'
import { openFix, type FixContext } from './fix-pull.js'
import type { LiveIssue } from './read-issue.js'

export interface CommandContext extends FixContext {
  issueNumber: number
  report: Report
  /** What is open or answered now, by id. */
  items: ReadonlyMap<string, Item>
}

interface Outcome {
  reply: Contents
  change?: Change
}

function replyWith(text: string, change?: Change): Outcome {
  return { reply: paragraph(text), change }
}

function answered({ id, fingerprint }: Item, answer: Omit<Answer, 'fingerprint' | 'item'>): Change {
  return { id, answer: { ...answer, fingerprint } }
}

async function apply(context: CommandContext, { id, action }: Item): Promise<Outcome> {
  if (action === undefined) return replyWith(`\`${id}\` has no proposal to apply: it needs a person's edit.`)
  const fix = await openApprovedFix(context, id, shortDigest(action))
  return { reply: paragraph(`For the pull request that ${action}: `, fixPhrase(fix)), change: { id, fix } }
}

async function onFinding(
  context: CommandContext,
  { answers }: Responses,
  command: Command & { id: string },
  day: Day,
): Promise<Outcome> {
  const ids = [...context.items.values()].filter(({ rule }) => rule !== BOX_RULE).map(({ id }) => id)
  const id = [...ids, ...Object.keys(answers)].find((known) => known.toLowerCase() === command.id.toLowerCase())
  if (command.name === 'restore' && id !== undefined)
    return answers[id]
      ? replyWith(`Restored \`${id}\`.`, { id, answer: null })
      : replyWith(`\`${id}\` is open already.`)
  const item = context.items.get(id ?? '')
  if (!item) {
    const meant = nearest(command.id, ids, 3)
    const hint = meant ? `Did you mean \`${meant}\`?` : 'Each finding ends in its id.'
    return replyWith(`No finding in this list has the id “${clipped(command.id, 60)}”. ${hint}`)
  }
  if (command.name === 'snooze') {
    const { until } = command
    return replyWith(`Snoozed \`${item.id}\` until ${until}.`, answered(item, { kind: 'snoozed', day, until }))
  }
  if (command.name !== 'dismiss') return apply(context, item)
  return replyWith(
    `Dismissed \`${item.id}\`. It comes back only if its evidence changes.`,
    answered(item, { kind: 'dismissed', day, reason: command.reason }),
  )
}

async function edit(context: CommandContext, words: readonly string[]): Promise<Outcome> {
  try {
    return { reply: paragraph(fixPhrase(await openFix(context, parseEditCommand(words)))) }
  } catch (error) {
    if (error instanceof UsageError) return replyWith(`Not done: ${clipped(messageOf(error), 400)}`)
    throw error
  }
}

function decline({ items }: CommandContext, day: Day): Outcome {
  const churn = items.get(CHURN_ID)
  if (!churn) return replyWith('There is no CI-churn proposal to decline.')
  return replyWith(
    'Recorded the CI-churn proposal as declined. It comes back only if the churn ends and starts again.',
    answered(churn, { kind: 'dismissed', day, reason: 'declined' }),
  )
}

async function runCommand(context: CommandContext, responses: Responses, command: Command, day: Day): Promise<Outcome> {
  switch (command.name) {
    case 'mistake':
      return replyWith(command.reply)
    case 'help':
      return { reply: list(Object.values(USAGE).map(([usage, what]) => `\`/radar ${usage}\`: ${what}`)) }
    case 'run':
      return replyWith(`Scanned. ${verdict(context.report)}`)
    case 'arc':
      return { reply: (await import('./arc.js')).arcReply(context.sources) }
    case 'edit':
      return edit(context, command.words)
    case 'decline':
      return decline(context, day)
    default:
      return onFinding(context, responses, command, day)
  }
}

/** `30d` counts from the day it was written. A comment that the last run passed over got its command since. */
function dayMeant({ createdAt }: StoredComment, lastRun: Day | undefined, today: Day): Day {
  const written = createdAt?.slice(0, 10) ?? today
  return written >= (lastRun ?? today) && written < today ? written : today
}

/** Obeys the commands of one comment, and replies. Undefined when it holds none. */
async function answerComment(
  context: CommandContext,
  start: Responses,
  comment: StoredComment,
  day: Day,
): Promise<Change[] | undefined> {
  const { id, body, author, url } = comment
  const commands = author.isBot || openingMarker(body) ? [] : commandsIn(body, day)
  if (commands.length === 0) return undefined
  const mayCommand = await context.client.canWrite(author)
  const replies: Contents[] = mayCommand ? [] : [paragraph('Only people with write permission can give commands here.')]
  const changes: Change[] = []
  for (const command of mayCommand ? commands : []) {
    const { reply, change } = await runCommand(context, changes.reduce(withChange, start), command, day)
    replies.push(reply)
    if (change) changes.push(change)
  }
  const backlink = url !== undefined && paragraph(link(url, 'In reply to this comment'))
  const framed = (content: Contents): string => toMarkdown(mark('reply', id, ...receiptFor(changes)), content, backlink)
  const whole = framed(replies)
  const short = framed(paragraph('Done. The answer is too long for a comment: the CLI gives it.'))
  await createComment(context.client, context.issueNumber, whole.length > LIMITS.bodyChars ? short : whole)
  return changes
}

/** Catches up on every command since the last one that the memory knows. One that has its reply is not obeyed again. */
export async function runCommands(context: CommandContext, live: LiveIssue, start: Responses): Promise<Responses> {
  const replies = live.own.filter(({ kind }) => kind === 'reply')
  const receipts = new Map(replies.map(({ words: [id, receipt] }) => [Number(id), receipt]))
  const comments = new Map(live.comments.map((comment) => [comment.id, comment]))
  const ids = uniq([...comments.keys(), ...receipts.keys()]).filter((id) => id > start.handled)
  const today = dayOf(context.sources.now)
  let responses = start
  for (const id of ids.sort((a, b) => a - b)) {
    const unanswered = receipts.has(id) ? undefined : comments.get(id)
    const changes = unanswered
      ? await answerComment(context, responses, unanswered, dayMeant(unanswered, live.state.lastRun, today))
      : changesIn(receipts.get(id))
    if (changes) responses = { ...changes.reduce(withChange, responses), handled: id }
  }
  return responses
}
