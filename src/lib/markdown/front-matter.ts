import { once, sumBy } from 'es-toolkit'
import { braceMapping } from './brace-fields.js'
import type { Excerpt } from './entries.js'
import { plainKey, type Field, type Mapping } from './field.js'
import { MARKDOWN_LIMITS } from './limits.js'
import { tomlMapping } from './toml-fields.js'
import { excessOf, parseYaml, yamlFields } from './yaml-fields.js'

export { plainKey, type Field }

/** `form`, `tail` and `problem` are the first block's. */
export interface FrontMatter extends Partial<Mapping> {
  /** Of every block, in order. Some tools write a second block under the first. */
  fields: Field[]
  /** The line of the first block's closing fence or brace; 0 when there is none. */
  fenceLine: number
  /** The first line after all blocks. */
  bodyLine: number
}

interface FencedBlock extends Partial<Mapping> {
  fields: Field[]
  /** The index of the line after it. */
  end: number
  isClosed: boolean
}

const OPENING = /^---[ \t]*([A-Za-z]*)[ \t]*$/
const CLOSING = /^(---|\.\.\.)[ \t]*$/
const TOML_FENCE = /^\+\+\+[ \t]*$/
const JSON_FENCE = /^;;;[ \t]*$/

function indexAfter(lines: readonly string[], open: number, pattern: RegExp): number {
  return lines.findIndex((line, index) => index > open && pattern.test(line))
}

/** Cut just past the limit, so that no more than that is parsed. */
function excerptOf(lines: readonly string[], start: number, end?: number): Excerpt {
  const source = lines.slice(start, end).join('\n')
  const offset = sumBy(lines.slice(0, start), (line) => line.length + 1)
  return { source: source.slice(0, MARKDOWN_LIMITS.frontMatterChars + 1), offset, line: start + 1 }
}

function withinLimit(mapping: Mapping, source: string): Mapping {
  return source.length > MARKDOWN_LIMITS.frontMatterChars
    ? { ...mapping, tail: undefined, problem: excessOf(source) }
    : mapping
}

