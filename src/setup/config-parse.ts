import set from 'es-toolkit/compat/set'
import type { YAMLException } from 'js-yaml'
import type * as z from 'zod'
import type { Config } from '../features/index.js'
import { messageOf, UsageError } from '../lib/errors.js'
import { loadYaml } from '../lib/markdown/yaml.js'
import type { Reading } from '../lib/reading.js'
import { explainIssues } from './config-errors.js'
import { configJsonSchema, configSchema } from './config-schema.js'

const MOST_VALUES = 100_000
const MOST_PROBLEMS_SHOWN = 10

/** Drops keys without a value, as a section whose lines are all commented out has none. Aliases cannot make it vast. */
function tidied(value: unknown, name: string, budget = { values: MOST_VALUES }, depth = 0): unknown {
  if (--budget.values < 0 || depth > 20) {
    throw new UsageError(
      `${name} holds over ${MOST_VALUES} values, or is nested over 20 deep. Remove its YAML aliases.`,
    )
  }
  if (Array.isArray(value)) return value.map((item) => tidied(item, name, budget, depth + 1))
  if (typeof value !== 'object' || value === null) return value
  const entries = Object.entries(value).filter(([, item]) => item !== null)
  return Object.fromEntries(entries.map(([key, item]) => [key, tidied(item, name, budget, depth + 1)]))
}

function parseYaml(text: string, name: string): unknown {
  try {
    return loadYaml(text)
  } catch (error) {
    const { reason, mark } = error as Partial<YAMLException>
    const problem = mark ? `${reason ?? ''} on line ${mark.line + 1}` : messageOf(error)
    throw new UsageError(`${name} is not valid YAML: ${problem}.`)
  }
}

/** What a rejected text plainly stands for: a word in another letter case, or a number in quotes. */
function meantBy(issue: z.core.$ZodIssue): unknown {
  const text = typeof issue.input === 'string' ? issue.input.trim().toLowerCase() : ''
  if (issue.code === 'invalid_value') return issue.values.find((value) => String(value).toLowerCase() === text)
  const wantsNumber = issue.code === 'invalid_type' && issue.expected === 'number'
  return wantsNumber && /^(\d+|0?\.\d+)$/.test(text) ? Number(text) : undefined
}

function validate(schema: z.ZodType<Config>, settings: object): z.ZodSafeParseResult<Config> {
  const first = schema.safeParse(settings, { reportInput: true })
  if (first.success) return first
  for (const issue of first.error.issues) {
    const meant = meantBy(issue)
    if (meant !== undefined) set(settings, issue.path, meant)
  }
  return schema.safeParse(settings)
}

export async function parseConfig(text: Reading<string>, name: string): Promise<Config> {
  if (!text.available) throw new UsageError(`The configuration ${name} cannot be read: ${text.reason}.`)
  const result = validate(await configSchema(), tidied(parseYaml(text.value, name), name) ?? {})
  if (result.success) return result.data
  const problems = explainIssues(await configJsonSchema(), result.error.issues).slice(0, MOST_PROBLEMS_SHOWN)
  throw new UsageError([`Bad configuration in ${name}:`, ...problems].join('\n  '))
}
