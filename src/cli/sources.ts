import fs from 'node:fs'
import { resolve } from 'node:path'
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

export async function openSources(
  options: SharedOptions,
  checkout: Checkout,
  open: OpenOptions = {},
): Promise<Sources> {
  const now = parseNow(options.now)
  const config = options.config === undefined ? open.config : await configAt(namedFile(options, options.config))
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
