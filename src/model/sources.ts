import type { Config } from './config/index.js'
import type { History } from './history.js'
import type { Memory } from './memory.js'
import type { Reading } from './reading.js'
import type { Tracker } from './tracker.js'
import type { Workspace } from './workspace.js'

/** Programs and files beyond git's reach. Each is used only where the repository or its configuration calls for it. */
export interface Tools {
  /** Runs a script of the checkout, with a time limit and no tokens, and gives what it printed. */
  runScript(path: string): Promise<Reading<string>>
}

/** All that analysis may read. */
export interface Sources {
  now: Date
  config: Config
  workspace: Workspace
  history: History
  tracker: Reading<Tracker>
  memory: Reading<Memory>
  tools: Tools
  /** The web address and `owner/name` of the repository, where known. */
  repository?: { name: string; url: string }
  /** The branch that a pull request comes from; its checkout is detached. */
  headBranch?: string
  /** Names the step under way, for a person who waits. */
  progress(step: string): void
}
