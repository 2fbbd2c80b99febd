import { attempt, cloneDeepWith } from 'es-toolkit'
import { plainKey, type Field } from './field.js'

/** A part of a text, with its place there. */
export interface Excerpt {
  source: string
  offset: number
  line: number
}

/** A key with its value, or a TOML table's header. Offsets are in the excerpt. */
export interface Entry {
  start: number
  end: number
  line: number
  endLine: number
  /** Of the colon or the equals sign. */
  sign?: number
}

export interface Syntax {
  /** Matches strings and comments whole, and any other character that is no space alone. */
  token: RegExp
  sign: string
  separator: string
}

/** Says only where the entries stand, up to the bracket that closes them all. A parser says what they hold. */
export function locateEntries({ source, line }: Excerpt, syntax: Syntax, from = 0): { entries: Entry[]; end?: number } {
  const entries: Entry[] = []
  let open: Entry | undefined
  let depth = 0
  for (const { 0: token, index } of source.matchAll(syntax.token)) {
    const startLine = line
    line += token.split('\n').length - 1
    if (index < from || token.startsWith('#')) continue
    if (token === '[' || token === '{') depth++
    if ((token === ']' || token === '}') && depth-- === 0) return { entries, end: index + 1 }
    if (token === syntax.separator && depth === 0) open = undefined
    else if (token !== '\n') {
      if (!open) entries.push((open = { start: index, end: index, line: startLine, endLine: line }))
      open.end = index + token.length
      open.endLine = line
      if (token === syntax.sign && depth === 0) open.sign ??= index
    }
  }
  return { entries }
}

export function keyAt({ source }: Excerpt, { start, sign, end }: Entry): string {
  return source
    .slice(start, sign ?? end)
    .trim()
    .replace(/^(["'])(.*)\1$/, '$2')
}

/** Every scalar is text, as it is when YAML is read. Null for a value nested too deep to walk. */
export function asText(value: unknown): unknown {
  const scalarText = (part: unknown): string | undefined => {
    if (part instanceof Date) return part.toISOString()
    return ['number', 'bigint', 'boolean'].includes(typeof part) ? String(part) : undefined
  }
  return attempt(() => cloneDeepWith(value, scalarText))[1]
}

export function fieldAt(excerpt: Excerpt, entry: Entry, value: unknown): Field {
  const { line, endLine, sign = entry.end, end } = entry
  const [key, raw] = [keyAt(excerpt, entry), excerpt.source.slice(sign + 1, end)]
  const span = { start: excerpt.offset + end - raw.trimStart().length, end: excerpt.offset + end }
  // `1.10` and a time of day stay as they were written.
  const isBare = typeof value === 'number' || value instanceof Date
  return { key, plain: plainKey(key), line, endLine, raw, value: isBare ? raw.trim() : asText(value), span }
}
