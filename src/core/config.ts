import * as z from 'zod'
import { repoPath } from './config-values.js'

/** Keys of the configuration file. A map that several parts name, such as `check`, gets the keys of them all. */
export type ConfigPart = Record<string, z.ZodType>

export type ConfigWith<Part extends ConfigPart> = CommonConfig & z.output<z.ZodObject<Part>>

export interface CommonConfig {
  version: 1
  rules: Partial<Record<string, 'off' | 'notice' | 'warning' | 'error'>>
  ignore: (string | { id?: string; rule?: string; path?: string; reason?: string })[]
  issue: z.output<typeof issueConfig>
  check: z.output<typeof checkConfig>
}

const checkConfig = z.strictObject({
  comment: z
    .enum(['queued', 'all'])
    .default('queued')
    .describe('With `all`, every pointer opens a comment on a pull request.'),
})

const issueConfig = z.strictObject({
  label: z
    .string()
    .trim()
    .min(1)
    .max(50)
    .regex(/^[^,]*$/, 'a label cannot hold a comma')
    .default('radar')
    .describe('The label that marks the live issue. Change it in the `if:` of the workflow too.'),
  title: z
    .string()
    .trim()
    .min(1)
    .max(200)
    .optional()
    .describe('The title of a new live issue. An existing title is never changed.'),
})

function commonPart(ruleNames: readonly string[]): ConfigPart {
  const ignoreEntry = z
    .strictObject({
      id: z.string().optional(),
      rule: z.enum(ruleNames).optional(),
      path: repoPath.optional(),
      reason: z.string().optional(),
    })
    .refine(({ id, rule, path }) => (id ?? rule ?? path) !== undefined, 'give at least one of id, rule and path')
  return {
    version: z.literal(1).default(1).describe('The format version of this file.'),
    rules: z
      .partialRecord(z.enum(ruleNames), z.enum(['off', 'notice', 'warning', 'error']))
      .default({})
      .describe('Turns a rule off, or gives it another severity.'),
    ignore: z
      .array(z.union([ignoreEntry, z.string()]))
      .default([])
      .describe('Lasting exceptions. An entry matches on all of its keys; a bare string is an id, a rule or a path.'),
    issue: issueConfig,
    check: checkConfig,
  }
}

export function joinConfig(ruleNames: readonly string[], parts: readonly ConfigPart[]): z.ZodType {
  const joined: ConfigPart = {}
  for (const [key, schema] of [commonPart(ruleNames), ...parts].flatMap((part) => Object.entries(part))) {
    const earlier = joined[key]
    joined[key] =
      earlier instanceof z.ZodObject && schema instanceof z.ZodObject ? earlier.extend(schema.shape) : schema
  }
  // A map may be left out.
  return z.strictObject(
    Object.fromEntries(
      Object.entries(joined).map(([key, schema]) => [
        key,
        schema instanceof z.ZodObject ? schema.prefault({}) : schema,
      ]),
    ),
  )
}
