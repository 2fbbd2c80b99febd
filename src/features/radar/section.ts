import type { Evidence } from '../../core/finding.js'
import type { Branch } from '../../core/history.js'
import type { Skipped } from '../../core/signal.js'
import type { Day } from '../../lib/dates.js'
import type { DeliveryEvidence } from './delivery/section.js'
import type { IssueEvidence } from './issues/section.js'
import type { RadarMemory, RunSummary, TrackedTarget } from './memory.js'

export const BUCKETS = ['harness', 'run', 'grow', 'transform', 'unclassified'] as const
export type Bucket = (typeof BUCKETS)[number]

export interface Flow {
  commits: number
  buckets: Record<Bucket, number>
}

/** Below this many commits, a share is an anecdote. */
export const ENOUGH_FOR_SHARES = 10

/** Harness commits are the machinery running, not work that anyone chose. */
export function denominatorOf({ commits, buckets }: Flow): number {
  return commits - buckets.harness
}

/** In percent, to one decimal. Undefined when there is nothing to take a share of. */
export function shareOf(flow: Flow, bucket: Exclude<Bucket, 'harness'>): number | undefined {
  const denominator = denominatorOf(flow)
  return denominator === 0 ? undefined : Math.round((1000 * flow.buckets[bucket]) / denominator) / 10
}

/** Counts of changes (a pull request is one), bots left out. */
export interface Wins {
  features: number
  fixes: number
  speedUps: number
  /** The largest features. `unit` is `#12` or a sha. */
  named: { sha: string; unit: string; gist: string }[]
}

export interface FlowEvidence {
  /** Without the commits of bots. */
  adjusted: Flow
  /** `adjusted` for each whole week of the two windows, oldest first. The last ends with the window. */
  weeks?: (Flow & { start: Day })[]
  bots: number
  /** Commits that only add our reports. They are in no other count. */
  ownReports: number
  /** Absent when the history is shorter than two windows. */
  prior?: { mechanical: Flow; adjusted: Flow }
  /** Whether at least half of people's commits have a prefix that the mechanical read knows. */
  usesPrefixes: boolean
  /** Documents that declare `rgt:`. */
  rgtDocs: number
  unclassified: { sha: string; subject: string }[]
  malformed: { family: 'component-as-type' | 'missing-colon'; count: number; example: string }[]
  wins: Wins
}

/** The changes among a target's fixes that removed lines which an earlier one had added. */
export interface Rewrites {
  /** As `unit`s. */
  by: string[]
  lines: number
}

export interface RadarTarget {
  id: string
  kind: 'seam' | 'class' | 'follow-up' | 'red-trunk'
  /** The main file first. */
  paths: string[]
  /** The fixes behind it, oldest first. `date` is a UTC day, and `unit` the change: `#12` or a sha. */
  fixes: { sha: string; subject: string; date: string; unit: string }[]
  /** The word that its fixes' subjects share. With `rewrites`, it is the evidence of one cause. */
  word?: string
  rewrites?: Rewrites
  /** For a follow-up: bug reports came after the change, and cite it. */
  isReported?: boolean
  /** Its issues. */
  members: number[]
  functions: string[]
  /** As in `4 issues over 9 days`. */
  headline: string
  /** One sentence of measured facts on why it is a target. */
  reason: string
  /** One thing to do and how to tell that it is done. */
  action: string
  acceptance: string
  age: 'chronic' | 'recent'
  /** For a follow-up: the change that needed it. It is a regression only when it was reverted or a message says so. */
  origin?: { sha: string; unit: string; gist: string; outcome: 'reverted' | 'regression' | 'fixed' }
  evidence: [Evidence, ...Evidence[]]
}

/** A file with several fixes that is no target. */
export interface FixedFile {
  path: string
  fixes: number
  days: number
}

export interface RadarSection {
  /** Half-open, as ISO times. The prior window is as long, and ends where this one starts. */
  window: { start: string; end: string; days: number }
  trunk?: Branch
  /** The mechanical read. It holds zeros when `mix` is absent, and then means nothing. */
  flow: Flow
  /** Absent when the history could not be read. */
  mix?: FlowEvidence
  /** Those shown, ranked. */
  targets: RadarTarget[]
  /** Those past the display cap. */
  moreTargets: Pick<RadarTarget, 'kind' | 'paths' | 'headline'>[]
  /** Files whose fixes all came on one day or in one change, and CI files that were fixed again and again. */
  setAside: { concentrated: FixedFile[]; ci: FixedFile[] }
  issues: IssueEvidence
  delivery: DeliveryEvidence
  /** The names of the radar's own among the report's signals. */
  signals: string[]
  /** The rows of the degradation table that applied. */
  degraded: { missing: string; cost: string }[]
  /** Runs before today, from reports and the live issue. `run` is the last one's mechanical Run share. */
  earlier?: { runs: number; first: Day; last: Day; run?: number; report?: string }
  /** What this run hands to the live issue and to the next run. */
  memory: RadarMemory
}

/** Many runs, looked back on. */
export interface Arc {
  /** Oldest first, one for each day. */
  runs: RunSummary[]
  /** Ids. Each tracked target is retired, open or unexplained; `cameBack` and `chronic` are among those not retired. */
  scorecard: Record<'tracked' | 'retired' | 'open' | 'unexplained' | 'cameBack' | 'chronic', string[]>
  /** The active target that has been carried longest. */
  oldest?: Pick<TrackedTarget, 'id' | 'paths' | 'firstSeen' | 'runs'>
  skipped: Skipped[]
}
