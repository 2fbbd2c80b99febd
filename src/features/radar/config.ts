import * as z from 'zod'
import type { ConfigWith } from '../../core/config.js'
import { repoPaths } from '../../core/config-values.js'
import type { Memory } from '../../core/memory.js'
import type { Sources as CommonSources } from '../../core/sources.js'
import type { Day } from '../../lib/dates.js'
import type { Reading } from '../../lib/reading.js'
import { radarDeliveryKeys } from './delivery/config.js'
import type { GuardResults } from './delivery/guard-results.js'
import { radarIssueKeys } from './issues/config.js'
import type { RadarMemory } from './memory.js'

const section = z.strictObject({
  windowDays: z.int().positive().max(99_999).default(21).describe('How many days of trunk the radar reads.'),
  trunk: z.string().optional().describe('The branch to read. By default, the default branch.'),
  prefixes: z
    .record(z.string(), z.enum(['harness', 'run', 'grow']))
    .default({})
    .describe('Commit prefixes to count differently, as `perf: run`. `agent*` stands for a family.'),
  exclude: repoPaths.default([]).describe('Files that never become targets, such as generated copies and ledgers.'),
  targetsShown: z.int().positive().default(5).describe('How many targets of each kind are shown.'),
  checklist: z
    .enum(['proven', 'all'])
    .default('proven')
    .describe('Which targets get a box: those with evidence of one cause, or all. The others are watched.'),
  ...radarIssueKeys,
  ...radarDeliveryKeys,
})

export const radarConfig = { radar: section }

export type Config = ConfigWith<typeof radarConfig>
export type Sources = Omit<CommonSources<Config>, 'memory'> & RadarInputs

/** What the radar reads beyond the common sources. */
export interface RadarInputs {
  memory: Reading<
    Memory & {
      radar?: RadarMemory
      /** The day on which a person declined the standing CI-churn proposal. */
      churnDeclined?: Day
    }
  >
  /** What `decay-radar guards` found, when the run was given its file. */
  guardResults?: Reading<GuardResults>
}
