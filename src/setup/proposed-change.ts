import type { Finding } from '../core/finding.js'
import type { ProposedChange } from '../core/proposed-change.js'
import type { FileTree } from '../core/workspace.js'
import { finding, type Config } from '../features/index.js'
import { messageOf, UsageError } from '../lib/errors.js'
import { available, unavailable, type Reading } from '../lib/reading.js'
import { clipped } from '../lib/words.js'
import { configFileIn, configIn, defaultConfig } from './config.js'

async function tryConfig(tree: FileTree, path: string | undefined): Promise<Reading<Config>> {
  try {
    return available(configFileIn(tree, path) === undefined ? defaultConfig() : await configIn(tree, path))
  } catch (error) {
    if (error instanceof UsageError) return unavailable(messageOf(error))
    throw error
  }
}

function invalidConfig(path: string, problem: string): Finding {
  const message = `Once this is merged, every run fails. ${clipped(problem, 600)}`
  return finding({ rule: 'config-invalid', path, facts: [problem], message, evidence: [{ kind: 'file', path }] })
}

/** A pull request cannot judge itself, so its configuration is the base's. One that mends a broken file gets the defaults. */
export async function configOfBase(
  { base, head, changes }: ProposedChange,
  named?: string,
): Promise<{ config: Config; found: Finding[] }> {
  const current = await tryConfig(base, named)
  const path = configFileIn(head, named) ?? configFileIn(base, named) ?? ''
  const proposed = changes.some((change) => change.path === path) ? await tryConfig(head, named) : current
  if (current.available) {
    return { config: current.value, found: proposed.available ? [] : [invalidConfig(path, proposed.reason)] }
  }
  if (!proposed.available) throw new UsageError(proposed.reason)
  return { config: defaultConfig(), found: [] }
}
