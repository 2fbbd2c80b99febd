import type { Day } from '../../../lib/dates.js'
import type { Reading } from '../../../lib/reading.js'

/** One workflow's runs on trunk, within the window. */
export interface WorkflowHealth {
  name: string
  path: string
  runs: number
  failed: number
  /** Present when its last decisive run failed. */
  red?: {
    /** Calendar days in a row, up to the window's end. */
    days: number
    /** Failed runs in a row. */
    runs: number
    /** No green run was seen before them, so the break may be older. */
    mayBeOlder: boolean
    firstCommit: { sha: string; day: Day; subject?: string; pullRequest?: number }
    latestUrl: string
    /** What failed in each of the runs whose logs were read. */
    persisting: Reading<{ runsRead: number; jobs: string[]; failures: string[] }>
  }
}

export interface Overlap {
  number: number
  title: string
  url: string
  baseBranch: string
  ageDays: number
  state: 'ready' | 'blocked' | 'wrong-base'
  /** Why it counts as work on the target, as in `names #12`. */
  match: string
  /** What keeps it from being ready, as in `is a draft`. */
  obstacles: string[]
}

export interface TargetWork {
  target: string
  /** That of its most promising pull request. */
  state: Overlap['state'] | 'none'
  /** One or two plain sentences that name the pull request. */
  advice: string
  pullRequests: Overlap[]
}

export interface GuardFailure {
  pullRequest: number
  guard: string
  /** The line of its output that says what failed. */
  line: string
  /** The branch left trunk before the guard took its present form, so its own checks never ran it. */
  predates: boolean
}

export interface GuardEvidence {
  reruns: Reading<{ passed: number; failures: GuardFailure[]; notRun: string[] }>
  /** CI and lint files that changed in the window, and that no rerun covers. */
  notRerun: string[]
}

export interface ChurnTrigger {
  /** `E1` to `E8`. */
  id: string
  name: string
  fired: 'yes' | 'no' | 'unavailable'
  /** What was measured, or why nothing was. */
  value: string
  threshold: string
  source: string
  /** The part of the trigger that only a person can judge. */
  notMeasured?: string
}

export interface Recovery {
  issue: number
  hardStop?: Day
  /** `atRisk` holds the open gates when fewer are met than the time used calls for. */
  gates: Reading<{ met: number; total: number; open: string[]; atRisk: string[] }>
}

export interface ChurnEvidence {
  /** Where the repository's own procedure is, if it has one. */
  procedure?: { path: string } | { issue: number; isDraft: boolean }
  /** Remarks on the procedure: a threshold that could not be read, an issue that the document overrules. */
  notes: string[]
  triggers: ChurnTrigger[]
  /** How the declaration rule is met, as in `2 triggers fired together`. Absent when it is not. */
  ruleMet?: string
  /** The first day of an earlier proposal that stands because its inputs could not be read. */
  carriedSince?: Day
  declined?: Day
  /** At most three, the most often fixed first. */
  topClasses: { name: string; issues: number[] }[]
  recovery?: Recovery
}

export interface PlannedRelease {
  name: string
  status: string
  due?: Day
  theme: string
  /** The milestone that it is bound to, if GitHub has one of that name. */
  milestone?: string
  /** The issues that its milestone, manifest and description name. */
  issues: number
  /** The window's commits that cite or close one of them. */
  commits?: number
  /** Open issues of its milestone that its manifest does not list. */
  unlisted: number[]
}

export interface PlanEvidence {
  /** A file's path, or `milestones`. */
  source: string
  generation?: number
  releases: PlannedRelease[]
  /** `unknown` when a milestone's issues could not be read. */
  claims: { target: string; state: 'claimed' | 'unclaimed' | 'unknown'; by: string[] }[]
  /** The window's commits, those that served the plan, and the folders that most of them changed. */
  effort?: { commits: number; planned: number; folders: { path: string; commits: number }[] }
  /** Open issues without a milestone. Unavailable where that count would mean nothing. */
  orphans: Reading<{ count: number; open: number }>
}

/** What CI, open pull requests and the release plan add to the radar. */
export interface DeliveryEvidence {
  /** For the report's header: `docs/x.md (landed)`, `#12 (draft, not landed)` or `none`. */
  sop: string
  trunkCi: Reading<WorkflowHealth[]>
  /** One entry for each target. */
  inFlight: Reading<TargetWork[]>
  guards: GuardEvidence
  churn: ChurnEvidence
  /** Null when the repository has no release plan, which is a valid state. */
  plan: Reading<PlanEvidence | null>
}

/** The triggers that fire on failing CI runs. */
export function isFailingCi(id: string): boolean {
  return id === 'E1' || id === 'E6'
}

/** A repository's own rule can be met while CI is green, and a proposal must then say so. */
export function greenCiCaveat(fired: readonly ChurnTrigger[]): string | undefined {
  if (fired.some(({ id }) => isFailingCi(id))) return undefined
  return 'No failing CI run is among these signs, so decline if they are what you expect of this project.'
}
