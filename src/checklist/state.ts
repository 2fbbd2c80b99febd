import * as z from 'zod'
import { SEVERITIES } from '../core/finding.js'
import { radarMemorySchema } from '../features/index.js'

// Stored in the live issue, so a field may be added but never removed or retyped.

export const STATE_VERSION = 1

const day = z.iso.date()

/** A finding, with enough of it to be shown again when its check does not run. */
const item = z.object({
  id: z.string(),
  rule: z.string(),
  signal: z.string(),
  severity: z.enum(SEVERITIES),
  path: z.string().optional(),
  line: z.int().optional(),
  message: z.string(),
  fingerprint: z.string(),
  /** Its commits, issues and files, to tell later what is new. */
  cited: z.array(z.string()),
  /** What its proposal would do. */
  action: z.string().optional(),
  firstSeen: day,
  runs: z.int(),
  /** Why it is back after an answer. */
  returned: z.string().optional(),
})

export const answerSchema = z.object({
  kind: z.enum(['reviewed', 'snoozed', 'dismissed']),
  /** The evidence that was answered. The answer holds until the finding's differs. */
  fingerprint: z.string(),
  day,
  until: day.optional(),
  reason: z.string().optional(),
  /** The finding as it was last seen; absent while there is none. */
  item: item.optional(),
})

export const fixSchema = z.object({
  /** Whether its box is ticked. */
  isApproved: z.boolean(),
  /** A digest of the act that was approved. */
  act: z.string(),
  status: z.enum(['pending', 'opened', 'merged', 'closed', 'blocked', 'refused']),
  number: z.int().optional(),
  /** Where a person can open the pull request that we may not. */
  url: z.url({ protocol: /^https?$/ }).optional(),
  note: z.string().optional(),
})

/** Open findings past the ten of a section. `seen` holds id, first-seen day and runs, unless there are too many. */
const backlog = z.object({
  rule: z.string(),
  signal: z.string(),
  count: z.int(),
  seen: z.array(z.tuple([z.string(), day, z.int()])),
})

export const answersSchema = z.record(z.string(), answerSchema)

export const stateSchema = z.object({
  lastRun: day.optional(),
  report: z
    .object({ day, run: z.int(), digest: z.string(), url: z.url({ protocol: /^https?$/ }).optional() })
    .optional(),
  /** By signal, the day on which its findings were last counted. A run counts once for each UTC day. */
  counted: z.record(z.string(), day).default({}),
  /** By signal, the fewest features with which it was reported. If they run without it, it has nothing left to check. */
  reportedWith: z.record(z.string(), z.array(z.string())).default({}),
  /** The open findings that are shown. */
  items: z.array(item).default([]),
  backlog: z.array(backlog).default([]),
  answers: answersSchema.default({}),
  fixes: z.record(z.string(), fixSchema).default({}),
  radar: radarMemorySchema.default({ targets: [], umbrellas: [], runs: [] }),
  /** Each check that did not run, with its cause. */
  notChecked: z.array(z.string()).default([]),
  /** The id of the last command that took effect. */
  handled: z.int().default(0),
  /** The comment on what the last write changed. It is posted after that write, by this run or the next. */
  delta: z.string().optional(),
  /** How many such comments there have been. */
  deltas: z.int().default(0),
  /** We closed the issue, because nothing was open. */
  isClosed: z.boolean().default(false),
  /** A print of each line that we wrote, to tell a person's lines from ours. */
  written: z.array(z.string()).default([]),
})

export type State = z.output<typeof stateSchema>
export type Item = z.output<typeof item>
export type Answer = z.output<typeof answerSchema>
export type Fix = z.output<typeof fixSchema>
export type Backlog = z.output<typeof backlog>

export function emptyState(): State {
  return stateSchema.parse({})
}
