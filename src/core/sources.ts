import type { Reading } from '../lib/reading.js'
import type { CommonConfig } from './config.js'
import type { History } from './history.js'
import type { Memory } from './memory.js'
import type { Tracker } from './tracker.js'
import type { Workspace } from './workspace.js'

/** The rows of a database, by table. */
export type Tables = Map<string, Record<string, unknown>[]>

/** How `openspec archive` ended. `files` is the whole `openspec` folder afterwards. */
export interface OpenSpecRun {
  archived: boolean
  output: string
  files: Map<string, string>
}

/** One vector for each text, in order. */
export type Embed = (texts: readonly string[]) => Promise<Reading<Float32Array[]>>

/** Programs and files beyond git's reach. Each is used only where the repository or its configuration calls for it. */
export interface Tools {
  /** Runs a script of the checkout, with a time limit and no tokens, and gives what it printed. */
  runScript(path: string): Promise<Reading<string>>
  /** Runs the installed `openspec archive` on a copy of these texts, keyed by their paths in the `openspec` folder. */
  archiveWithOpenSpec(change: string, files: ReadonlyMap<string, string>): Promise<Reading<OpenSpecRun>>
  /** Those of the named tables that a SQLite database has. */
  readTables(database: Buffer, names: readonly string[]): Reading<Tables>
  /** Absent unless the environment names an endpoint. */
  embed?: Embed
}

/** All that analysis may read. */
export interface Sources<Config extends CommonConfig = CommonConfig> {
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
