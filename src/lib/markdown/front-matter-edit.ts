import { dump } from 'js-yaml'
import { isDay } from '../dates.js'
import { Refusal } from '../errors.js'
import type { Splice } from '../splice.js'
import { offsetOf, type MarkdownDocument } from './document.js'
import { fieldOf, type Field } from './front-matter.js'

export type FieldValue = string | null | readonly string[]

// The value on a key's own line: quoted, or all that comes before a comment.
const LONE_VALUE = /^(\s*)("(?:[^"\\]|\\.)*"|'(?:[^']|'')*'|(?:[^\s#]|(?<=\S)#|[ \t]+(?=[^\s#]))*)/

export function yamlValue(value: FieldValue): string {
  if (typeof value !== 'string') return dump(value, { flowLevel: 0, lineWidth: -1 }).trim()
  return isDay(value) ? value : dump(value.replace(/\s+/g, ' '), { lineWidth: -1 }).trim()
}

function replaceValue(document: MarkdownDocument, field: Field, value: FieldValue): Splice {
  const line = document.lines[field.line - 1] ?? ''
  const start = offsetOf(document, field.line) + line.indexOf(':') + 1
  if (field.endLine > field.line) {
    const end = offsetOf(document, field.endLine) + (document.lines[field.endLine - 1] ?? '').length
    return { start, end, text: ` ${yamlValue(value)}` }
  }
  const [, space = '', old = ''] = LONE_VALUE.exec(field.raw) ?? []
  if (old === '') return { start, end: start, text: ` ${yamlValue(value)}` }
  const keepsQuotes = /^["']/.test(old) && typeof value === 'string' && !/["'\\\n]/.test(value)
  const text = keepsQuotes ? old.charAt(0) + value + old.charAt(0) : yamlValue(value)
  return { start: start + space.length, end: start + space.length + old.length, text }
}

/** Whether keys can be added: not to a block that is never closed, or that is no YAML. */
export function canSetFields({ frontMatter }: MarkdownDocument): boolean {
  return frontMatter.fenceLine > 0 || frontMatter.problem === undefined
}

/** Sets keys, leaving order, comments and quoting as they are. New keys go last; a missing block is added. */
export function setFields(document: MarkdownDocument, values: Readonly<Record<string, FieldValue>>): Splice[] {
  const { frontMatter, text } = document
  const splices: Splice[] = []
  let added = ''
  for (const [key, value] of Object.entries(values)) {
    const field = fieldOf(frontMatter, key)
    if (field) splices.push(replaceValue(document, field, value))
    else added += `${key}: ${yamlValue(value)}\n`
  }
  if (added !== '') {
    if (!canSetFields(document)) {
      throw new Refusal(
        `The front matter of ${document.path} cannot be edited: ${frontMatter.problem ?? ''}. Mend it, then try again.`,
      )
    }
    const at = frontMatter.fenceLine === 0 ? 0 : offsetOf(document, frontMatter.fenceLine)
    splices.push({ start: at, end: at, text: frontMatter.fenceLine === 0 ? `---\n${added}---\n\n` : added })
  }
  return splices.filter((splice) => text.slice(splice.start, splice.end) !== splice.text)
}
