import type { FileTree } from '../core/workspace.js'
import type { Config } from '../features/index.js'
import { DEFAULTS } from './config-defaults.js'

export const DEFAULT_CONFIG_PATH = '.github/decay-radar.yml'
const DEFAULT_PATHS = [DEFAULT_CONFIG_PATH, DEFAULT_CONFIG_PATH.replace(/yml$/, 'yaml')]

/** A copy, as a flag may change it. */
export function defaultConfig(): Config {
  return structuredClone(DEFAULTS)
}

/** The file that holds the configuration of a tree, if it has one. */
export function configFileIn(tree: FileTree, path = DEFAULT_CONFIG_PATH): string | undefined {
  return (path === DEFAULT_CONFIG_PATH ? DEFAULT_PATHS : [path]).find((name) => tree.hasFile(name))
}

/** The same for the default file, which counts even where git does not list it. */
export function defaultFileIn(tree: FileTree): string | undefined {
  return DEFAULT_PATHS.find((name) => tree.hasFile(name) || tree.read(name).available)
}
