import * as z from 'zod'
import { messageOf } from '../../../lib/errors.js'
import { available, unavailable, type Reading } from '../../../lib/reading.js'

const DEEPEST = 10

const matchMode = z.enum(['any', 'all']).default('any')
const withDeleted = { match_deleted_lines: z.boolean().default(false) }

const contentRule = z.discriminatedUnion('mode', [
  z
    .object({
      mode: z.literal('string'),
      patterns: z.array(z.string()).default([]),
      pattern: z.string().optional(),
      ...withDeleted,
    })
    .refine(({ patterns, pattern }) => [...patterns, pattern].some(Boolean), 'there is no string to look for'),
  z
    .object({
      mode: z.literal('regex'),
      pattern: z.string(),
      flags: z
        .string()
        .regex(/^[gimsuy]*$/)
        .default(''),
      ...withDeleted,
    })
    .refine(({ pattern, flags }) => isRegex(pattern, flags), 'the pattern is not a regular expression'),
  z.object({ mode: z.literal('line_range'), start: z.number(), end: z.number(), ...withDeleted }),
  z.object({ mode: z.literal('json_path'), paths: z.array(z.string()) }),
  z.object({ mode: z.literal('full_file') }),
])

const fileRule = z.object({
  pattern: z.string(),
  exclude: z.union([z.array(z.string()), z.string().transform((glob) => [glob])]).default([]),
  content_match_mode: matchMode,
  content_rules: z.array(contentRule).default([]),
})

const group = z.object({ match_mode: matchMode, conditions: z.array(z.unknown()) })

export type ContentRule = z.infer<typeof contentRule>
export type FileRule = z.infer<typeof fileRule>
export type Condition = FileRule | { match_mode: 'any' | 'all'; conditions: Condition[] }

function isRegex(pattern: string, flags: string): boolean {
  try {
    return new RegExp(pattern, flags) instanceof RegExp
  } catch {
    return false
  }
}

function toCondition(value: unknown, depth: number): Condition {
  if (depth > DEEPEST) throw new RangeError(`its conditions are nested over ${DEEPEST} deep`)
  if (typeof value !== 'object' || value === null || !('conditions' in value)) return fileRule.parse(value)
  const { match_mode, conditions } = group.parse(value)
  return { match_mode, conditions: conditions.map((condition) => toCondition(condition, depth + 1)) }
}

export function parseRules(json: string): Reading<Condition> {
  try {
    return available(toCondition(JSON.parse(json), 0))
  } catch (error) {
    const issue = error instanceof z.ZodError ? error.issues[0] : undefined
    return unavailable(issue ? `${issue.path.join('.') || 'a condition'}: ${issue.message}` : messageOf(error))
  }
}

export function fileRulesOf(condition: Condition): FileRule[] {
  return 'conditions' in condition ? condition.conditions.flatMap(fileRulesOf) : [condition]
}
