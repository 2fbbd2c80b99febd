import fs from 'node:fs'
import type { FileTree } from '../core/workspace.js'
import type { Config } from '../features/index.js'
import { unavailable, type Reading } from '../lib/reading.js'
import { decodeText } from '../lib/text.js'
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

/** The parser and the schema load only where there is a file. */
async function parsed(text: Reading<string>, name: string): Promise<Config> {
  return (await import('./config-parse.js')).parseConfig(text, name)
}

/** The configuration in a tree. Only the default file may be absent, and it counts even where git does not list it. */
export async function configIn(tree: FileTree, path = DEFAULT_CONFIG_PATH): Promise<Config> {
  const isThere = (name: string): boolean => tree.hasFile(name) || tree.read(name).available
  const file = path === DEFAULT_CONFIG_PATH ? DEFAULT_PATHS.find(isThere) : path
  return file === undefined ? defaultConfig() : parsed(tree.read(file), file)
}

/** The configuration in a file that the user named, which may lie outside the repository. */
export async function configAt(file: string): Promise<Config> {
  const isFile = fs.statSync(file, { throwIfNoEntry: false })?.isDirectory() === false
  return parsed(isFile ? decodeText(fs.readFileSync(file)) : unavailable('there is no such file'), file)
}
