import type { Day } from '../../lib/dates.js'

export interface ChangeSummary {
  name: string
  path: string
  layout: 'spec' | 'openspec' | 'spec-kit'
  /** `unknown`: it has no tasks to count, or one of its files could not be read. */
  state: 'ready' | 'in-progress' | 'stalled' | 'paused' | 'unknown'
  ready: boolean
  tasks: { done: number; total: number }
  /** Why `archive` would refuse it. A ready change can still wait for a branch. */
  blockers: string[]
  /** Since when and why, as its author wrote it. */
  paused?: string
  /** From git. Null without history. */
  age: { started: Day; lastCommit: Day; days: number; idleDays: number } | null
}

export interface ChangesSection {
  active: ChangeSummary[]
}
