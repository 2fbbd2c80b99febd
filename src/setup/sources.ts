import { OFFLINE } from '../core/signal.js'
import type { Config, Sources } from '../features/index.js'
import { openHistory } from '../repo/history.js'
import type { Checkout } from '../repo/locate.js'
import { archiveWithOpenSpec } from '../repo/openspec.js'
import { runScript } from '../repo/script.js'
import { readTables } from '../repo/sqlite.js'
import { openWorkspace } from '../repo/workspace.js'
import { configIn } from './config.js'
import { embeddingsFrom } from './embeddings.js'

export interface LocalOptions {
  now: Date
  /** By default, the checkout's own. */
  config?: Config
  /** For edits. */
  withUntracked?: boolean
}

/** Sources that know the checkout alone. A caller with a token adds `tracker`, `memory` and `repository`. */
export async function localSources(checkout: Checkout, { now, config, withUntracked }: LocalOptions): Promise<Sources> {
  const workspace = await openWorkspace(checkout.root, { withUntracked })
  return {
    now,
    config: config ?? (await configIn(workspace)),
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
