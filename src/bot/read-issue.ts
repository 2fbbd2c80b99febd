import * as z from 'zod'
import { adoptedRadar } from '../checklist/adopt.js'
import { applyBoxes } from '../checklist/answers.js'
import { parseBody, type Body, type Box } from '../checklist/body.js'
import { unpackState, type Unpacked } from '../checklist/codec.js'
import { inPresentLayout } from '../checklist/first-layout.js'
import { rememberedItems } from '../checklist/items.js'
import { CHURN_ID, withStrikes } from '../checklist/radar-items.js'
import { answersSchema, emptyState, type State } from '../checklist/state.js'
import { jsonBeside, storedReports } from '../core/report-files.js'
import type { Memory, Sources } from '../features/index.js'
import { radarMemorySchema } from '../features/stored.js'
import { isTransient } from '../github/failures.js'
import { earlierBodies, listComments, type StoredComment, type StoredIssue } from '../github/issues.js'
import { addDays, dayOf, type Day } from '../lib/dates.js'
import { valueOf } from '../lib/reading.js'
import { UnwritableIssue } from './find-issue.js'
import { ownComments, type BotClient, type OwnComment } from './trust.js'

/** The live issue as it was read, with all that it remembers. */
export interface LiveIssue {
  issue: StoredIssue
  body: Body
  state: State
  comments: StoredComment[]
  own: OwnComment[]
  /** The spill comments that the body names. */
  spills: string[]
  /** Where the memory came from, when not from the body. */
  rebuiltFrom?: string
  /** People wrote it, and nothing shows that we ever did. */
  isForeign?: boolean
}

export interface RecoverySources extends Pick<Sources, 'workspace' | 'now'> {
  /** The body before the edit that started this run, and the issue that it belongs to. */
  edited?: { number: number; from: string }
}

const storedReport = z.object({
  checklist: z.object({ answers: answersSchema, handled: z.int() }).optional(),
  radar: z.object({ memory: radarMemorySchema }).optional(),
})

function fromLastReport({ workspace }: RecoverySources): State | undefined {
  const newest = storedReports(workspace.files).findLast(({ path }) => workspace.hasFile(jsonBeside(path)))
  try {
    const { checklist, radar } = storedReport.parse(
      JSON.parse(valueOf(workspace.read(jsonBeside(newest?.path ?? ''))) ?? ''),
    )
    return { ...emptyState(), ...checklist, ...(radar && { radar: radar.memory }) }
  } catch {
    return undefined
  }
}

/** The newest earlier body whose memory has its answers, and the ticks of that body and of those after it. */
function lastWhole(texts: readonly string[], unpack: (body: Body) => Unpacked, today: Day): State | undefined {
  const bodies = texts.map(parseBody)
  const memories = bodies.map(unpack)
  const index = memories.findIndex((memory) => memory.kind === 'state' && memory.hasAnswers)
  const memory = memories[index]
  if (memory?.kind !== 'state') return undefined
  return bodies
    .slice(0, index + 1)
    .reduceRight((state, { boxes }) => ({ ...state, ...applyBoxes(state, boxes, today) }), memory.state)
}

async function fromHistory(
  client: BotClient,
  number: number,
  unpack: (body: Body) => Unpacked,
  { edited, now }: RecoverySources,
): Promise<State | undefined> {
  const fromEvent = edited?.number === number ? [edited.from.replace(/\r\n/g, '\n')] : []
  const history = await earlierBodies(client, number).catch((error: unknown) => {
    // Rebuilding from nothing would lose what a later run can still recover.
    if (isTransient(error) && !lastWhole(fromEvent, unpack, dayOf(now))) throw error
    return []
  })
  return lastWhole([...history, ...fromEvent], unpack, dayOf(now))
}

export async function readLiveIssue(
  client: BotClient,
  issue: StoredIssue,
  context: RecoverySources,
): Promise<LiveIssue> {
  const comments = await listComments(client, issue.number)
  const own = await ownComments(client, comments, 'spill', 'reply', 'delta')
  const spillOf = (digest: string): string | undefined =>
    own.find(({ kind, words }) => kind === 'spill' && words[0] === digest)?.words[1]
  const unpack = ({ memory }: Body): Unpacked => {
    const unpacked = unpackState(memory ?? [], spillOf)
    if (unpacked.kind !== 'state') return unpacked
    const state = inPresentLayout(unpacked.state)
    // With a part of the memory gone, there is no last run to tell what is new by.
    return { ...unpacked, state: unpacked.isWhole ? state : { ...state, lastRun: undefined } }
  }
  const body = parseBody(issue.body)
  const memory = unpack(body)
  const read = { issue, body, comments, own, spills: [] }
  if (memory.kind === 'newer')
    throw new UnwritableIssue(
      `The live issue #${issue.number} was written by a later release, so it was left as it is. Update the Action.`,
    )
  if (memory.kind === 'state' && memory.isWhole) return { ...read, state: memory.state, spills: memory.spills }

  const earlier = await fromHistory(client, issue.number, unpack, context)
  if (memory.kind === 'state') {
    // The answers that commands gave since are in the replies.
    const { answers, handled } = memory.hasAnswers ? memory.state : (earlier ?? fromLastReport(context) ?? emptyState())
    const rebuiltFrom = 'what was left after a comment with its memory was removed'
    return { ...read, state: { ...memory.state, answers, handled }, rebuiltFrom }
  }
  // With every marker gone, only the prints of our lines tell them from a person's.
  const unframed = body.isOurs ? body : { ...body, after: '', region: body.after.split('\n'), isOurs: true }
  if (earlier) return { ...read, body: unframed, state: earlier, rebuiltFrom: 'its edit history' }
  const isForeign = !body.isOurs && body.after !== '' && own.length === 0
  const reported = fromLastReport(context)
  if (reported) return { ...read, isForeign, state: reported, rebuiltFrom: 'the last report' }
  const today = dayOf(context.now)
  return {
    ...read,
    state: { ...emptyState(), radar: adoptedRadar(issue.body, today, addDays(today, -1)) },
    isForeign,
    rebuiltFrom: 'its text alone',
  }
}

/** What features may know of it. */
export function memoryOf(issueNumber: number, state: State, boxes: readonly Box[] = []): Memory {
  const declined = state.answers[CHURN_ID]
  return {
    issueNumber,
    firstSeen: new Map([...rememberedItems(state)].map(([id, { firstSeen }]) => [id, firstSeen])),
    radar: withStrikes(state.radar, boxes),
    churnDeclined: declined?.kind === 'dismissed' ? declined.day : undefined,
  }
}
