import type { Branch, Commit, PathChange } from '../../core/history.js'
import type { Day } from '../../lib/dates.js'
import type { Reading } from '../../lib/reading.js'
import type { CommitType } from './commit-kind.js'
import type { Sources } from './config.js'
import type { RadarMemory } from './memory.js'
import type { RadarTarget } from './section.js'

/** Half-open, in milliseconds. */
export interface Window {
  start: number
  end: number
  days: number
}

/** A trunk commit in the window, other than a merge. */
export interface WindowCommit extends Commit {
  /** As git has it, for the mechanical read. `subject` is without what a forge put around it. */
  writtenSubject: string
  day: Day
  /** The change that brought it in: `#12`, or a sha. Count these, never commits. */
  unit: string
  isBot: boolean
  /** The adjusted read. */
  type: CommitType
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
export interface Candidate extends Omit<RadarTarget, 'id'> {
  /** Becomes the id when no carried target matches: a file's name, or a class's most distinctive terms. */
  name: string
  /** The signal that found it. While that is unavailable, the target is carried unchanged. */
  signal: string
  /** Orders candidates of one kind, the highest first. */
  score: number
}
