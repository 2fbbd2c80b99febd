import * as z from 'zod'
import type { ConfigWith } from '../../core/config.js'
import { oneOrMany, repoPaths } from '../../core/config-values.js'
import type { Sources as CommonSources } from '../../core/sources.js'

const section = z.strictObject({
  paths: repoPaths.default([]).describe('Folders or globs that hold records which discovery misses.'),
  exclude: repoPaths.default([]).describe('Folders or globs that hold no records.'),
  dueSoonDays: z.int().nonnegative().default(30).describe('A revisit date this near is a notice.'),
  deferredNotes: oneOrMany(z.string())
    .optional()
    .describe(
      'The ids or paths of the notes that hold deferred items. By default, every live note in `.forgeplan/notes`.',
    ),
  deltaSpecFrom: z.iso
    .date('must be a day, written as YYYY-MM-DD')
    .optional()
    .describe(
      'Superseding records created from this day on need a delta-spec. By default 2026-05-25, and in `.forgeplan` only.',
    ),
  forgeBranch: z
    .string()
    .optional()
    .describe('The branch whose `.forge/branch/` records are read. By default, the current one.'),
  retireInPlace: z.boolean().default(false).describe('`retire` only marks a record, and never moves it.'),
})

export const decisionsConfig = {
  decisions: section,
  check: z.strictObject({
    guardianPaths: repoPaths.default([]).describe('Decision Guardian files or folders, beside `.decispher`.'),
  }),
  runIssueScripts: z
    .boolean()
    .default(false)
    .describe('Run `scripts/check-issue-*.sh` in scans, never for a pull request.'),
}

export type Config = ConfigWith<typeof decisionsConfig>
export type Sources = CommonSources<Config>
