import * as z from 'zod'
import type { ConfigWith } from '../../core/config.js'
import { repoPaths } from '../../core/config-values.js'
import type { Sources as CommonSources } from '../../core/sources.js'

const section = z.strictObject({
  paths: repoPaths.default([]).describe('Files, folders or globs of further documents to check as guides.'),
  exclude: repoPaths.default([]).describe('Files, folders or globs of guides to leave out.'),
  identifiers: z.boolean().default(true).describe('Whether to look for quoted symbols that have left the code.'),
})

export const guidesConfig = { guides: section }

export type Config = ConfigWith<typeof guidesConfig>
export type Sources = CommonSources<Config>
