import fs from 'node:fs'
import { dirname } from 'node:path'
import type { ReportEntry } from '../../fleet/entry.js'
import type { Basis } from '../../fleet/store.js'
import type { Target } from '../../fleet/targets.js'
import { messageOf } from '../../lib/errors.js'
import { jsonText } from '../../lib/json.js'
import { unavailable } from '../../lib/reading.js'
import { todosOf } from '../../render/queue.js'
import { cloneInto, isBare, remoteHead } from '../../repo/clone.js'
import { diskState } from '../../repo/disk-state.js'
import { locateCheckout, type Checkout } from '../../repo/locate.js'
import { serveJobs } from '../../repo/worker.js'
import { scan } from '../../scan/scan.js'
import { configAt } from '../../setup/config.js'
import { connectionTo, findRepository } from '../../setup/connection.js'
import { localSources } from '../../setup/sources.js'

export interface Job {
  target: Target
  now: string
  settings: string
  /** An empty folder for the clone. */
  folder: string
  /** The real path of the reports' folder, which may lie in a checkout. */
  out: string
  /** Of a report that stays if this is still so. */
  known?: Basis
  configFile?: string
  /** Only when issues and CI are to be read. */
  token?: string
}

export type Outcome =
  { state: 'kept' } | { state: 'scanned'; text: string; todo: number } | { state: 'failed'; reason: string }

const NOTHING_RUNS = unavailable('a fleet runs nothing from a checkout')

async function scanCheckout(checkout: Checkout, job: Job, disk?: string): Promise<Outcome> {
  const { target, now, settings, configFile, token } = job
  const config = configFile === undefined ? undefined : await configAt(configFile)
  const local = await localSources(checkout, { now: new Date(now), config })
  local.config.runIssueScripts = false
  local.tools = { ...local.tools, runScript: () => Promise.resolve(NOTHING_RUNS), embed: undefined }
  const repository = target.repository ?? (await findRepository(checkout.root))
  const connection = connectionTo(repository, token)
  const remote = connection.available
    ? await (await import('../../setup/remote.js')).remoteSources(connection.value, local)
    : { tracker: connection, memory: connection }
  const report = await scan({ ...local, ...remote, repository })
  const entry: ReportEntry = { ...report, fleet: { name: target.name, settings, disk } }
  return { state: 'scanned', text: jsonText(entry), todo: todosOf(report).length }
}

async function work(job: Job): Promise<Outcome> {
  const { target, folder, known } = job
  if (!target.isUrl && !isBare(target.source)) {
    const checkout = await locateCheckout(target.source)
    // Past a damaged `.git`, git finds the repository around it.
    if (checkout.prefix !== '') return { state: 'failed', reason: 'its `.git` is no git repository' }
    const disk = await diskState(checkout, job.out)
    return checkout.head === known?.head && disk === known.disk ? { state: 'kept' } : scanCheckout(checkout, job, disk)
  }
  const head = known && (await remoteHead(target, folder))
  if (head?.available && head.value === known?.head) return { state: 'kept' }
  const cloned = await cloneInto(folder, target)
  return cloned.available ? scanCheckout(await locateCheckout(folder), job) : { state: 'failed', reason: cloned.reason }
}

export function serveFleet(): void {
  let latest: Job | undefined
  serveJobs(
    (job) => work((latest = job as Job)).catch((error: unknown) => ({ state: 'failed', reason: messageOf(error) })),
    () => {
      if (latest) fs.rmSync(dirname(latest.folder), { recursive: true, force: true, maxRetries: 5 })
    },
  )
}
