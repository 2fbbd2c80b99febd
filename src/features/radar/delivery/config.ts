import * as z from 'zod'
import { oneOrMany, repoPaths } from '../../../core/config-values.js'

export const MOST_GUARDS = 20
export const guardName = z.string().trim().min(1).max(80)

const guard = z.strictObject({
  name: guardName.describe('What reports call the guard.'),
  run: z.string().trim().min(1).describe('A bash command, run from the root. Any status but 0 is a failure.'),
  paths: repoPaths
    .default([])
    .describe('Its rules and baselines: a change to one is a change to the guard. Files that `run` names count too.'),
})

export type Guard = z.output<typeof guard>

/** Keys of the `radar` section. */
export const radarDeliveryKeys = {
  stalePullRequestDays: z
    .int()
    .positive()
    .default(14)
    .describe('Days without activity after which a pull request is stale.'),
  ciWorkflow: z
    .string()
    .optional()
    .describe('The workflow, by file or name, that CI churn is measured on. By default the busiest one on trunk.'),
  ignoredWorkflows: oneOrMany(z.string().min(1))
    .default(['decay-radar*'])
    .describe('File names, or globs of them, of workflows whose failures say nothing about trunk.'),
  suitePaths: repoPaths
    .default([])
    .describe('The files that count as test suites when CI churn measures their growth. By default, test files.'),
  guards: z
    .array(guard)
    .max(MOST_GUARDS)
    .refine((guards) => new Set(guards.map(({ name }) => name)).size === guards.length, 'give each guard its own name')
    .default([])
    .describe('Checks that `decay-radar guards` reruns on open pull requests, while they are new or changed.'),
  guardSeconds: z.int().positive().max(21_600).default(600).describe('The time limit for one run of one guard.'),
}
