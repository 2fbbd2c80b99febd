import * as z from 'zod'
import { adoptedRadar } from '../checklist/adopt.js'
import { applyBoxes } from '../checklist/answers.js'
import { parseBody, type Body, type Box } from '../checklist/body.js'
import { unpackState, type Unpacked } from '../checklist/codec.js'
import { CHURN_ID, withStrikes } from '../checklist/radar-items.js'
import { answersSchema, emptyState, type State } from '../checklist/state.js'
import { agesIn } from '../checklist/track.js'
import { isTransient } from '../github/failures.js'
import { earlierBodies, listComments, type StoredComment, type StoredIssue } from '../github/issues.js'
import { addDays, dayOf } from '../model/dates.js'
import type { Memory } from '../model/memory.js'
import { radarMemorySchema } from '../model/radar-memory.js'
import { valueOf } from '../model/reading.js'
import { jsonBeside, storedReports } from '../model/report-files.js'
import type { Sources } from '../model/sources.js'
import { Standstill } from './find-issue.js'
import { ownComments, type Hub, type OwnComment } from './trust.js'

/** The live issue as it was read, with all that it remembers. */
export interface Recalled {
  issue: StoredIssue
  body: Body
  state: State
  comments: StoredComment[]
  own: OwnComment[]
  /** The spill comments that the body names. */
  spills: string[]
  /** Where the memory came from, when not from the body. */
  rebuiltFrom?: string
}

export interface Recall extends Pick<Sources, 'workspace' | 'now'> {
  /** The body before the edit that started this run, and the issue that it belongs to. */
  edited?: { number: number; from: string }
}

const storedReport = z.object({
  checklist: z.object({ answers: answersSchema, handled: z.int() }).optional(),
  radar: z.object({ memory: radarMemorySchema }).optional(),
})

function fromLastReport({ workspace }: Recall): State | undefined {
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

/** The newest earlier body with a sound memory, and the ticks of that body and of those after it. */
async function fromHistory(
  hub: Hub,
  number: number,
  unpack: (body: Body) => Unpacked,
  { edited, now }: Recall,
): Promise<State | undefined> {
  const history = await earlierBodies(hub, number).catch((error: unknown) => {
    // Rebuilding now would lose what a later run can still recover.
    if (isTransient(error)) throw error
    return []
  })
  const bodies = [...history, ...(edited?.number === number ? [edited.from.replace(/\r\n/g, '\n')] : [])].map(parseBody)
  for (const [index, body] of bodies.entries()) {
    const memory = unpack(body)
    if (memory.kind !== 'state') continue
    return bodies
      .slice(0, index + 1)
      .reduceRight((state, { boxes }) => ({ ...state, ...applyBoxes(state, boxes, dayOf(now)) }), memory.state)
  }
  return undefined
}

export async function recall(hub: Hub, issue: StoredIssue, context: Recall): Promise<Recalled> {
  const comments = await listComments(hub, issue.number)
  const own = await ownComments(hub, comments, 'spill', 'reply', 'delta')
  const spillOf = (digest: string): string | undefined =>
    own.find(({ kind, words }) => kind === 'spill' && words[0] === digest)?.words[1]
  const unpack = ({ memory }: Body): Unpacked => unpackState(memory ?? [], spillOf)
  const body = parseBody(issue.body)
  const memory = unpack(body)
  const read = { issue, body, comments, own, spills: [] }
  if (memory.kind === 'newer')
    throw new Standstill(
      `The live issue #${issue.number} was written by a later release, so it was left as it is. Update the Action.`,
    )
  if (memory.kind === 'state' && memory.isWhole) return { ...read, state: memory.state, spills: memory.spills }
  if (memory.kind === 'state') {
    // Commands are still there as comments, and are played again.
    const state = {
      ...memory.state,
      answers: { ...fromLastReport(context)?.answers, ...memory.state.answers },
      handled: 0,
    }
    return { ...read, state, rebuiltFrom: 'what was left after a comment with its memory was removed' }
  }

  const earlier = await fromHistory(hub, issue.number, unpack, context)
  // With every marker gone, only the prints of our lines tell them from a person's.
  const unframed = body.isOurs ? body : { ...body, after: '', region: body.after.split('\n'), isOurs: true }
  if (earlier) return { ...read, body: unframed, state: earlier, rebuiltFrom: 'its edit history' }
  const reported = fromLastReport(context)
  if (reported) return { ...read, state: reported, rebuiltFrom: 'the last report' }
  const today = dayOf(context.now)
  return {
    ...read,
    state: { ...emptyState(), radar: adoptedRadar(issue.body, today, addDays(today, -1)) },
    rebuiltFrom: 'its text alone',
  }
}

/** What analyzers may know of it. */
export function memoryOf(issueNumber: number, state: State, boxes: readonly Box[] = []): Memory {
  const declined = state.answers[CHURN_ID]
  return {
    issueNumber,
    firstSeen: new Map([...agesIn(state)].map(([id, { firstSeen }]) => [id, firstSeen])),
    radar: withStrikes(state.radar, boxes),
    churnDeclined: declined?.kind === 'dismissed' ? declined.day : undefined,
  }
}
