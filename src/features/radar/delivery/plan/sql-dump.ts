import type { Tables } from '../../../../core/sources.js'
import { append } from '../../../../lib/collections.js'

const INSERT = /INSERT (?:OR \w{1,10} )?INTO ["`]?(\w{1,64})["`]? ?\(([\w\s,"`]{1,4000})\)\s{0,20}VALUES\s{0,20}/iy
const BARE_VALUE = /[^,()'\s]{1,100}/y
const SPACE = /\s*/y

/** Reads text from left to right, so that a statement inside a quoted value is never taken for one. */
class Reader {
  position = 0
  constructor(readonly text: string) {}

  take(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.position
    const match = pattern.exec(this.text)
    if (match) this.position = pattern.lastIndex
    return match
  }

  takeSign(sign: string): boolean {
    this.take(SPACE)
    const isThere = this.text.startsWith(sign, this.position)
    if (isThere) this.position += sign.length
    return isThere
  }

  skipLine(): void {
    this.position = this.text.indexOf('\n', this.position) + 1 || this.text.length
  }

  /** Undefined when there is none to read. */
  value(): string | null | undefined {
    if (!this.takeSign("'")) {
      const bare = this.take(BARE_VALUE)?.[0]
      return bare?.toUpperCase() === 'NULL' ? null : bare
    }
    const start = this.position
    let end = this.text.indexOf("'", start)
    while (end >= 0 && this.text[end + 1] === "'") end = this.text.indexOf("'", end + 2)
    this.position = end < 0 ? this.text.length : end + 1
    return end < 0 ? undefined : this.text.slice(start, end).replaceAll("''", "'")
  }

  row(columns: readonly string[]): Record<string, unknown> | undefined {
    if (!this.takeSign('(')) return undefined
    const values = [this.value()]
    while (this.takeSign(',')) values.push(this.value())
    if (!this.takeSign(')') || values.length !== columns.length || values.includes(undefined)) return undefined
    return Object.fromEntries(columns.map((column, index) => [column, values[index]]))
  }
}

/** The rows of `INSERT INTO t(columns) VALUES(…)` statements, and the tables with one that could not be read. No SQL is run. */
export function parseDump(text: string): { tables: Tables; damaged: Set<string> } {
  const reader = new Reader(text)
  const tables: Tables = new Map()
  const damaged = new Set<string>()
  while (reader.take(SPACE) && reader.position < text.length) {
    const [, table, names] = reader.take(INSERT) ?? []
    if (table === undefined || names === undefined) {
      const unread = reader.take(/INSERT INTO ["`]?(\w{1,64})/iy)?.[1]
      if (unread !== undefined) damaged.add(unread)
      reader.skipLine()
      continue
    }
    const columns = names.split(',').map((name) => name.replace(/[\s"`]/g, ''))
    do {
      const row = reader.row(columns)
      if (row) append(tables, table, row)
      else damaged.add(table)
    } while (reader.takeSign(','))
    reader.takeSign(';')
  }
  return { tables, damaged }
}
