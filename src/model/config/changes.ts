import * as z from 'zod'
import { repoPaths } from './values.js'

export const changesConfig = z.strictObject({
  stalledDays: z
    .int()
    .positive()
    .default(30)
    .describe('Days without a commit after which an unfinished change is stalled.'),
  exclude: repoPaths.default([]).describe('Folders or globs whose changes a scan leaves out.'),
})
