import * as z from 'zod'
import type { ConfigWith } from '../../core/config.js'
import { repoPaths } from '../../core/config-values.js'
import type { Sources as CommonSources } from '../../core/sources.js'

const weight = z.number().nonnegative()
const share = z.number().min(0).max(1)

const staleness = z.strictObject({
  w1: weight.default(0.4).describe('Points for each day since the entry last changed.'),
  w2: share.default(0.3).describe('The share of those points that citations can take off.'),
  w3: weight
    .default(0.2)
    .describe('Points for each day of the age of an embedding. Embeddings are made afresh, so this adds nothing.'),
  w4: weight
    .default(0.1)
    .describe('With embeddings: further points a day for an entry that its own problem statement does not find.'),
  threshold: weight.default(100).describe('The score above which an entry is due for review.'),
  citationGate: z
    .int()
    .nonnegative()
    .default(5)
    .describe('An entry that this many files cite is kept without a score. 0 turns the gate off.'),
})

const overlap = z.strictObject({
  bm25Percentile: z
    .number()
    .min(0)
    .max(100)
    .default(90)
    .describe('The rank above which the run report counts a pair of similar problem statements.'),
  cosineReview: share.default(0.78).describe('With embeddings: the similarity from which a pair is worth a look.'),
  cosineHighConfidence: share
    .default(0.9)
    .describe('With embeddings: the similarity from which a pair is very likely one lesson.'),
})

/** Teams bring these settings from tools that write `citation_gate`. */
function withCamelCaseKeys(value: unknown): unknown {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value
  const camelCase = (key: string): string => key.replace(/_([a-z])/g, (_, letter: string) => letter.toUpperCase())
  return Object.fromEntries(Object.entries(value).map(([key, setting]) => [camelCase(key), setting]))
}

const section = z.strictObject({
  paths: repoPaths.default([]).describe('Folders of lessons, beside `docs/solutions`.'),
  exclude: repoPaths.default([]).describe('Files, folders or globs in the catalog that are no entries.'),
  identifiers: z
    .boolean()
    .default(false)
    .describe('Also hint at quoted identifiers that have left the code. Slow, and often wrong.'),
  staleness: z.preprocess(withCamelCaseKeys, staleness).prefault({}),
  overlap: z.preprocess(withCamelCaseKeys, overlap).prefault({}),
})

export const catalogConfig = {
  catalog: section,
  check: z.strictObject({
    lessons: z.boolean().default(true).describe('Show the lessons written about the changed files.'),
  }),
  issue: z.strictObject({
    catalogFix: z.boolean().default(false).describe('Run `catalog --fix` on schedule, as one pull request.'),
  }),
}

export type Config = ConfigWith<typeof catalogConfig>
export type Sources = CommonSources<Config>
