import * as z from 'zod'

// Stored in the live issue and in each report's JSON, so a field may be added but never removed or retyped.

const day = z.iso.date()

/** A target as it is carried from run to run. All text is plain; backticks mark code. */
const trackedTarget = z.object({
  id: z.string(),
  kind: z.enum(['seam', 'class', 'follow-up', 'red-trunk']),
  paths: z.array(z.string()),
  /** Its issues, as `#12`. */
  members: z.array(z.string()),
  /** Follows the id in its heading, as in `3 fixes over 9 days`. */
  headline: z.string(),
  firstSeen: day,
  runs: z.int(),
  /** The day on which `runs` last grew: a run counts once for each UTC day. */
  lastCounted: day,
  state: z.enum(['active', 'quiet', 'struck']),
  /** Lines under the heading: `formerly …`, `quiet, unexplained …`, the fix that struck it. */
  notes: z.array(z.string()),
  /** Its checkboxes. A key is stable within the target, and a tick holds until the fingerprint changes. */
  items: z.array(z.object({ key: z.string(), text: z.string(), fingerprint: z.string() })),
  // The rest is absent from a target that was adopted from prose.
  /** The signal that found it, and its name for it. */
  signal: z.string().optional(),
  name: z.string().optional(),
  age: z.enum(['chronic', 'recent']).optional(),
  /** The time of trunk's newest commit when it was first seen. What came before is its symptom, not its cure. */
  seenThrough: z.int().optional(),
  /** The last fix that struck it: `#12` or a short sha, and its time. It stays when the target comes back. */
  fix: z.object({ cite: z.string(), time: z.int() }).optional(),
  struckOn: day.optional(),
  // The rest is absent from what the first release stored, too.
  /** Where it shows. Ask `isQueuedTarget` and `isWatchedTarget`, which know what its absence means. */
  level: z.enum(['queue', 'watching', 'report']).optional(),
  /** One line without a full stop, as in "`src/export.ts` took 3 fixes about "timezone" in 10 days". */
  sentence: z.string().optional(),
  /** The word that its fixes' subjects share. */
  word: z.string().optional(),
  /** One for each change, oldest first, to be linked after the sentence. */
  fixes: z.array(z.object({ sha: z.string(), pullRequest: z.int().optional() })).optional(),
  /** That of its boxes. It changes when a new fix arrives, and not when an old one leaves the window. */
  fingerprint: z.string().optional(),
  /** The day on which it went quiet. */
  quietSince: day.optional(),
  /** Guesses at why a target went quiet. They are for the report alone. */
  guesses: z.array(z.string()).optional(),
})

const trackedUmbrella = z.object({
  number: z.int(),
  state: z.enum(['holding', 'survived', 'solved']),
  /** The row after `#<number> — `, and its continuation line. */
  row: z.string(),
  detail: z.string(),
  /** The distinct days of its current streak of quiet observations. */
  quietDays: z.array(day),
  /** A digest of cutoff, signature and weights. The streak ends when it changes. */
  basis: z.string(),
})

const runSummary = z.object({
  date: day,
  windowDays: z.int(),
  /** On the newest run. A rerun on its day starts here too, so that the hour changes nothing. */
  windowStart: z.int().optional(),
  /** The commits behind the shares. */
  commits: z.int().optional(),
  /** The adjusted shares, for when so many commits have no prefix that the mechanical ones say little. */
  adjusted: z.object({ run: z.number(), grow: z.number(), transform: z.number() }).optional(),
  /** Mechanical shares, in percent. */
  run: z.number(),
  grow: z.number(),
  transform: z.number(),
  targets: z.array(z.string()),
  struck: z.array(z.string()),
  /** The CI-churn triggers that fired, as `E1`. */
  churnFired: z.array(z.string()),
  /** Documents in each `PROJECT/` folder. */
  corpus: z.record(z.string(), z.int()).optional(),
})

export const radarMemorySchema = z.object({
  /** Ranked; every target still carried, shown or not. */
  targets: z.array(trackedTarget),
  /** The ids of struck targets that are no longer carried. */
  retired: z.array(z.string()).optional(),
  /** Those that were quiet for a window. They show nowhere, and are kept a while so that one that returns has its age. */
  lapsed: z.array(trackedTarget).optional(),
  umbrellas: z.array(trackedUmbrella),
  /** Oldest first, one for each day. */
  runs: z.array(runSummary),
  /** Present while the CI-churn declaration rule is met. */
  churn: z.object({ since: day, proposal: z.string(), fingerprint: z.string() }).optional(),
})

export type TrackedTarget = z.infer<typeof trackedTarget>
export type TrackedUmbrella = z.infer<typeof trackedUmbrella>
export type RunSummary = z.infer<typeof runSummary>
export type RadarMemory = z.infer<typeof radarMemorySchema>
