import { attempt } from 'es-toolkit'
import { fieldAt, keyAt, locateEntries, type Excerpt, type Syntax } from './entries.js'
import type { Mapping } from './field.js'
import { parseYaml } from './yaml-fields.js'

const BRACES: Syntax = {
  token: /"(?:[^"\\]|\\[^])*"?|(?<![\p{L}\p{N}])'(?:[^']|'')*'?|(?<!\S)#.*|\S|\n/gu,
  sign: ':',
  separator: ',',
}

function parseJson(source: string): Record<string, unknown> | undefined {
  return attempt(() => JSON.parse(source) as Record<string, unknown>)[1] ?? undefined
}

/** JSON, or YAML in the same shape where `allowsYaml`. `length` runs to the closing brace. */
export function braceMapping(excerpt: Excerpt, allowsYaml: boolean): Mapping & { length?: number } {
  const { source, offset } = excerpt
  const inside = source.indexOf('{') + 1
  const { entries, end } = locateEntries(excerpt, BRACES, inside)
  const json = parseJson(source.slice(0, end))
  const data = json ?? (allowsYaml ? parseYaml(source) : undefined)
  const fields = entries.flatMap((entry) => {
    const key = keyAt(excerpt, entry)
    const holder = data ?? parseYaml(`{${source.slice(entry.start, entry.end)}}`)
    return holder && Object.hasOwn(holder, key) ? fieldAt(excerpt, entry, holder[key]) : []
  })
  const last = entries.at(-1)
  const margin = last && source.slice(source.lastIndexOf('\n', last.start) + 1, last.start)
  const lead = margin === undefined ? '' : margin.trim() === '' ? `,\n${margin}` : ', '
  return {
    form: json || !allowsYaml ? 'json' : 'flow',
    fields,
    ...(data
      ? { tail: { at: offset + (last?.end ?? inside), lead } }
      : { problem: `it is not valid ${allowsYaml ? 'YAML' : 'JSON'}` }),
    length: end,
  }
}
