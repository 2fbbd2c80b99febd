import fs from 'node:fs'
import os from 'node:os'
import { join } from 'node:path'
import { Worker } from '../../repo/worker.js'
import type { Job, Outcome } from './worker.js'

export type Ask = (job: Omit<Job, 'folder'>) => Promise<Outcome>

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const

function remove(folder: string): void {
  fs.rmSync(folder, { recursive: true, force: true, maxRetries: 5 })
}

/** Visits the items, `jobs` at a time. No worker or clone outlasts it, even when it is interrupted. */
export async function inParallel<Item>(
  items: readonly Item[],
  { jobs, seconds }: { jobs: number; seconds: number },
  visit: (item: Item, ask: Ask) => Promise<void>,
): Promise<void> {
  const scratch = fs.mkdtempSync(join(os.tmpdir(), 'decay-radar-fleet-'))
  // A workflow's own repository must not name those that it scans.
  const env = { GITHUB_REPOSITORY: undefined, SSH_AUTH_SOCK: process.env.SSH_AUTH_SOCK }
  const workers = items.slice(0, jobs).map(() => new Worker<Job, Outcome>(['fleet-worker'], env))
  const waiting = items.toReversed()
  const cleanUp = (): void => {
    waiting.length = 0
    for (const worker of workers) worker.stop()
    remove(scratch)
    for (const signal of SIGNALS) process.off(signal, interrupt)
  }
  const interrupt = (signal: NodeJS.Signals): void => {
    cleanUp()
    process.kill(process.pid, signal)
  }
  const drain = async (worker: Worker<Job, Outcome>): Promise<void> => {
    const ask: Ask = async (job) => {
      const folder = fs.mkdtempSync(join(scratch, 'clone-'))
      const answer = await worker.ask({ ...job, folder }, seconds)
      // What cannot go now goes at the end.
      await fs.promises.rm(folder, { recursive: true, force: true, maxRetries: 5 }).catch(() => undefined)
      return answer.available ? answer.value : { state: 'failed', reason: answer.reason }
    }
    for (let item; (item = waiting.pop()) !== undefined;) await visit(item, ask)
  }
  for (const signal of SIGNALS) process.on(signal, interrupt)
  await Promise.all(workers.map(drain)).finally(cleanUp)
}
