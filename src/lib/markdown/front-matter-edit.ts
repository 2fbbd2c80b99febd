import { attempt, isEqual } from 'es-toolkit'
import { isDay } from '../dates.js'
import { Refusal } from '../errors.js'
import { yaml } from '../on-demand.js'
import { applySplices, type Splice } from '../splice.js'
import { offsetOf, parseDocument, type MarkdownDocument } from './document.js'
import type { Form } from './field.js'
import { fieldOf, isPastLimit, listOf, type Field } from './front-matter.js'
import { BLOCK_SCALAR, commentStart, valueAlone } from './yaml-fields.js'
import { aliasCount } from './yaml.js'

export type FieldValue = string | null | readonly string[]
type Values = Readonly<Record<string, FieldValue>>

/** The space, anchor and tag before a value, and the value if it is quoted. */
const VALUE_START = /^([ \t]*(?:[&!]\S*[ \t]+){0,2})("(?:[^"\\]|\\.)*"|'(?:[^']|'')*')?/

const oneLine = (text: string): string => text.replace(/\s+/g, ' ')

export function yamlValue(value: FieldValue): string {
  if (typeof value !== 'string') return yaml().dump(value, { flowLevel: 0, lineWidth: -1 }).trim()
  return isDay(value) ? value : yaml().dump(oneLine(value), { lineWidth: -1 }).trim()
}

/** What follows the colon when a field of any form is copied into YAML: its own source, where that means the same. */
export function copiedValue(field: Field): string {
  const alone = valueAlone(field)
  // Aliases can make a comparison endless.
  if (aliasCount(field.raw) > 0 ? typeof alone === 'object' : isEqual(alone, field.value))
    return /^\s|^$/.test(field.raw) ? field.raw : ` ${field.raw}`
  const options = { schema: yaml().FAILSAFE_SCHEMA, flowLevel: 0, lineWidth: -1, skipInvalid: true }
  const { value } = field
  return ` ${typeof value === 'string' && value.includes('\n') ? JSON.stringify(value) : yaml().dump(value, options).trim()}`
}

