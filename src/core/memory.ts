import type { Day } from '../lib/dates.js'

/** What features may know of earlier runs, from the live issue. */
export interface Memory {
  issueNumber: number
  /** By finding id. */
  firstSeen: ReadonlyMap<string, Day>
}
