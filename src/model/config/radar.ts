import * as z from 'zod'
import { radarDeliveryKeys } from './radar-delivery.js'
import { radarIssueKeys } from './radar-issues.js'

export const radarConfig = z.strictObject({
  windowDays: z.int().positive().default(21).describe('The length of the window.'),
  trunk: z.string().optional().describe('The branch to read. By default, the default branch.'),
  ...radarIssueKeys,
  ...radarDeliveryKeys,
})
