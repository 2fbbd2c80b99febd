import fs from 'node:fs'
import { resolve } from 'node:path'
import { attempt, uniqBy } from 'es-toolkit'
import { isAtLeast } from '../../core/finding.js'
import { collect, filesUnder, readJson } from '../../fleet/collect.js'
import { rollUp, type Rollup } from '../../fleet/rollup.js'
import { missingShards } from '../../fleet/shards.js'
import { parseEarlierRollup, withChanges, type EarlierRollup } from '../../fleet/since.js'
import { rollupView } from '../../fleet/view.js'
import { dayOf } from '../../lib/dates.js'
import { UsageError } from '../../lib/errors.js'
import { parseNow } from '../../setup/now.js'
import type { SharedOptions } from '../options.js'
import { print, printResult, rejectSarif } from '../output.js'
import { namedFile } from '../sources.js'

export interface RollupFlags {
  since?: string
  shards?: number
}

function readEarlier(file: string): EarlierRollup {
  const json = readJson(file)
  const earlier = json.available ? parseEarlierRollup(json.value) : json
  if (earlier.available) return earlier.value
  throw new UsageError(`--since cannot use ${file}: ${earlier.reason}. Give what \`rollup --format json\` printed.`)
}

/** With `> reports/all.json`, the shell has made that file, still empty, before we look. */
function isOwnOutput(file: string): boolean {
  const [output, stats] = [fs.fstatSync(1), attempt(() => fs.statSync(file))[1]]
  return output.isFile() && stats?.size === 0 && stats.ino === output.ino && stats.dev === output.dev
}

function buildRollup(options: SharedOptions, typed: readonly string[], { since, shards }: RollupFlags): Rollup {
  const earlier = since === undefined ? undefined : readEarlier(namedFile(options, since))
  const places = typed.map((path) => (options.directory === undefined ? path : namedFile(options, path)))
  const absent = places.find((path) => !fs.existsSync(path))
  // Where shards are expected, an absent folder is what they left.
  if (absent !== undefined && shards === undefined) throw new UsageError(`There is no file or folder ${absent}.`)
  const files = places
    .filter((path) => fs.existsSync(path))
    .flatMap((path) => (fs.statSync(path).isDirectory() ? filesUnder(path) : path))
  const reports = files.filter((file) => (/\.json$/i.test(file) || places.includes(file)) && !isOwnOutput(file))
  const { summaries, failed } = collect(uniqBy(reports, (file) => resolve(file)))
  const rollup = rollUp(
    summaries.map(({ repository }) => repository),
    [...failed, ...missingShards(files, shards ?? 0)],
    dayOf(parseNow(options.now)),
  )
  return earlier ? withChanges(rollup, summaries, earlier) : rollup
}

export async function runRollup(options: SharedOptions, typed: readonly string[], flags: RollupFlags): Promise<number> {
  rejectSarif(options)
  const rollup = buildRollup(options, typed, flags)
  if (options.format === 'html') print((await import('../../fleet/page/organisation.js')).organisationPage(rollup))
  else await printResult(options, rollup, rollupView(rollup))
  const { failOn } = options
  const items = rollup.repositories.flatMap((repository) => repository.items)
  return failOn !== 'none' && items.some(({ severity }) => isAtLeast(severity, failOn)) ? 1 : 0
}
