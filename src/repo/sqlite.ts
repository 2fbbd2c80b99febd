import fs from 'node:fs'
import os from 'node:os'
import { join } from 'node:path'
import type { Tables } from '../core/sources.js'
import { messageOf } from '../lib/errors.js'
import { available, unavailable, type Reading } from '../lib/reading.js'

/** The little that we use of `node:sqlite`, which Node 20 and its types lack. */
interface Sqlite {
  DatabaseSync: new (
    file: string,
    options: { readOnly: boolean },
  ) => { prepare(sql: string): { all(): Record<string, unknown>[] }; close(): void }
}

const MOST_ROWS = 100_000

function tablesIn({ DatabaseSync }: Sqlite, file: string, names: readonly string[]): Tables {
  const database = new DatabaseSync(file, { readOnly: true })
  try {
    // A view is a query of the file's own, and need never end.
    const stored = database.prepare("SELECT name FROM sqlite_master WHERE type = 'table' AND rootpage > 0").all()
    const present = names.filter((name) => stored.some((table) => table.name === name))
    return new Map(present.map((name) => [name, database.prepare(`SELECT * FROM "${name}" LIMIT ${MOST_ROWS}`).all()]))
  } finally {
    database.close()
  }
}

/** Opens a copy, because even a read-only connection leaves journal files beside a database. */
export function readTables(bytes: Buffer, names: readonly string[]): Reading<Tables> {
  const sqlite = ('getBuiltinModule' in process ? process.getBuiltinModule('node:sqlite') : undefined) as
    Sqlite | undefined
  if (!sqlite) return unavailable('this version of Node.js cannot read SQLite', 'Use Node.js 22.13 or later.')
  const folder = fs.mkdtempSync(join(os.tmpdir(), 'decay-radar-'))
  try {
    fs.writeFileSync(join(folder, 'copy.db'), bytes)
    return available(tablesIn(sqlite, join(folder, 'copy.db'), names))
  } catch (error) {
    return unavailable(`SQLite cannot read it (${messageOf(error)})`)
  } finally {
    fs.rmSync(folder, { recursive: true, force: true })
  }
}
