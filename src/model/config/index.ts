import * as z from 'zod'
import { RULE_NAMES } from '../rules/index.js'
import { catalogConfig } from './catalog.js'
import { changesConfig } from './changes.js'
import { checkConfig } from './check.js'
import { decisionsConfig } from './decisions.js'
import { issueConfig } from './issue.js'
import { radarConfig } from './radar.js'
import { repoPath } from './values.js'

export const DEFAULT_CONFIG_PATH = '.github/decay-radar.yml'

const ignoreEntry = z
  .strictObject({
    id: z.string().optional(),
    rule: z.enum(RULE_NAMES).optional(),
    path: repoPath.optional(),
    reason: z.string().optional(),
  })
  .refine(({ id, rule, path }) => (id ?? rule ?? path) !== undefined, 'give at least one of id, rule and path')

export const configSchema = z.strictObject({
  version: z.literal(1).default(1).describe('The format version of this file.'),
  rules: z
    .partialRecord(z.enum(RULE_NAMES), z.enum(['off', 'notice', 'warning', 'error']))
    .default({})
    .describe('Turns a rule off, or gives it another severity.'),
  ignore: z
    .array(z.union([ignoreEntry, z.string()]))
    .default([])
    .describe('Lasting exceptions. An entry matches on all of its keys; a bare string is an id, a rule or a path.'),
  runIssueScripts: z
    .boolean()
    .default(false)
    .describe('Run `scripts/check-issue-*.sh` in scans, never for a pull request.'),
  decisions: decisionsConfig.prefault({}),
  catalog: catalogConfig.prefault({}),
  changes: changesConfig.prefault({}),
  radar: radarConfig.prefault({}),
  check: checkConfig.prefault({}),
  issue: issueConfig.prefault({}),
})

export type Config = z.output<typeof configSchema>
