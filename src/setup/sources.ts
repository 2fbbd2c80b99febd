import { OFFLINE } from '../core/signal.js'
import type { Workspace } from '../core/workspace.js'
import type { Config, Sources } from '../features/index.js'
import { openHistory } from '../repo/history.js'
import type { Checkout } from '../repo/locate.js'
import { archiveWithOpenSpec } from '../repo/openspec.js'
import { runScript } from '../repo/script.js'
import { readTables } from '../repo/sqlite.js'
import { openWorkspace } from '../repo/workspace.js'
import { defaultConfig, defaultFileIn } from './config-file.js'
import { embeddingsFrom } from './embeddings.js'

export interface LocalOptions {
  now: Date
  /** By default, the checkout's own. */
  config?: Config
  /** For edits. */
  withUntracked?: boolean
}

async function ownConfig(workspace: Workspace): Promise<Config> {
  return defaultFileIn(workspace) === undefined ? defaultConfig() : (await import('./config.js')).configIn(workspace)
}

/** Sources that know the checkout alone. A caller with a token adds `tracker`, `memory` and `repository`. */
export async function localSources(checkout: Checkout, { now, config, withUntracked }: LocalOptions): Promise<Sources> {
  const workspace = await openWorkspace(checkout.root, { withUntracked })
  return {
    now,
    config: config ?? (await ownConfig(workspace)),
    workspace,
    history: openHistory(checkout),
    tracker: OFFLINE,
    memory: OFFLINE,
    tools: {
      runScript: (path) => runScript(checkout.root, path),
      archiveWithOpenSpec: (change, files) => archiveWithOpenSpec(checkout.root, change, files),
      readTables,
      embed: embeddingsFrom(process.env),
    },
    progress: () => undefined,
  }
}
