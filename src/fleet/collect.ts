import fs from 'node:fs'
import { basename, join, resolve } from 'node:path'
import { messageOf } from '../lib/errors.js'
import { available, unavailable, type Reading } from '../lib/reading.js'
import { decodeText } from '../lib/text.js'
import { compareText } from '../lib/words.js'
import { parseEntry, parseJson, type Entry } from './entry.js'
import type { Failure } from './rollup.js'
import { summarise, type Summary } from './summary.js'

const MOST_MEGABYTES = 100

export function readText(file: string): Reading<string> {
  try {
    const stats = fs.statSync(file, { throwIfNoEntry: false })
    if (!stats?.isFile()) return unavailable('there is no such file')
    if (stats.size > MOST_MEGABYTES * 2 ** 20) return unavailable(`it is over ${MOST_MEGABYTES} MB`)
    return decodeText(fs.readFileSync(file))
  } catch (error) {
    return unavailable(messageOf(error))
  }
}

export function readJson(file: string): Reading<unknown> {
  return parseJson(readText(file))
}

/** At any depth, hidden folders and `node_modules` aside. */
export function filesUnder(folder: string): string[] {
  return fs
    .readdirSync(folder, { withFileTypes: true })
    .sort((a, b) => compareText(a.name, b.name))
    .flatMap((entry) => {
      if (!entry.isDirectory()) return join(folder, entry.name)
      return /^(\.|node_modules$)/.test(entry.name) ? [] : filesUnder(join(folder, entry.name))
    })
}

interface Found {
  /** The same for two reports of one repository. */
  identity: string
  now: string
  name: string
  outcome: Reading<Summary>
}

function foundIn(file: string, entry: Entry): Reading<Found> {
  const { repository, fleet, now } = entry
  const name = repository?.name ?? fleet?.name ?? basename(file, '.json')
  const identity = repository ? `${repository.name} ${repository.url}` : fleet ? basename(file) : resolve(file)
  try {
    const outcome = 'failure' in entry ? unavailable(entry.failure) : available(summarise(name, entry))
    return available({ identity, now, name, outcome })
  } catch (error) {
    return unavailable(`its findings are damaged (${messageOf(error)})`)
  }
}

function isRollup(json: unknown): boolean {
  return typeof json === 'object' && json !== null && 'repositories' in json && 'failed' in json
}

/** Reads reports one at a time. Of several for one repository, the newest counts. Earlier roll-ups are passed over. */
export function collect(files: readonly string[]): { summaries: Summary[]; failed: Failure[] } {
  const newest = new Map<string, Found>()
  const failed: Failure[] = []
  for (const file of files) {
    const json = readJson(file)
    if (json.available && isRollup(json.value)) continue
    const entry = json.available ? parseEntry(json.value) : json
    const found = entry.available ? foundIn(file, entry.value) : entry
    if (!found.available) failed.push({ name: file, reason: `cannot be read: ${found.reason}` })
    else if (Date.parse(found.value.now) >= Date.parse(newest.get(found.value.identity)?.now ?? found.value.now))
      newest.set(found.value.identity, found.value)
  }
  const summaries: Summary[] = []
  const taken = new Set<string>()
  // In an order that holds from week to week, so that namesakes keep their numbers.
  for (const { name: wanted, outcome } of [...newest.values()].sort((a, b) => compareText(a.identity, b.identity))) {
    let name = wanted
    for (let number = 2; taken.has(name); number++) name = `${wanted} (${number})`
    taken.add(name)
    if (outcome.available) summaries.push({ ...outcome.value, repository: { ...outcome.value.repository, name } })
    else failed.push({ name, reason: outcome.reason })
  }
  return { summaries, failed }
}
