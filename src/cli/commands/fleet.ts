import fs from 'node:fs'
import os from 'node:os'
import { resolve } from 'node:path'
import { VERSION } from '../../core/version.js'
import { readText } from '../../fleet/collect.js'
import { ReportStore } from '../../fleet/store.js'
import type { Target } from '../../fleet/targets.js'
import { shortDigest } from '../../lib/digest.js'
import { UsageError } from '../../lib/errors.js'
import { code, list, paragraph } from '../../lib/markdown/nodes.js'
import { valueOf } from '../../lib/reading.js'
import { clipped, commandLine, plural } from '../../lib/words.js'
import { configAt } from '../../setup/config.js'
import { apiAddress, serverAddress } from '../../setup/connection.js'
import { parseNow } from '../../setup/now.js'
import { listTargets, type ListFlags } from '../fleet/list.js'
import { inParallel } from '../fleet/pool.js'
import type { Outcome } from '../fleet/worker.js'
import type { SharedOptions } from '../options.js'
import { printError, printResult, rejectSarif } from '../output.js'
import { namedFile } from '../sources.js'

export interface FleetFlags extends ListFlags {
  out: string
  timeout: number
  jobs?: number
  withApi?: boolean
}

interface Result {
  name: string
  state: Outcome['state']
  file: string
  reason?: string
}

const FAILURES_SHOWN = 10

function checkFlags(options: SharedOptions, { org, withApi }: FleetFlags, token: string | undefined): void {
  rejectSarif(options)
  if (options.failOn !== 'none') throw new UsageError('Give --fail-on to `rollup`, which sees every report.')
  if (options.offline && (org !== undefined || withApi))
    throw new UsageError(`${withApi ? '--with-api' : '--org'} asks GitHub, so it cannot go with --offline.`)
  if (withApi && !token) throw new UsageError('--with-api needs a token in GITHUB_TOKEN or GH_TOKEN.')
}

/** The token goes only to the server that the environment names, whatever addresses are listed. */
function withLogin(target: Target, token: string | undefined): Target {
  if (!token || target.login || !/^https?:/.test(target.source) || target.refusal !== undefined) return target
  const homes = [serverAddress(), apiAddress(serverAddress())].filter((home) => URL.canParse(home))
  const isHome = homes.some((home) => new URL(home).origin === new URL(target.source).origin)
  return isHome ? { ...target, login: { username: 'x-access-token', password: token } } : target
}

/** A server may repeat what it was sent. */
function withoutSecret(reason: string, { login }: Target): string {
  const secret = login?.password || login?.username
  return clipped(secret ? reason.replaceAll(secret, '***') : reason, 400)
}

function progressOf(outcome: Outcome): string {
  if (outcome.state === 'scanned') return outcome.todo > 0 ? `${plural(outcome.todo, 'thing')} to do` : 'scanned'
  return outcome.state === 'kept' ? 'unchanged' : `failed: ${outcome.reason}`
}

function printSummary(options: SharedOptions, results: readonly Result[], out: string): Promise<void> {
  const having = (wanted: Result['state']): Result[] => results.filter(({ state }) => state === wanted)
  const failed = having('failed')
  const counts = `${having('scanned').length} scanned, ${having('kept').length} unchanged, ${failed.length} failed`
  return printResult(options, { schemaVersion: 1, repositories: results }, [
    paragraph(`${plural(results.length, 'repository', 'repositories')}: ${counts}.`),
    list([
      ...failed.slice(0, FAILURES_SHOWN).map(({ name, reason }) => [code(clipped(name)), `: ${reason ?? ''}`]),
      failed.length > FAILURES_SHOWN && `… and ${failed.length - FAILURES_SHOWN} more`,
    ]),
    paragraph('Next: ', code(commandLine('decay-radar', 'rollup', out))),
  ])
}

export async function runFleet(options: SharedOptions, typed: readonly string[], flags: FleetFlags): Promise<void> {
  const token = process.env.GITHUB_TOKEN || process.env.GH_TOKEN
  checkFlags(options, flags, token)
  const now = parseNow(options.now).toISOString()
  const configFile = options.config === undefined ? undefined : resolve(namedFile(options, options.config))
  // One bad file would fail every repository.
  if (configFile !== undefined) await configAt(configFile)
  const targets = await listTargets(options, typed, flags, token)
  if (options.dryRun) {
    const repositories = targets.map(({ name, source }) => ({ name, source }))
    await printResult(options, { schemaVersion: 1, repositories }, [
      paragraph(`This was a dry run. It would scan ${plural(targets.length, 'repository', 'repositories')}.`),
      list(targets.map(({ name }) => code(name))),
    ])
    return
  }

  const configText = configFile && valueOf(readText(configFile))
  const settings = shortDigest(VERSION, Number(flags.withApi === true), configText ?? null)
  const out = options.directory === undefined ? flags.out : resolve(options.directory, flags.out)
  const store = new ReportStore(out, now, settings)
  store.open(targets, flags.shard)
  const shared = {
    now,
    settings,
    configFile,
    out: fs.realpathSync.native(out),
    token: flags.withApi ? token : undefined,
  }
  const limits = { jobs: flags.jobs ?? os.availableParallelism(), seconds: flags.timeout }
  const results = new Map<Target, Result>()
  // A large one that started last would leave the other cores idle.
  const largestFirst = targets.toSorted((a, b) => (b.weight ?? 0) - (a.weight ?? 0))
  await inParallel(largestFirst, limits, async (listed, ask) => {
    const target = withLogin(listed, token)
    const outcome: Outcome =
      target.refusal === undefined
        ? await ask({ ...shared, target, known: store.basisOf(target) })
        : { state: 'failed', reason: target.refusal }
    const result: Result = { name: target.name, state: outcome.state, file: store.fileOf(target) }
    if (outcome.state === 'scanned') store.save(target, outcome.text)
    if (outcome.state === 'failed') {
      result.reason = outcome.reason = withoutSecret(outcome.reason, target)
      store.saveFailure(target, outcome.reason)
    }
    results.set(listed, result)
    printError(`[${results.size}/${targets.length}] ${clipped(target.name)}: ${progressOf(outcome)}`)
  })
  const inOrder = targets.flatMap((target) => results.get(target) ?? [])
  await printSummary(options, inOrder, out)
}
