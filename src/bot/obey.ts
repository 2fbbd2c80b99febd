import { without, type Responses } from '../checklist/answers.js'
import { commandsIn, nearest, USAGE, type Command } from '../checklist/commands.js'
import { mark, openingMarker } from '../checklist/markers.js'
import { BOX_RULE, CHURN_ID } from '../checklist/radar-items.js'
import type { Answer, Item } from '../checklist/state.js'
import { fixPhrase } from '../checklist/view.js'
import { parseEditCommand } from '../edits/commands.js'
import { createComment } from '../github/issues.js'
import { link, list, paragraph, type Contents } from '../markdown/nodes.js'
import { toMarkdown } from '../markdown/write.js'
import { dayOf, type Day } from '../model/dates.js'
import { shortDigest } from '../model/digest.js'
import { messageOf, UsageError } from '../model/errors.js'
import { LIMITS } from '../model/limits.js'
import type { Report } from '../model/report.js'
import { clipped } from '../model/words.js'
import { verdict } from '../render/verdict.js'
import { carryOut } from './approvals.js'
import { openFix, type FixContext } from './fix-pull.js'
import type { Recalled } from './recall.js'

export interface Desk extends FixContext {
  report: Report
  /** What is open or answered now, by id. */
  items: ReadonlyMap<string, Item>
}

/** `reply` does the part that must happen once, and runs only for a command that has had no reply. */
interface Effect {
  responses: Responses
  reply: () => Contents | Promise<Contents>
}

function said(responses: Responses, text: string): Effect {
  return { responses, reply: () => paragraph(text) }
}

function answered(responses: Responses, item: Item, answer: Omit<Answer, 'fingerprint' | 'item'>): Responses {
  return {
    ...responses,
    answers: { ...without(responses.answers, item.id), [item.id]: { ...answer, fingerprint: item.fingerprint, item } },
  }
}

function applyEffect(desk: Desk, responses: Responses, { id, action }: Item): Effect {
  if (action === undefined) return said(responses, `\`${id}\` has no proposal to apply: it needs a person's edit.`)
  const approved = {
    ...responses,
    fixes: { ...responses.fixes, [id]: { isApproved: true, act: shortDigest(action), status: 'pending' as const } },
  }
  const reply = async (): Promise<Contents> => {
    const fix = await carryOut(desk, id, shortDigest(action))
    approved.fixes[id] = fix
    return paragraph(`For the pull request that ${action}: `, fixPhrase(fix))
  }
  return { responses: approved, reply }
}

function findingEffect(desk: Desk, responses: Responses, command: Command & { id: string }, day: Day): Effect {
  const ids = [...desk.items.values()].filter(({ rule }) => rule !== BOX_RULE).map(({ id }) => id)
  const id = [...ids, ...Object.keys(responses.answers)].find(
    (known) => known.toLowerCase() === command.id.toLowerCase(),
  )
  if (command.name === 'restore' && id !== undefined) {
    if (!responses.answers[id]) return said(responses, `\`${id}\` is open already.`)
    return said({ ...responses, answers: without(responses.answers, id) }, `Restored \`${id}\`.`)
  }
  const item = desk.items.get(id ?? '')
  if (!item) {
    const meant = nearest(command.id, ids, 3)
    return said(
      responses,
      `No finding in this list has the id “${clipped(command.id, 60)}”. ${meant ? `Did you mean \`${meant}\`?` : 'Each finding ends in its id.'}`,
    )
  }
  if (command.name === 'snooze')
    return said(
      answered(responses, item, { kind: 'snoozed', day, until: command.until }),
      `Snoozed \`${item.id}\` until ${command.until}.`,
    )
  if (command.name !== 'dismiss') return applyEffect(desk, responses, item)
  return said(
    answered(responses, item, { kind: 'dismissed', day, reason: command.reason }),
    `Dismissed \`${item.id}\`. It comes back only if its evidence changes.`,
  )
}

async function editReply(desk: Desk, words: readonly string[]): Promise<Contents> {
  try {
    return paragraph(fixPhrase({ isApproved: true, act: '', ...(await openFix(desk, parseEditCommand(words))) }))
  } catch (error) {
    if (error instanceof UsageError) return paragraph(`Not done: ${clipped(messageOf(error), 400)}`)
    throw error
  }
}

function effectOf(desk: Desk, responses: Responses, command: Command, day: Day): Effect {
  switch (command.name) {
    case 'mistake':
      return said(responses, command.reply)
    case 'help':
      return {
        responses,
        reply: () => list(Object.values(USAGE).map(([usage, what]) => `\`/radar ${usage}\`: ${what}`)),
      }
    case 'run':
      return said(responses, `Scanned. ${verdict(desk.report)}`)
    case 'arc':
      return { responses, reply: async () => (await import('./arc.js')).arcReply(desk.sources) }
    case 'edit':
      return { responses, reply: () => editReply(desk, command.words) }
    case 'decline': {
      const churn = desk.items.get(CHURN_ID)
      if (!churn) return said(responses, 'There is no CI-churn proposal to decline.')
      return said(
        answered(responses, churn, { kind: 'dismissed', day, reason: 'declined' }),
        'Recorded the CI-churn proposal as declined. It comes back if other triggers fire.',
      )
    }
    default:
      return findingEffect(desk, responses, command, day)
  }
}

/**
 * Catches up on every command since the last one that took effect. The reply is the proof that it was served:
 * if the body cannot be written after it, a later run repeats the effect on the memory, and nothing else.
 */
export async function obeyCommands(
  desk: Desk,
  { issue, comments, own }: Recalled,
  start: Responses,
): Promise<Responses> {
  const replied = new Set(own.filter(({ kind }) => kind === 'reply').map(({ words }) => Number(words[0])))
  const today = dayOf(desk.sources.now)
  let responses = start
  for (const { id, body, author, url } of comments) {
    const commands = id > start.handled && !author.isBot && !openingMarker(body) ? commandsIn(body, today) : []
    if (commands.length === 0) continue
    const mayCommand = await desk.hub.canWrite(author)
    const replies: Contents[] = mayCommand
      ? []
      : [paragraph('Only people with write permission can give commands here.')]
    for (const command of mayCommand ? commands : []) {
      const effect = effectOf(desk, responses, command, today)
      if (!replied.has(id)) replies.push(await effect.reply())
      responses = effect.responses
    }
    responses = { ...responses, handled: id }
    if (replied.has(id)) continue
    const reply = (content: Contents): string =>
      toMarkdown(mark('reply', id), content, paragraph(link(url, 'In reply to this comment')))
    const text = reply(replies)
    await createComment(
      desk.hub,
      issue.number,
      text.length > LIMITS.bodyChars
        ? reply(paragraph('Done. The answer is too long for a comment: the CLI gives it.'))
        : text,
    )
  }
  return responses
}
