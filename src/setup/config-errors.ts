import type * as z from 'zod'
import { clipped } from '../lib/words.js'

type Schema = z.core.JSONSchema.JSONSchema
type Issue = z.core.$ZodIssue

function branches(schema: Schema | boolean | Schema[] | undefined): Schema[] {
  if (typeof schema !== 'object' || Array.isArray(schema)) return []
  const options = schema.anyOf ?? schema.oneOf
  return options ? options.flatMap(branches) : [schema]
}

function schemasAt(root: Schema, path: readonly PropertyKey[]): Schema[] {
  const step = (schema: Schema, key: PropertyKey): Schema[] =>
    branches(
      typeof key === 'number'
        ? (schema.items as Schema)
        : (schema.properties?.[String(key)] ?? schema.additionalProperties),
    )
  return path.reduce<Schema[]>((schemas, key) => schemas.flatMap((schema) => step(schema, key)), [root])
}

function keysOf(schema: Schema): string[] {
  return schema.properties
    ? Object.keys(schema.properties)
    : (branches(schema.propertyNames)[0]?.enum ?? []).map(String)
}

function numberRange({ type, minimum, exclusiveMinimum, maximum }: Schema): string {
  const bounds = [
    typeof exclusiveMinimum === 'number' && `above ${exclusiveMinimum}`,
    minimum !== undefined && minimum > Number.MIN_SAFE_INTEGER && `from ${minimum}`,
    maximum !== undefined && maximum < Number.MAX_SAFE_INTEGER && `up to ${maximum}`,
  ]
  return [type === 'integer' ? 'a whole number' : 'a number', ...bounds].filter(Boolean).join(' ')
}

/** What a schema allows, in words. */
export function allowedValues(schema: Schema): string {
  const describe = (option: Schema): string => {
    if (option.const !== undefined) return String(option.const)
    if (option.enum) return `one of ${option.enum.join(', ')}`
    if (option.type === 'number' || option.type === 'integer') return numberRange(option)
    if (option.type === 'object')
      return option.properties ? `a map with the keys ${keysOf(option).join(', ')}` : 'a map'
    return option.type === 'boolean' ? 'true or false' : option.type === 'array' ? 'a list' : 'text'
  }
  return branches(schema).map(describe).join(', or ')
}

function nameOf(path: readonly PropertyKey[]): string {
  return path
    .map((key) => (typeof key === 'number' ? `[${key}]` : `.${String(key)}`))
    .join('')
    .slice(1)
}

function explain(root: Schema, issue: Issue, parent: readonly PropertyKey[]): string[] {
  const path = [...parent, ...issue.path]
  const unknownKey = (at: readonly PropertyKey[], key: PropertyKey): string =>
    `${clipped(nameOf([...at, key]))}: unknown key. Allowed here: ${schemasAt(root, at).flatMap(keysOf).join(', ')}.`
  if (issue.code === 'unrecognized_keys') return issue.keys.map((key) => unknownKey(path, key))
  if (issue.code === 'invalid_key') return [unknownKey(path.slice(0, -1), path.at(-1) ?? '')]
  if (issue.code === 'invalid_union') {
    // The branch that got past the type check is the one that the writer meant.
    const meant = issue.errors.find((errors) =>
      errors.some((inner) => inner.path.length > 0 || inner.code !== 'invalid_type'),
    )
    if (meant) return meant.flatMap((inner) => explain(root, inner, path))
  }
  const name = nameOf(path) || 'the file'
  const isShape =
    ['invalid_type', 'invalid_value', 'invalid_union'].includes(issue.code) ||
    ('origin' in issue && issue.origin === 'number')
  return [
    isShape
      ? `${name}: must be ${schemasAt(root, path).map(allowedValues).join(', or ')}.`
      : `${name}: ${issue.message}.`,
  ]
}

/** One line for each problem: the key, and what is allowed there. */
export function explainIssues(root: Schema, issues: readonly Issue[]): string[] {
  return issues.flatMap((issue) => explain(root, issue, []))
}
