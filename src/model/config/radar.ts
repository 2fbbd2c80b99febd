import * as z from 'zod'
import { radarDeliveryKeys } from './radar-delivery.js'
import { radarIssueKeys } from './radar-issues.js'
import { repoPaths } from './values.js'

export const radarConfig = z.strictObject({
  windowDays: z.int().positive().max(99_999).default(21).describe('The length of the window.'),
  trunk: z.string().optional().describe('The branch to read. By default, the default branch.'),
  prefixes: z
    .record(z.string(), z.enum(['harness', 'run', 'grow']))
    .default({})
    .describe('Commit prefixes to count differently, as `perf: run`. `agent*` stands for a family.'),
  exclude: repoPaths.default([]).describe('Files that never become targets, such as generated copies and ledgers.'),
  targetsShown: z.int().positive().default(5).describe('How many targets of each kind are shown.'),
  ...radarIssueKeys,
  ...radarDeliveryKeys,
})
