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

/** Each feature that ran adds its section, under its own name. */
export interface Report extends Results {
  schemaVersion: 1
  now: string
  head: string | null
  /** Known when the run has a GitHub repository. `url` is its web address. */
  repository?: { name: string; url: string }
  /** Findings that the configuration or a comment in a document set aside. */
  ignored?: { id: string; rule: string; path?: string; by: string }[]
  /** What the live issue had been told when this report was stored, so that an emptied issue can be rebuilt. */
  checklist?: { answers: Record<string, object>; handled: number }
  /** Of `check`. `base` is null where the checkout lacks it; `cutOff` says what a cap left out. */
  check?: { base: string | null; changedFiles: number; cutOff?: string }
}

export function failsAt(findings: readonly Finding[], failOn: FailOn): boolean {
  return failOn !== 'none' && findings.some(({ severity }) => isAtLeast(severity, failOn))
}
