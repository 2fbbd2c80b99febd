import { isPlainObject, memoize } from 'es-toolkit'
import matter from 'gray-matter'
import { FAILSAFE_SCHEMA, load } from 'js-yaml'
import { MARKDOWN_LIMITS } from './limits.js'
import { aliasCount } from './yaml.js'

/** One top-level key. Lines count from 1. */
export interface Field {
  key: string
  /** The key as `plainKey` gives it. */
  plain: string
  line: number
  endLine: number
  /** The source after the colon. YAML reads an unquoted ` #12` as a comment; this keeps it. */
  raw: string
  /** Strings, arrays and objects. Never walk it whole: aliases can make it vast. */
  value: unknown
}

export interface FrontMatter {
  /** Of every block, in order. Some tools write a second block under the first. */
  fields: Field[]
  /** The line of the first block's closing fence; 0 when there is none. */
  fenceLine: number
  /** The first line after all blocks. */
  bodyLine: number
  /** Why the keys had to be recovered one by one. */
  problem?: string
}

const OPENING = /^---[ \t]*([A-Za-z]*)[ \t]*$/
const CLOSING = /^(---|\.\.\.)[ \t]*$/
const KEY = /^(["']?)([\p{L}\p{N}_][\p{L}\p{N}_ ./-]{0,80})\1[ \t]*:(?!\/\/)(.*)$/u

function refuse(): never {
  throw new Error('front matter is never run')
}

// The failsafe schema keeps `0012` and `1.10` as written. Passing options also turns gray-matter's cache off.
const SAFE_OPTIONS = {
  engines: { yaml: (source: string) => load(source, { schema: FAILSAFE_SCHEMA }) as object, javascript: refuse },
}

/** The limit that this YAML is past, if any. */
export function yamlExcess(source: string): string | undefined {
  if (source.length > MARKDOWN_LIMITS.frontMatterChars)
    return `it is over the limit of ${MARKDOWN_LIMITS.frontMatterChars} characters`
  return aliasCount(source) > MARKDOWN_LIMITS.frontMatterAliases
    ? `it is over the limit of ${MARKDOWN_LIMITS.frontMatterAliases} YAML aliases`
    : undefined
}

function parseMapping(lines: readonly string[]): Record<string, unknown> | undefined {
  const source = lines.join('\n')
  if (yamlExcess(source) !== undefined) return undefined
  try {
    const data: unknown = matter(`---\n${source}\n---`, SAFE_OPTIONS).data
    return isPlainObject(data) ? data : undefined
  } catch {
    return undefined
  }
}

function locateFields(lines: readonly string[], start: number, end: number): Field[] {
  const fields: Field[] = []
  for (let index = start, size = 0; index < end && size <= MARKDOWN_LIMITS.frontMatterChars; index++) {
    const line = lines[index] ?? ''
    size += line.length + 1
    const match = KEY.exec(line)
    const key = match?.[2]
    const raw = match?.[3] ?? ''
    const last = fields.at(-1)
    if (key !== undefined)
      fields.push({ key: key.trim(), plain: plainKey(key), line: index + 1, endLine: index + 1, raw, value: undefined })
    else if (last && /^(\s+[^\s#]|[^\s#])/.test(line)) {
      last.raw += `\n${line}`
      last.endLine = index + 1
    }
  }
  return fields
}

function recoverValue({ raw }: Field): unknown {
  const parsed = parseMapping([`value: ${raw}`])
  return parsed ? parsed.value : raw.trim().replace(/^(["'])(.*)\1$/s, '$2')
}

interface FencedBlock {
  fields: Field[]
  /** The index of the line after it. */
  end: number
  isClosed: boolean
  problem?: string
}

function blockAt(lines: readonly string[], from: number): FencedBlock | undefined {
  let open = from
  while (lines[open]?.trim() === '') open++
  const language = OPENING.exec(lines[open] ?? '')?.[1]?.toLowerCase()
  if (language === undefined) return undefined
  const indexAfterOpening = (pattern: RegExp): number =>
    lines.findIndex((line, index) => index > open && pattern.test(line))
  const close = indexAfterOpening(CLOSING)
  if (!['', 'yaml', 'yml'].includes(language)) {
    return close < 0
      ? undefined
      : { fields: [], end: close + 1, isClosed: false, problem: `it is written as ${language}, and only YAML is read` }
  }

  const data = close < 0 ? undefined : parseMapping(lines.slice(open + 1, close))
  // A heading after a blank line is the body: the `---` that was found is a rule further down.
  const heading = data ? -1 : indexAfterOpening(/^#{1,6} /)
  const isClosed = close >= 0 && (heading < 0 || heading > close || lines[heading - 1]?.trim() !== '')
  const gap = isClosed ? -1 : indexAfterOpening(/^\s*$/)
  const end = isClosed ? close : gap < 0 ? lines.length : gap
  const fields = locateFields(lines, open + 1, end)
  if (fields.length === 0 && (from > 0 || !data)) return undefined
  for (const field of fields)
    field.value = data && Object.hasOwn(data, field.key) ? data[field.key] : recoverValue(field)
  if (!isClosed) return { fields, end, isClosed, problem: 'it has no closing `---`' }
  if (data) return { fields, end: end + 1, isClosed }
  const problem = yamlExcess(lines.slice(open + 1, close).join('\n')) ?? 'it is not valid YAML'
  return { fields, end: end + 1, isClosed, problem }
}

export function readFrontMatter(lines: readonly string[]): FrontMatter {
  const first = blockAt(lines, 0)
  if (!first) return { fields: [], fenceLine: 0, bodyLine: 1 }
  const next = blockAt(lines, first.end)
  const second = next?.isClosed ? next : undefined
  return {
    fields: [...first.fields, ...(second?.fields ?? [])],
    fenceLine: first.isClosed ? first.end : 0,
    bodyLine: (second ?? first).end + 1,
    ...(first.problem === undefined ? {} : { problem: first.problem }),
  }
}

/** `reviewBy`, `review-by` and `Review_By` are one key. */
export const plainKey = memoize((key: string) => key.toLowerCase().replace(/[-_ ]/g, ''))

/** The first of these keys that is present, however it is cased or joined. The first block wins. */
export function fieldOf({ fields }: FrontMatter, ...keys: readonly string[]): Field | undefined {
  for (const wanted of keys.map(plainKey)) {
    const field = fields.find(({ plain }) => plain === wanted)
    if (field) return field
  }
  return undefined
}

function scalar(value: unknown): string | undefined {
  const text = typeof value === 'string' ? value.trim() : ''
  return text === '' || text === 'null' || text === '~' ? undefined : text
}

/** A field's value as one string; undefined when it is empty, a list or a map. */
export function textOf(field: Field | undefined): string | undefined {
  return scalar(field?.value)
}

/** The strings of a list; a lone string is a list of one. */
export function listOf(field: Field | undefined): string[] {
  const items: unknown[] = Array.isArray(field?.value) ? field.value : [field?.value]
  return items.map(scalar).filter((item) => item !== undefined)
}
