import { keyOf } from './outline.js'

interface Cell {
  value: string
  line: number
  isHead: boolean
}

/** A table in which a record describes itself is short. */
const MOST_LINES = 100
const ROW_OR_CELL = /<(tr|th|td)\b[^<>]*>/gi
/** The text of a cell, inside any tags that style it. */
const CELL_TEXT =
  /^(?:\s|<(?:b|strong|em|i|code|span|p)\b[^<>]*>)*([^\n]*?)(?=<\/(?:t[dhr]|b|strong|em|i|code|span|p)>|<t[dhr]\b|\n|$)/i

function rowsAt(lines: readonly string[], index: number): Cell[][] {
  const [table = ''] = lines
    .slice(index, index + MOST_LINES)
    .join('\n')
    .split(/<\/table>/i, 1)
  const rows: Cell[][] = []
  for (const { 0: tag, 1: name = '', index: at } of [...table.matchAll(ROW_OR_CELL)].slice(0, MOST_LINES)) {
    const [read = '', text = ''] = CELL_TEXT.exec(table.slice(at + tag.length)) ?? []
    const line = index + table.slice(0, at + tag.length + read.length).split('\n').length
    if (/tr/i.test(name)) rows.push([])
    else rows.at(-1)?.push({ value: text.trim(), line, isHead: /th/i.test(name) })
  }
  return rows
}

/** The labels of the raw `<table>` that opens on a line: a key and its value in each row, or keys above one row of values. */
export function htmlLabels(lines: readonly string[], index: number): { key: string; value: string; line: number }[] {
  const rows = rowsAt(lines, index)
  const [head = [], values = []] = rows
  const isColumns =
    head.length > 2 || (head.every(({ isHead }) => isHead) && /^(status|date)$/.test(keyOf(head[1]?.value ?? '')))
  // A table of several rows under its keys lists other things.
  if (isColumns && rows.length > 2) return []
  const pairs = isColumns ? head.map((key, column) => [key, values[column]]) : rows
  return pairs.flatMap(([key, cell]) =>
    key && cell ? { key: keyOf(key.value), value: cell.value, line: cell.line } : [],
  )
}
