import { CORE_SCHEMA, load } from 'js-yaml'
import { configSchema, DEFAULT_CONFIG_PATH, type Config } from '../model/config/index.js'
import { UsageError } from '../model/errors.js'
import type { FileTree } from '../model/workspace.js'

export function parseConfig(text: string, name: string): Config {
  const result = configSchema.safeParse(load(text, { schema: CORE_SCHEMA }) ?? {})
  if (!result.success) throw new UsageError(`${name}: ${result.error.message}`)
  return result.data
}

/** The configuration in a tree; the defaults when the default file is absent. */
export function configIn(tree: FileTree, path = DEFAULT_CONFIG_PATH): Config {
  const text = tree.read(path)
  return parseConfig(text.available ? text.value : '', path)
}
