import type { KnowledgeDocument } from './document.js'
import { isAtLeast, type Finding } from './finding.js'
import type { Signal, Skipped } from './signal.js'

export const FAIL_ON = ['error', 'warning', 'none'] as const
export type FailOn = (typeof FAIL_ON)[number]

/** What every check yields. */
export interface Results {
  findings: Finding[]
  signals: Signal[]
  skipped: Skipped[]
}

export function joinResults(results: readonly Partial<Results>[]): Results {
  return {
    findings: results.flatMap(({ findings = [] }) => findings),
    signals: results.flatMap(({ signals = [] }) => signals),
    skipped: results.flatMap(({ skipped = [] }) => skipped),
  }
}

export interface Analysis<Section> extends Results {
  section: Section
  /** Those that it read, and whose citations should stay true. */
  documents?: KnowledgeDocument[]
}

/** A person's answer to the finding with its id. It holds while that finding has this fingerprint. */
export interface GivenAnswer {
  kind: 'reviewed' | 'snoozed' | 'dismissed'
  fingerprint: string
  day: string
  until?: string
  reason?: string
}

export type ChangedFinding = Pick<Finding, 'id' | 'rule' | 'message' | 'path'>

/** What came into the queue and what was cleared. A list may be shorter than its count. */
export interface QueueChanges {
  /** The day of the last report, or else of the last run. */
  since: string
  added: { items: ChangedFinding[]; count: number }
  cleared: { items: ChangedFinding[]; count: number }
}

/** What `findings` was narrowed to. `since` is the day of the earlier report. */
export interface Filter {
  paths?: string[]
  owners?: string[]
  since?: string
}

/** Each feature that ran adds its section, under its own name. */
export interface Report extends Results {
  schemaVersion: 1
  now: string
  head: string | null
  /** Known when the run has a GitHub repository. `url` is its web address. */
  repository?: { name: string; url: string }
  filter?: Filter
  /** Findings that the configuration or a comment in a document set aside. */
  ignored?: { id: string; rule: string; path?: string; by: string }[]
  /** What the live issue had been told when this report was stored, so that an emptied issue can be rebuilt. */
  checklist?: { answers: Record<string, GivenAnswer>; handled: number; changes?: QueueChanges }
  check?: CheckSection
}

export interface CheckSection {
  /** Null where the checkout lacks it, and before the first commit. */
  base: string | null
  changedFiles: number
  /** What a cap left out. */
  cutOff?: string
  /** The change is what is staged. */
  isStaged?: true
  /** The command that makes every safe fix, and the ids of the findings that it ends. */
  mend?: { command: string; findings: string[] }
  /** The safe fixes as one patch for `git apply`, and the ids of the findings that it ends. */
  patch?: { text: string; findings: string[] }
}

export function failsAt(findings: readonly Finding[], failOn: FailOn): boolean {
  return failOn !== 'none' && findings.some(({ severity }) => isAtLeast(severity, failOn))
}
