// Most front matter is keys with one-line strings and lists of them. Read here, it costs a fifth of a YAML parse.

/** Controls, and whatever `trim` takes for a space though YAML does not. */
const UNUSUAL_CHARACTER = /[^\x20-\x7e\xa1-\u167f\u1681-\u1fff\u2010-\u2027\u2030-\u205e\u2070-\u2fff\u3001-\ud7ff]/
const KEY_LINE = /^([A-Za-z][\w-]{0,80}):(?: +|$)/
const ITEM_MARK = /^ *- +/
const QUOTED = /^(?:"[^"\\]*"|'[^']*')$/
const BARE_START = /^[\w./(\xa1-\ud7ff]/

function scalarIn(source: string): string | undefined {
  if (BARE_START.test(source)) return /: | #|:$/.test(source) ? undefined : source
  return QUOTED.test(source) ? source.slice(1, -1) : undefined
}

function valueIn(source: string): string | string[] | undefined {
  if (!source.startsWith('[')) return scalarIn(source)
  const inner = source.slice(1, -1).trim()
  if (!source.endsWith(']') || /[[\]{}]/.test(inner)) return undefined
  const items = inner === '' ? [] : inner.split(',').map((item) => scalarIn(item.trim()))
  return items.every((item) => item !== undefined) ? items : undefined
}

/** What YAML's failsafe schema gives for these lines. Undefined when they hold anything that needs a real parser. */
export function plainMapping(lines: readonly string[]): Record<string, unknown> | undefined {
  const mapping: Record<string, string | string[] | null> = {}
  let list: { key: string; items: string[]; mark?: string } | undefined
  for (const line of lines) {
    const match = KEY_LINE.exec(line) ?? ITEM_MARK.exec(line)
    if (!match || UNUSUAL_CHARACTER.test(line)) return undefined
    const { 0: lead, 1: key } = match
    const source = line.slice(lead.length).trimEnd()
    if (key === undefined) {
      const item = scalarIn(source)
      if (!list || item === undefined || (list.mark ??= lead) !== lead) return undefined
      list.items.push(item)
      mapping[list.key] = list.items
    } else {
      const value = source === '' ? null : valueIn(source)
      if (value === undefined || key in mapping) return undefined
      mapping[key] = value
      list = value === null ? { key, items: [] } : undefined
    }
  }
  return mapping
}
