import { isAbsolute, relative, resolve } from 'node:path'
import type { Branch, History } from '../core/history.js'
import type { FileTree } from '../core/workspace.js'
import type { Config } from '../features/index.js'
import type { Guard } from '../features/radar/delivery/config.js'
import { UsageError } from '../lib/errors.js'
import { pathMatcher } from '../lib/globs.js'
import { available, valueOf, type Reading } from '../lib/reading.js'
import { configAt, configIn, DEFAULT_CONFIG_PATH, defaultConfig } from './config.js'

/** Guards as trunk defines them. The checkout may be anybody's branch, so it has no say. */
export interface TrunkGuards {
  trunk: Branch
  settings: Config['radar']
  /** The guards that are new or changed since a commit of trunk; with none, all. */
  changedSince(commit: string | undefined): Promise<Guard[]>
}

type ConfigReader = (tree: FileTree) => Promise<Config>

/** A file in the repository is read from trunk. One outside it has no history, so all its guards are new. */
function configReaders(root: string, file?: string): { now: ConfigReader; earlier: ConfigReader } {
  const path = file === undefined ? DEFAULT_CONFIG_PATH : relative(root, resolve(file)).replaceAll('\\', '/')
  const isOutside = file !== undefined && (path.startsWith('../') || isAbsolute(path))
  if (isOutside) return { now: () => configAt(file), earlier: () => Promise.resolve(defaultConfig()) }
  const earlier: ConfigReader = async (tree) => {
    try {
      return await configIn(tree, path)
    } catch (error) {
      if (error instanceof UsageError) return defaultConfig()
      throw error
    }
  }
  return { now: (tree) => configIn(tree, path), earlier }
}

function isTouched({ run, paths }: Guard, changed: readonly string[]): boolean {
  const words = new Set(run.split(/[\s;&|()<>="']+/).map((word) => word.replace(/^\.\//, '')))
  const isOwn = pathMatcher(paths)
  return changed.some((path) => words.has(path) || isOwn(path))
}

export async function readTrunkGuards(
  root: string,
  history: History,
  { defaultBranch, configFile }: { defaultBranch?: string; configFile?: string },
): Promise<Reading<TrunkGuards>> {
  const read = configReaders(root, configFile)
  const open = async (name?: string): Promise<Reading<{ trunk: Branch; settings: Config['radar'] }>> => {
    const trunk = await history.trunk(name)
    if (!trunk.available) return trunk
    const tree = await history.treeAt(trunk.value.sha)
    return tree.available ? available({ trunk: trunk.value, settings: (await read.now(tree.value)).radar }) : tree
  }
  const first = await open(defaultBranch)
  const named = valueOf(first)?.settings.trunk
  const found = named === undefined || named === valueOf(first)?.trunk.name ? first : await open(named)
  if (!found.available) return found

  const { trunk, settings } = found.value
  const compare = async (commit: string | undefined): Promise<Guard[]> => {
    if (commit === undefined) return settings.guards
    const tree = valueOf(await history.treeAt(commit))
    const before = new Map((tree ? (await read.earlier(tree)).radar.guards : []).map(({ name, run }) => [name, run]))
    const changed = (valueOf(await history.changesBetween(commit, trunk.sha)) ?? []).map(({ path }) => path)
    return settings.guards.filter((guard) => before.get(guard.name) !== guard.run || isTouched(guard, changed))
  }
  return available({ trunk, settings, changedSince: compare })
}
