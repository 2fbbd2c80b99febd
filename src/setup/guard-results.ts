import fs from 'node:fs'
import { GUARD_RESULT_LIMITS, guardResultsSchema, type GuardResults } from '../features/radar/delivery/guard-results.js'
import { UsageError } from '../lib/errors.js'
import { available, unavailable, valueOf, type Reading } from '../lib/reading.js'
import { decodeText } from '../lib/text.js'
import { clipped } from '../lib/words.js'

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text)
  } catch {
    return undefined
  }
}

/** Reads what `decay-radar guards --format json` printed. Never throws: a bad file must not cost the whole scan. */
export function readGuardResults(file: string): Reading<GuardResults> {
  const refused = (problem: string): Reading<GuardResults> =>
    unavailable(`the guard results in ${file} ${problem}`, 'Write them with `decay-radar guards --format json`.')
  let bytes: Buffer
  try {
    const entry = fs.lstatSync(file)
    if (!entry.isFile()) return refused('are not a regular file')
    if (entry.size > GUARD_RESULT_LIMITS.bytes) return refused(`are over ${GUARD_RESULT_LIMITS.bytes / 2 ** 20} MiB`)
    bytes = fs.readFileSync(file)
  } catch (error) {
    return refused((error as NodeJS.ErrnoException).code === 'ENOENT' ? 'do not exist' : 'cannot be opened')
  }
  const json = parseJson(valueOf(decodeText(bytes)) ?? '')
  if (json === undefined) return refused('are not JSON')
  const result = guardResultsSchema.safeParse(json)
  if (result.success) return available(result.data)
  return refused(`are not valid at \`${clipped(result.error.issues[0]?.path.join('.') ?? '', 80) || 'the top'}\``)
}

/** For a file named on the command line, where a mistake should stop the run. */
export function requireGuardResults(file: string): Reading<GuardResults> {
  const results = readGuardResults(file)
  if (!results.available) throw new UsageError(`Cannot scan: ${results.reason}. ${results.cure ?? ''}`)
  return results
}
