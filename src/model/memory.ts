import type { Day } from './dates.js'
import type { RadarMemory } from './radar-memory.js'

/** What analyzers may know of earlier runs, from the live issue. */
export interface Memory {
  issueNumber: number
  /** By finding id. */
  firstSeen: ReadonlyMap<string, Day>
  radar: RadarMemory
  /** The day on which a person declined the standing CI-churn proposal. */
  churnDeclined?: Day
}
