import { isAtLeast, isQueued, type Finding } from './finding.js'
import type { CatalogSection } from './sections/catalog.js'
import type { ChangesSection } from './sections/changes.js'
import type { DecisionsSection } from './sections/decisions.js'
import type { RadarSection } from './sections/radar.js'
import type { Signal, Skipped } from './signal.js'

export const ANALYZERS = ['decisions', 'catalog', 'changes', 'radar'] as const
export type AnalyzerName = (typeof ANALYZERS)[number]

export const FAIL_ON = ['error', 'warning', 'none'] as const
export type FailOn = (typeof FAIL_ON)[number]

/** What every check yields. */
export interface Results {
  findings: Finding[]
  signals: Signal[]
  skipped: Skipped[]
}

export interface Analysis<Section> extends Results {
  section: Section
}

/** A section is absent when its analyzer did not run. */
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
  decisions?: DecisionsSection
  catalog?: CatalogSection
  changes?: ChangesSection
  radar?: RadarSection
}

/** A clean run opens no issue and stores no report. */
export function isClean({ findings, radar }: Report): boolean {
  const memory = radar?.memory
  const isTracking =
    memory !== undefined &&
    (memory.targets.some(({ state }) => state !== 'struck') ||
      memory.umbrellas.some(({ state }) => state !== 'solved') ||
      memory.churn !== undefined)
  return !isTracking && !findings.some(isQueued)
}

export function failsAt(findings: readonly Finding[], failOn: FailOn): boolean {
  return failOn !== 'none' && findings.some(({ severity }) => isAtLeast(severity, failOn))
}
