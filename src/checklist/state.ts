import * as z from 'zod'
import { SEVERITIES } from '../core/finding.js'
import { radarMemorySchema } from '../features/stored.js'

// Stored in the live issue, so a field may be added but never removed or retyped.

export const STATE_VERSION = 1
/** One queue, with groups and folds. The first release had a section for each rule and target. */
export const LAYOUT = 2

const day = z.iso.date()
const address = z.url({ protocol: /^https?$/ })

/** A proposal, as its box shows it. `act` says what is approved, whatever the words. */
const offer = z.object({ act: z.string(), action: z.string() })

/** What a line says, and what its words link to. */
const wording = z.object({
  message: z.string(),
  offers: z.array(offer).optional(),
  /** The paths in the message that exist. */
  files: z.array(z.string()).optional(),
})

/** A finding, with enough of it to be shown again when its check does not run. */
const item = wording.extend({
  id: z.string(),
  rule: z.string(),
  signal: z.string(),
  severity: z.enum(SEVERITIES),
  path: z.string().optional(),
  line: z.int().optional(),
  fingerprint: z.string(),
  /** Its commits, issues and files, to tell later what is new. */
  cited: z.array(z.string()),
  commits: z.array(z.string()).optional(),
  ciRuns: z.array(z.object({ name: z.string(), url: address })).optional(),
  owners: z.array(z.string()).optional(),
  /** The id of its group. */
  group: z.string().optional(),
  /** `mend` ends it. */
  isSafe: z.literal(true).optional(),
  /** It is not in the queue, and is known only for its answer or its fix. */
  isQuiet: z.literal(true).optional(),
  /** What its proposal would do, as the first release stored it. */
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
  /** Kept while there is no finding, too. */
  rule: z.string().optional(),
  path: z.string().optional(),
})

export const fixSchema = z.object({
  /** Whether its box is ticked. */
  isApproved: z.boolean(),
  /** A digest of the act that was approved. */
  act: z.string(),
  status: z.enum(['pending', 'opened', 'merged', 'closed', 'blocked', 'refused']),
  number: z.int().optional(),
  /** Where a person can open the pull request that we may not. */
  url: address.optional(),
  note: z.string().optional(),
  /** For a box of many findings, those that the person had before them. */
  covers: z.array(z.string()).optional(),
  /** For a pull request that a command asked for, that command. */
  words: z.array(z.string()).optional(),
})

/** Open findings that are too many to be known by id. The first release kept id, first-seen day and runs in `seen`. */
const backlog = z.object({
  rule: z.string(),
  signal: z.string(),
  count: z.int(),
  seen: z.array(z.tuple([z.string(), day, z.int()])),
})

const changed = z.object({
  items: z.array(item.pick({ id: true, rule: true, message: true, path: true })),
  count: z.int(),
})

export const answersSchema = z.record(z.string(), answerSchema)

export const stateSchema = z.object({
  layout: z.int().optional(),
  lastRun: day.optional(),
  /** The commit that it was written from. */
  head: z.string().optional(),
  report: z.object({ day, run: z.int(), digest: z.string(), url: address.optional() }).optional(),
  /** What changed in runs that stored no report, for the next one that does. */
  unreported: z.object({ added: changed, cleared: changed }).optional(),
  /** By signal, the day on which its findings were last counted. A run counts once for each UTC day. */
  counted: z.record(z.string(), day).default({}),
  /** By signal, the fewest features with which it was reported. If they run without it, it has nothing left to check. */
  reportedWith: z.record(z.string(), z.array(z.string())).default({}),
  /** The open findings that are shown. */
  items: z.array(item).default([]),
  /** The other open findings, without their words. */
  unshown: z.array(item).default([]),
  backlog: z.array(backlog).default([]),
  /** What each group says, by the fingerprint of its members. */
  groups: z.record(z.string(), wording).default({}),
  /** By the id that a finding had before its file moved, today's. People copy ids from old comments. */
  formerIds: z.record(z.string(), z.string()).default({}),
  /** How many things in the queue a pull request can do. */
  fixable: z.int().default(0),
  answers: answersSchema.default({}),
  fixes: z.record(z.string(), fixSchema).default({}),
  radar: radarMemorySchema.default({ targets: [], umbrellas: [], runs: [] }),
  /** Each check that did not run, with its cause. */
  notChecked: z.array(z.string()).default([]),
  /** The first files that were not read, and how many there are. */
  unread: z.object({ files: z.array(z.object({ path: z.string(), reason: z.string() })), count: z.int() }).optional(),
  /** The id of the last command that took effect. */
  handled: z.int().default(0),
  /** Comments that GitHub failed to take. The next run posts those that are not there. */
  unsent: z.array(z.string()).default([]),
  /** How many comments on what changed there have been. */
  deltas: z.int().default(0),
  /** We opened the issue, whoever's token we had. */
  isOurOwn: z.boolean().optional(),
  /** Nothing is open, so we closed the issue if we may. */
  isClosed: z.boolean().default(false),
  /** A print of each line that we wrote, to tell a person's lines from ours. */
  written: z.array(z.string()).default([]),
})

export type State = z.output<typeof stateSchema>
export type Item = z.output<typeof item>
export type Wording = z.output<typeof wording>
export type Offer = z.output<typeof offer>
export type Answer = z.output<typeof answerSchema>
export type Fix = z.output<typeof fixSchema>
export type Backlog = z.output<typeof backlog>

export function emptyState(): State {
  return stateSchema.parse({})
}
