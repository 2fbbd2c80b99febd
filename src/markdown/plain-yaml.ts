// Most front matter is keys with one-line strings and lists of them. Read here, it costs a fifth of a YAML parse.

const UNUSUAL_CHARACTER = /[^\x20-\x7e\xa1-\u2027\u2030-\ud7ff]/
const KEY_LINE = /^([A-Za-z][\w-]{0,80}):(?: +|$)/
const ITEM_MARK = /^ *- +/
const QUOTED = /^(?:"([^"\\]*)"|'([^']*)')$/
const BARE_START = /^[\w./(\xa1-\ud7ff]/

function scalarIn(source: string): string | undefined {
  if (BARE_START.test(source)) return /: | #|:$/.test(source) ? undefined : source
  const [, double, single] = QUOTED.exec(source) ?? []
  return double ?? single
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
  const mapping = new Map<string, string | string[] | null>()
  let list: { key: string; items: string[]; mark?: string } | undefined
  for (const line of lines) {
    // `trim` takes more for a space than YAML does.
    if (UNUSUAL_CHARACTER.test(line) || /[^\S ]/.test(line)) return undefined
    const [lead, key] = KEY_LINE.exec(line) ?? ITEM_MARK.exec(line) ?? []
    if (lead === undefined) return undefined
    const source = line.slice(lead.length).trimEnd()
    if (key === undefined) {
      const item = scalarIn(source)
      if (!list || item === undefined || (list.mark ??= lead) !== lead) return undefined
      list.items.push(item)
      mapping.set(list.key, list.items)
    } else {
      const value = source === '' ? null : valueIn(source)
      if (value === undefined || mapping.has(key)) return undefined
      mapping.set(key, value)
      list = value === null ? { key, items: [] } : undefined
    }
  }
  return Object.fromEntries(mapping)
}
