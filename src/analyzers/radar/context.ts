import type { Day } from '../../model/dates.js'
import type { Evidence } from '../../model/finding.js'
import type { Branch, Commit, PathChange } from '../../model/history.js'
import type { RadarMemory } from '../../model/radar-memory.js'
import type { Reading } from '../../model/reading.js'
import type { RadarTarget } from '../../model/sections/radar.js'
import type { Sources } from '../../model/sources.js'

/** Half-open, in milliseconds. */
export interface Window {
  start: number
  end: number
  days: number
}

/** A trunk commit in the window, other than a merge. */
export interface WindowCommit extends Commit {
  day: Day
  /** The change that brought it in: `#12`, or a sha. Count these, never commits. */
  unit: string
  isBot: boolean
  /** The adjusted read. */
  type: 'harness' | 'feat' | 'fix' | 'revert' | 'refactor' | 'perf' | 'maintenance' | 'unclassified'
  changes: PathChange[]
}

/** What every signal starts from. */
export interface RadarContext {
  sources: Sources
  window: Window
  trunk: Reading<Branch>
  /** Oldest first. */
  commits: Reading<WindowCommit[]>
  /** From the live issue or the newest report; empty on a first run. */
  previous: RadarMemory
}

/** A target as a signal finds it, before it is ranked and given its lasting id. */
export interface Candidate extends Pick<RadarTarget, 'kind' | 'paths' | 'fixes'> {
  /** Becomes the id when no carried target matches: a file's name, or a class's most distinctive terms. */
  name: string
  /** The signal that found it. While that is unavailable, the target is carried unchanged. */
  signal: string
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
  /** Orders candidates of one kind, the highest first. */
  score: number
  evidence: [Evidence, ...Evidence[]]
}
