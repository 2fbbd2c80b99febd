import type { Evidence } from '../../../core/finding.js'
import type { Day } from '../../../lib/dates.js'

/** A class of defect with activity in the window: one that the radar found, or one that an umbrella describes. */
export interface DefectClass {
  name: string
  /** Changes in the last 14 days that fixed one of its issues, the first left out. */
  repeatFixes14Days: number
  /** An umbrella's churn score. */
  score?: number
  issues: number[]
}

/** An issue that was closed without a change to the code, or that did not stay closed. */
export interface FalseClose {
  issue: number
  title: string
  kind: 'docs-only' | 'reopened'
  date?: Day
  /** The change or document that shows it. */
  source?: Evidence
}

/** A defect that was declared fixed and came back. */
export interface Comeback {
  name: string
  fixed: { issue: number; date: Day }
  cameBack: { issue: number; date: Day }
  /** What a person wrote after `Rule:` in one of the two issues. */
  rule?: string
  /** The tests and CI files that the fix changed: empty is "prose only", absent is "could not be read". */
  guards?: string[]
}

/** Bug reports that followed one change to trunk, and cite it. */
export interface FastFollow {
  change: Evidence
  merged: Day
  issues: number[]
}

/** A failure string in the most recent logs. */
export interface LogHit {
  text: string
  logs: number
  of: number
  latest: { path: string; date?: Day }
}

export interface ChurnCounts {
  reopens: number
  repeatFixes: number
  reverts: number
  size: number
  comments: number
  openDays: number
}

export interface UmbrellaScore {
  number: number
  title: string
  /** As its row in the live issue words it. */
  verdict: string
  /** Absent when an input was unavailable. */
  measured?: ChurnCounts & { score: number; members: Evidence[] }
  fix?: { pullRequest: number; date: Day }
  /** Why it earned no quiet credit, when the score does not say. */
  caveat?: string
}

/** What issues, project documents and logs add to the radar. Each signal says whether an empty list means "none". */
export interface IssueEvidence {
  /** Documents in each `PROJECT/` folder, so that a moved corpus is not taken for a change in defects. */
  corpus: Record<string, number>
  /** The folders whose size differs from the last run on an earlier day. */
  corpusDrift?: { since: Day; folders: { name: string; before: number; now: number }[] }
  /** Absent when issues or commits could not be read. */
  classes?: DefectClass[]
  /** Groups of issues with similar titles and nothing else in common. */
  hints: { issues: number[]; title: string }[]
  falseCloses: FalseClose[]
  comebacks: Comeback[]
  fastFollows: FastFollow[]
  logs: LogHit[]
  umbrellas: UmbrellaScore[]
}