/** A value in the block's own form, and in the quotes of the one that it replaces. */
function written(form: Form, value: FieldValue, old = ''): string {
  const quote = /^["']/.exec(old)?.[0]
  if (quote && typeof value === 'string' && !/["'\\\p{Cc}]/u.test(value)) return quote + value + quote
  if (form === 'yaml') return yamlValue(value)
  if (value === null) return form === 'toml' ? '""' : 'null'
  if (typeof value !== 'string') return `[${value.map((item) => JSON.stringify(item)).join(', ')}]`
  return form !== 'json' && isDay(value) ? value : JSON.stringify(oneLine(value))
}

/** JSON has no comments, and between braces one would swallow the rest of its line. */
export function holdsComments({ frontMatter: { form } }: MarkdownDocument): boolean {
  return form !== 'json' && form !== 'flow'
}

function refusal({ path }: MarkdownDocument, cause: string): Refusal {
  return new Refusal(`The front matter of ${path} cannot be edited: ${cause}. Mend it, then try again.`)
}

function replaceYaml(document: MarkdownDocument, field: Field, value: FieldValue, remark: string): Splice {
  const [first = '', ...rest] = field.raw.split('\n')
  const [, lead = '', quoted] = VALUE_START.exec(first) ?? []
  const anchor = /&(\S+)/.exec(lead)?.[1]
  if (
    anchor !== undefined &&
    document.lines
      .slice(0, document.frontMatter.bodyLine - 1)
      .join()
      .includes(`*${anchor}`)
  )
    throw refusal(document, `another key shares the value of \`${field.key}\``)
  const text = first.slice(lead.length)
  const old = quoted ?? text.slice(0, commentStart(text, field.plain)).trimEnd()
  const colon = offsetOf(document, field.line) + (document.lines[field.line - 1] ?? '').length - first.length
  const kept = old === '' ? lead.trimEnd() : lead
  const start = colon + kept.length
  const replacement = (old === '' || kept === '' ? ' ' : '') + written('yaml', value, old) + remark
  if (rest.length === 0) return { start, end: start + old.length, text: replacement }
  const below = document.lines.slice(field.line, field.endLine)
  if (!BLOCK_SCALAR.test(first) && below.some((line) => commentStart(line) < line.length))
    throw refusal(document, `a comment inside \`${field.key}\` would be lost`)
  const end = offsetOf(document, field.endLine) + (below.at(-1) ?? '').length
  return { start, end, text: replacement + first.slice(kept.length + old.length).trimEnd() }
}

function replaceValue(document: MarkdownDocument, field: Field, value: FieldValue, remark: string): Splice {
  const { form = 'yaml', fenceLine } = document.frontMatter
  if (form === 'yaml' || (fenceLine > 0 && field.line > fenceLine)) return replaceYaml(document, field, value, remark)
  if (!field.span) throw refusal(document, `\`${field.key}\` is a table`)
  if (/\s#.*\n/.test(field.raw)) throw refusal(document, `a comment inside \`${field.key}\` would be lost`)
  return { ...field.span, text: written(form, value, field.raw.trim()) + remark }
}

function addFields(document: MarkdownDocument, added: [string, FieldValue][], remark: string): Splice {
  const { form = 'yaml', tail, fenceLine, fields, problem = '' } = document.frontMatter
  if (!canSetFields(document)) throw refusal(document, problem)
  const entries = added.map(([key, value]) => {
    const name = form === 'json' ? JSON.stringify(key) : key
    return `${name}${form === 'toml' ? ' =' : ':'} ${written(form, value)}${remark}`
  })
  if (tail) return { start: tail.at, end: tail.at, text: tail.lead + entries.join(tail.lead || ', ') }
  const indent = /^ */.exec(document.lines[(fields[0]?.line ?? 0) - 1] ?? '')?.[0] ?? ''
  const text = entries.map((entry) => `${indent}${entry}\n`).join('')
  const at = fenceLine === 0 ? 0 : offsetOf(document, fenceLine)
  return { start: at, end: at, text: fenceLine === 0 ? `---\n${text}---\n\n` : text }
}

/** Whether the edited text gives the new values, every other key as it was, and the same body. */
function readsBack(before: MarkdownDocument, splices: readonly Splice[], values: Values): boolean {
  const after = parseDocument(before.path, applySplices(before.text, splices))
  const rest = ({ frontMatter, lines }: MarkdownDocument): unknown => {
    const set = new Set(Object.keys(values).map((key) => fieldOf(frontMatter, key)))
    const others = frontMatter.fields.filter((field) => !set.has(field)).map(({ key, raw }) => [key, raw])
    return [
      others,
      lines
        .slice(frontMatter.bodyLine - 1)
        .join('\n')
        .trimStart(),
    ]
  }
  const holds = ([key, value]: [string, FieldValue]): boolean => {
    const field = fieldOf(after.frontMatter, key)
    return !!field && isEqual(listOf(field).map(oneLine), listOf({ ...field, value }).map(oneLine))
  }
  return (
    [undefined, before.frontMatter.problem].includes(after.frontMatter.problem) &&
    Object.entries(values).every(holds) &&
    isEqual(rest(before), rest(after))
  )
}

/** Whether keys can be added: not to a block that is never closed, or of which a part is unread. With `values`, whether those can be set. */
export function canSetFields(document: MarkdownDocument, values?: Values): boolean {
  const { form, fenceLine, problem } = document.frontMatter
  const isOpenToEdits =
    problem === undefined || (form === 'yaml' && fenceLine > 0 && !isPastLimit(document.frontMatter))
  return isOpenToEdits && (!values || attempt(() => setFields(document, values))[0] === null)
}

/**
 * Sets keys in the block's own form, leaving order, comments and quoting as they are, or throws a Refusal. New keys go
 * last; a missing block is added. `comment` follows each value, and is for a block that `holdsComments`.
 */
export function setFields(document: MarkdownDocument, values: Values, comment?: string): Splice[] {
  const { frontMatter, text } = document
  const remark = comment === undefined ? '' : ` # ${oneLine(comment)}`
  const added = Object.entries(values).filter(([key]) => !fieldOf(frontMatter, key))
  const splices = [
    ...Object.entries(values).flatMap(([key, value]) => {
      const field = fieldOf(frontMatter, key)
      return field ? replaceValue(document, field, value, remark) : []
    }),
    ...(added.length > 0 ? [addFields(document, added, remark)] : []),
  ].filter((splice) => text.slice(splice.start, splice.end) !== splice.text)
  if (splices.length > 0 && !readsBack(document, splices, values))
    throw refusal(document, frontMatter.problem ?? 'it would not read the same afterwards')
  return splices
}