function yamlBlock(lines: readonly string[], open: number, isFirst: boolean): FencedBlock | undefined {
  const close = indexAfter(lines, open, CLOSING)
  const source = close < 0 ? undefined : lines.slice(open + 1, close).join('\n')
  if (source?.trimStart().startsWith('{') && !/^\s*\{[{%]/.test(source))
    return fencedBlock(lines, open, CLOSING, (excerpt) => braceMapping(excerpt, true))
  const data = source === undefined ? undefined : parseYaml(source)
  // A heading after a blank line is the body: the `---` that was found is a rule further down.
  const heading = data ? -1 : indexAfter(lines, open, /^#{1,6} /)
  const isClosed = close >= 0 && (heading < 0 || heading > close || lines[heading - 1]?.trim() !== '')
  const gap = isClosed ? -1 : indexAfter(lines, open, /^\s*$/)
  const end = isClosed ? close : gap < 0 ? lines.length : gap
  const fields = yamlFields(lines.slice(open + 1, end), open + 2, data)
  if (fields.length === 0 && !(isFirst && data)) return undefined
  if (!isClosed) return { form: 'yaml', fields, end, isClosed, problem: 'it has no closing `---`' }
  const problem = data ? undefined : (excessOf(source ?? '') ?? 'it is not valid YAML')
  return { form: 'yaml', fields, end: end + 1, isClosed, problem }
}

function fencedBlock(
  lines: readonly string[],
  open: number,
  closing: RegExp,
  read: (excerpt: Excerpt) => Mapping,
): FencedBlock {
  const close = indexAfter(lines, open, closing)
  const gap = close < 0 ? indexAfter(lines, open, /^\s*$/) : close
  const end = gap < 0 ? lines.length : gap
  const excerpt = excerptOf(lines, open + 1, end)
  const mapping = withinLimit(read(excerpt), excerpt.source)
  return close < 0
    ? {
        ...mapping,
        tail: undefined,
        end,
        isClosed: false,
        problem: `it has no closing \`${lines[open]?.slice(0, 3) ?? ''}\``,
      }
    : { ...mapping, end: end + 1, isClosed: true }
}

/** Hugo's form: an object with no fence around it. */
function bareJsonBlock(lines: readonly string[], open: number): FencedBlock | undefined {
  const excerpt = excerptOf(lines, open)
  if (!/^\{\s*("[^"\n]*"\s*:|\})/.test(excerpt.source)) return undefined
  const { length, ...mapping } = braceMapping(excerpt, false)
  if (length === undefined) return { ...withinLimit(mapping, excerpt.source), fields: [], end: open, isClosed: false }
  return { ...mapping, end: open + excerpt.source.slice(0, length).split('\n').length, isClosed: true }
}

function blockAt(lines: readonly string[], from: number): FencedBlock | undefined {
  let open = from
  while (lines[open]?.trim() === '') open++
  const opening = lines[open] ?? ''
  const language = OPENING.exec(opening)?.[1]?.toLowerCase()
  const json = (excerpt: Excerpt): Mapping => braceMapping(excerpt, false)
  if (language === undefined) {
    if (from > 0) return undefined
    if (TOML_FENCE.test(opening)) return fencedBlock(lines, open, TOML_FENCE, tomlMapping)
    if (JSON_FENCE.test(opening)) return fencedBlock(lines, open, JSON_FENCE, json)
    return opening.startsWith('{') ? bareJsonBlock(lines, open) : undefined
  }
  if (['', 'yaml', 'yml'].includes(language)) return yamlBlock(lines, open, from === 0)
  if (from === 0 && language === 'toml') return fencedBlock(lines, open, CLOSING, tomlMapping)
  if (from === 0 && language === 'json') return fencedBlock(lines, open, CLOSING, json)
  const close = indexAfter(lines, open, CLOSING)
  const problem = `it is written as ${language}, and only YAML, TOML and JSON are read`
  return close < 0 ? undefined : { fields: [], end: close + 1, isClosed: false, problem }
}

function parseFrontMatter(lines: readonly string[]): FrontMatter {
  const first = blockAt(lines, 0)
  if (!first) return { fields: [], fenceLine: 0, bodyLine: 1 }
  const next = first.end > 0 ? blockAt(lines, first.end) : undefined
  const second = next?.isClosed && next.form === 'yaml' ? next : undefined
  const { form, tail, problem } = first
  return {
    form,
    tail,
    fields: [...first.fields, ...(second?.fields ?? [])],
    fenceLine: first.isClosed ? first.end : 0,
    bodyLine: (second ?? first).end + 1,
    ...(problem === undefined ? {} : { problem }),
  }
}

/** The line that closes a lone YAML block, where that is the same whether its YAML is valid or not. */
function plainFenceLine(lines: readonly string[]): number | undefined {
  if (lines[0] !== '---' || !/^[A-Za-z][\w-]{0,40}:( |$)/.test(lines[1] ?? '')) return undefined
  const close = indexAfter(lines, 0, /^(---|\.\.\.|#{1,6} )/)
  return lines[close] === '---' && !lines[indexAfter(lines, close, /\S/)]?.startsWith('---') ? close + 1 : undefined
}

/** Many readers ask only where the body starts, so the usual block is parsed on first use. */
export function readFrontMatter(lines: readonly string[]): FrontMatter {
  const fenceLine = plainFenceLine(lines)
  if (fenceLine === undefined) return parseFrontMatter(lines)
  const parsed = once(() => parseFrontMatter(lines))
  return {
    form: 'yaml',
    fenceLine,
    bodyLine: fenceLine + 1,
    get fields() {
      return parsed().fields
    },
    get problem() {
      return parsed().problem
    },
  }
}

/** Whether a part of it lies past a limit, and was not read. */
export function isPastLimit({ problem }: FrontMatter): boolean {
  return problem?.startsWith('it is over the limit') ?? false
}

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
