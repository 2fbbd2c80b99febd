import fs from 'node:fs'
import { join } from 'node:path'
import { dayOf } from '../lib/dates.js'
import { messageOf, UsageError } from '../lib/errors.js'
import { jsonText } from '../lib/json.js'
import { valueOf } from '../lib/reading.js'
import { readJson } from './collect.js'
import { parseEntry, type FailureEntry } from './entry.js'
import { shardFile, type Shard } from './shards.js'
import { reportFileOf, type Target } from './targets.js'

/** What a report was made from. Only a checkout has `disk`. */
export interface Basis {
  head: string | null
  disk?: string
}

/** The folder that one run of `fleet` writes: a file for each repository, whatever became of it. */
export class ReportStore {
  constructor(
    private readonly folder: string,
    private readonly now: string,
    private readonly settings: string,
  ) {}

  /** Each repository gets an entry at once, so that a run which is cut short cannot leave one out unseen. */
  open(targets: readonly Target[], shard?: Shard): void {
    this.writing(() => fs.mkdirSync(this.folder, { recursive: true }))
    for (const target of targets) {
      if (!fs.existsSync(this.fileOf(target))) this.saveFailure(target, 'the run ended before it was scanned')
    }
    if (shard) this.write(join(this.folder, shardFile(shard)), `Repositories in this shard: ${targets.length}\n`)
  }

  fileOf(target: Target): string {
    return join(this.folder, reportFileOf(target))
  }

  /** Of the report that is there, if it is today's and was made in the same way. */
  basisOf(target: Target): Basis | undefined {
    const entry = valueOf(parseEntry(valueOf(readJson(this.fileOf(target)))))
    if (!entry || 'failure' in entry || dayOf(entry.now) !== dayOf(this.now)) return undefined
    const { head, fleet } = entry
    return fleet?.settings === this.settings && fleet.name === target.name ? { head, disk: fleet.disk } : undefined
  }

  save(target: Target, text: string): void {
    this.write(this.fileOf(target), text)
  }

  saveFailure(target: Target, failure: string): void {
    const { name, repository } = target
    const { now, settings } = this
    const entry: FailureEntry = { schemaVersion: 1, now, repository, fleet: { name, settings }, failure }
    this.save(target, jsonText(entry))
  }

  /** Whole or not at all. */
  private write(file: string, text: string): void {
    const draft = `${file}.${process.pid}.tmp`
    this.writing(() => {
      try {
        fs.writeFileSync(draft, text)
        fs.renameSync(draft, file)
      } finally {
        fs.rmSync(draft, { force: true })
      }
    })
  }

  private writing(work: () => unknown): void {
    try {
      work()
    } catch (error) {
      throw new UsageError(`--out cannot use ${this.folder} (${messageOf(error)}).`)
    }
  }
}
