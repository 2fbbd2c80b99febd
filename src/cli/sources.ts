import fs from 'node:fs'
import { resolve } from 'node:path'
import { setFlagsFromString } from 'node:v8'
import type { Config, Sources } from '../features/index.js'
import { locateCheckout, type Checkout } from '../repo/locate.js'
import { configAt } from '../setup/config.js'
import { connectionTo, findRepository } from '../setup/connection.js'
import { parseNow } from '../setup/now.js'
import { localSources } from '../setup/sources.js'
import type { SharedOptions } from './options.js'
import { showProgress } from './output.js'

/** A file that a flag names: from the `-C` folder, as git reads it, else from where the command was typed. */
export function namedFile({ directory = '.' }: SharedOptions, file: string): string {
  return fs.existsSync(resolve(directory, file)) ? resolve(directory, file) : file
}

export interface OpenOptions {
  withUntracked?: boolean
  /** Used when `--config` names none. */
  config?: Config
}

export function findCheckout({ directory = '.' }: SharedOptions): Promise<Checkout> {
  return locateCheckout(directory)
}

/**
 * Node 20 has no compiler between its baseline and its optimising one, and in a run of a second the latter costs a
 * quarter of the time and never earns it back. With a larger budget, it takes only the loops of a large repository.
 */
export function spareOptimiser(): void {
  if (process.versions.v8.startsWith('11.')) setFlagsFromString('--interrupt-budget=1000000')
}

export async function openSources(
  options: SharedOptions,
  checkout: Checkout,
  open: OpenOptions = {},
): Promise<Sources> {
  spareOptimiser()
  const now = parseNow(options.now)
  const config = options.config === undefined ? open.config : configAt(namedFile(options, options.config))
  const [local, repository] = await Promise.all([
    localSources(checkout, { now, config, withUntracked: open.withUntracked }),
    findRepository(checkout.root),
  ])
  const connection = connectionTo(
    repository,
    options.offline ? undefined : process.env.GITHUB_TOKEN || process.env.GH_TOKEN,
  )
  const remote = connection.available
    ? await (await import('../setup/remote.js')).remoteSources(connection.value, local)
    : { tracker: connection, memory: connection }
  return { ...local, ...remote, repository, progress: showProgress }
}
