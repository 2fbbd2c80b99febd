import * as z from 'zod'
import { oneOrMany, repoPaths } from '../../../core/config-values.js'

const logs = z.strictObject({
  paths: repoPaths
    .refine((paths) => paths.every((path) => !path.split('/').includes('..')), 'logs must lie inside the repository')
    .default([])
    .describe('Log files, folders or globs in the checkout, tracked or not. One file is one run.'),
  errors: oneOrMany(z.string().regex(/\S/, 'an empty string would match every log'))
    .default([])
    .describe('Failures to look for, as literal text. The errors of classes and umbrellas are looked for as well.'),
  latest: z.int().positive().max(100).default(10).describe('How many of the newest logs are read.'),
})

/** Keys of the `radar` section. */
export const radarIssueKeys = {
  titleSimilarity: z
    .number()
    .min(0)
    .max(1)
    .default(0.34)
    .describe('The share of title words from which two issues are similar.'),
  repositoryAliases: z
    .record(z.string(), z.string())
    .default({})
    .describe('Other names under which `reported_from:` gives one repository, as `shop: storefront`.'),
  logs: logs.prefault({}).describe('Runtime logs that show whether a class of defect still fires.'),
}
