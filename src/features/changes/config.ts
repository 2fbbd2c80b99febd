import * as z from 'zod'
import type { ConfigWith } from '../../core/config.js'
import { repoPaths } from '../../core/config-values.js'
import type { Sources as CommonSources } from '../../core/sources.js'

const section = z.strictObject({
  stalledDays: z
    .int()
    .positive()
    .default(30)
    .describe('Days without a commit after which an unfinished change is stalled.'),
  exclude: repoPaths.default([]).describe('Folders or globs whose changes a scan leaves out.'),
})

export const changesConfig = { changes: section }

export type Config = ConfigWith<typeof changesConfig>
export type Sources = CommonSources<Config>
