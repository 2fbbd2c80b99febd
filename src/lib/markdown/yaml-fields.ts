import { cloneDeepWith, isPlainObject } from 'es-toolkit'
import { yaml } from '../on-demand.js'
import { plainKey, type Field } from './field.js'
import { MARKDOWN_LIMITS } from './limits.js'
import { aliasCount } from './yaml.js'

const KEY = /^(["']?)([\p{L}\p{N}_][\p{L}\p{N}_ ./-]{0,80})\1[ \t]*:(?!\/\/)(.*)$/u
/** A key that is no field, such as `<<`. */
const OTHER_KEY = /^(?:\?(?:\s|$)|[^\s#-].{0,200}?:(?:\s|$))/
export const BLOCK_SCALAR = /^\s*(?:[&!]\S*\s+){0,2}[|>]/

function refuse(): never {
  throw new Error('front matter is never run')
}

// The failsafe schema keeps `0012` and `1.10` as written. Passing options also turns gray-matter's cache off.
const SAFE_OPTIONS = {
  engines: {
    yaml: (source: string) => yaml().load(source, { schema: yaml().FAILSAFE_SCHEMA }) as object,
    javascript: refuse,
  },
}

/** The limit that this front matter is past, if any. */
export function excessOf(source: string): string | undefined {
  if (source.length > MARKDOWN_LIMITS.frontMatterChars)
    return `it is over the limit of ${MARKDOWN_LIMITS.frontMatterChars} characters`
  return aliasCount(source) > MARKDOWN_LIMITS.frontMatterAliases
    ? `it is over the limit of ${MARKDOWN_LIMITS.frontMatterAliases} YAML aliases`
    : undefined
}

export function parseYaml(source: string): Record<string, unknown> | undefined {
  if (excessOf(source) !== undefined) return undefined
  try {
    const data: unknown = yaml().matter(`---\n${source}\n---`, SAFE_OPTIONS).data
    return isPlainObject(data) ? data : undefined
  } catch {
    return undefined
  }
}

/** Whole by itself, so that whatever follows it is a remark: a date, a number, a path, a quoted text, a closed list. */
const COMPLETE = /^(?:\d[\d:.TZ+-]*|true|false|[^\s/[]*\/\S*|["'|>*].*|[[{].*[\]}])$/

/** Where the comment after an unquoted value starts. YAML would start it at `#41` too, which people mean as an issue. */
export function commentStart(text: string, key = ''): number {
  const first = text.search(/(?<!\S)#/)
  if (first < 0) return text.length
  const before = text.slice(0, first).trim()
  const isStatusWord = key === 'status' && /^\S+$/.test(before)
  const isSetOff = before !== '' && text.slice(0, first).endsWith('  ')
  if (isStatusWord || isSetOff || COMPLETE.test(before)) return first
  const comment = text.search(/(?<!\S)#(?!\d+\b)/)
  return comment < 0 ? text.length : comment
}

// Private-use characters stand in for the two marks while YAML is parsed.
const [HASH, COLON] = ['\ue023', '\ue03a']
const VALUE_LINE = /^(\s*(?:- +)*(?:[\w-]+: +)?)(.*)$/

function maskReferences(line: string, isFirst: boolean, key: string): string {
  const [, lead = '', text = ''] = (isFirst ? /^(\s*)(.*)$/ : VALUE_LINE).exec(line) ?? []
  const [start, end] = [text.search(/(?<!\S)#|(?<=[[,])#/), commentStart(text, key)]
  if (start < 0 || start >= end) return line
  const masked = text.slice(start, end).replaceAll('#', HASH)
  return lead + text.slice(0, start) + (/^[[{]/.test(text) ? masked : masked.replaceAll(':', COLON)) + text.slice(end)
}

/** The value with each `#41` that YAML took for a comment. */
function withReferences({ raw, plain }: Field, parsed: unknown): unknown {
  if (!/[\s[,]#\d/.test(raw) || BLOCK_SCALAR.test(raw)) return parsed
  const masked = raw.split('\n').map((line, index) => maskReferences(line, index === 0, plain))
  const whole = parseYaml(`value: ${masked.join('\n')}`)?.value
  // Above a list or a map, it was a comment.
  if (whole === undefined || (parsed instanceof Object && typeof whole === 'string')) return parsed
  return cloneDeepWith(whole, (part) =>
    typeof part === 'string' ? part.replaceAll(HASH, '#').replaceAll(COLON, ':') : undefined,
  )
}

/** The value that this source has when it stands alone. */
export function valueAlone(field: Field): unknown {
  const parsed = parseYaml(`value: ${field.raw}`)
  return withReferences(field, parsed ? parsed.value : field.raw.trim().replace(/^(["'])(.*)\1$/s, '$2'))
}

/** The keys in these lines, with their values from `data` where the block could be parsed whole. */
export function yamlFields(lines: readonly string[], firstLine: number, data?: Record<string, unknown>): Field[] {
  const indent = Math.max(0, lines.find((line) => /^\s*[^\s#]/.test(line))?.search(/\S/) ?? 0)
  const fields: Field[] = []
  let open: Field | undefined
  let isText = false
  for (let index = 0, size = 0; index < lines.length && size <= MARKDOWN_LIMITS.frontMatterChars; index++) {
    const source = lines[index] ?? ''
    const [line, depth] = [firstLine + index, source.search(/\S/)]
    size += source.length + 1
    if (depth < 0 || (source[depth] === '#' && !(isText && depth > indent))) continue
    const outer = depth <= indent ? source.slice(depth) : ''
    const [, , name, raw = ''] = KEY.exec(outer) ?? []
    const key = name?.trim()
    if (key !== undefined && (!data || Object.hasOwn(data, key))) {
      open = { key, plain: plainKey(key), line, endLine: line, raw, value: undefined }
      isText = BLOCK_SCALAR.test(raw)
      fields.push(open)
    } else if (OTHER_KEY.test(outer)) open = undefined
    else if (open) {
      open.raw += '\n'.repeat(line - open.endLine) + source
      open.endLine = line
    }
  }
  for (const field of fields) field.value = data ? withReferences(field, data[field.key]) : valueAlone(field)
  return fields
}
