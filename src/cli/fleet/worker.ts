import fs from 'node:fs'
import { dirname } from 'node:path'
import type { ReportEntry } from '../../fleet/entry.js'
import type { Target } from '../../fleet/targets.js'
import { messageOf } from '../../lib/errors.js'
import { jsonText } from '../../lib/json.js'
import { unavailable } from '../../lib/reading.js'
import { todosOf } from '../../render/queue.js'
import { cloneInto, isBare, remoteHead } from '../../repo/clone.js'
import { locateCheckout, type Checkout } from '../../repo/locate.js'
import { serveJobs } from '../../repo/worker.js'
import { scan } from '../../scan/scan.js'
import { configAt } from '../../setup/config.js'
import { connectionTo, findRepository } from '../../setup/connection.js'
import { localSources } from '../../setup/sources.js'
import { spareOptimiser } from '../sources.js'

export interface Job {
  target: Target
  now: string
  settings: string
  /** An empty folder for the clone. */
  folder: string
  /** Of a report that stays if this is still the commit. */
  knownHead?: string | null
  configFile?: string
  /** Only when issues and CI are to be read. */
  token?: string
}

export type Outcome =
  { state: 'kept' } | { state: 'scanned'; text: string; todo: number } | { state: 'failed'; reason: string }

const NOTHING_RUNS = unavailable('a fleet runs nothing from a checkout')

async function scanCheckout(checkout: Checkout, { target, now, settings, configFile, token }: Job): Promise<Outcome> {
  const config = configFile === undefined ? undefined : configAt(configFile)
  const local = await localSources(checkout, { now: new Date(now), config })
  local.config.runIssueScripts = false
  local.tools = { ...local.tools, runScript: () => Promise.resolve(NOTHING_RUNS), embed: undefined }
  const repository = target.repository ?? (await findRepository(checkout.root))
  const connection = connectionTo(repository, token)
  const remote = connection.available
    ? await (await import('../../setup/remote.js')).remoteSources(connection.value, local)
    : { tracker: connection, memory: connection }
  const report = await scan({ ...local, ...remote, repository })
  const entry: ReportEntry = { ...report, fleet: { name: target.name, settings } }
  return { state: 'scanned', text: jsonText(entry), todo: todosOf(report).length }
}

async function work(job: Job): Promise<Outcome> {
  const { target, folder, knownHead } = job
  if (!target.isUrl && !isBare(target.source)) {
    const checkout = await locateCheckout(target.source)
    // Past a damaged `.git`, git finds the repository around it.
    if (checkout.prefix !== '') return { state: 'failed', reason: 'its `.git` is no git repository' }
    return checkout.head === knownHead ? { state: 'kept' } : scanCheckout(checkout, job)
  }
  const head = knownHead === undefined ? undefined : await remoteHead(target, folder)
  if (head?.available && head.value === knownHead) return { state: 'kept' }
  const cloned = await cloneInto(folder, target)
  return cloned.available ? scanCheckout(await locateCheckout(folder), job) : { state: 'failed', reason: cloned.reason }
}

export function serveFleet(): void {
  spareOptimiser()
  let latest: Job | undefined
  serveJobs(
    (job) => work((latest = job as Job)).catch((error: unknown) => ({ state: 'failed', reason: messageOf(error) })),
    () => {
      if (latest) fs.rmSync(dirname(latest.folder), { recursive: true, force: true, maxRetries: 5 })
    },
  )
}
