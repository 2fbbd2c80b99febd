import { once } from 'es-toolkit'
import type { Finding } from '../core/finding.js'
import type { History } from '../core/history.js'
import type { ProposedChange } from '../core/proposed-change.js'
import type { FileTree } from '../core/workspace.js'
import { configSchema, finding, type Config } from '../features/index.js'
import { messageOf, UsageError } from '../lib/errors.js'
import { available, unavailable, type Reading } from '../lib/reading.js'
import { clipped } from '../lib/words.js'
import { configFileIn, configIn } from './config.js'

function required<T>(reading: Reading<T>): T {
  if (!reading.available) throw new UsageError(`The change cannot be read: ${reading.reason}.`)
  return reading.value
}

/** From the checkout's own objects. Undefined when it does not reach back to where the two parted. */
export async function changeBetween(
  history: History,
  baseSha: string,
  headSha: string,
): Promise<ProposedChange | undefined> {
  const parted = await history.mergeBase(baseSha, headSha)
  if (parted === undefined) return undefined
  const treeAt = async (sha: string): Promise<FileTree> => required(await history.treeAt(sha))
  const [base, head, changes] = await Promise.all([
    treeAt(baseSha),
    treeAt(headSha),
    history.changesBetween(parted, headSha),
  ])
  const original = parted === baseSha ? base : await treeAt(parted)
  return {
    baseSha,
    base,
    original,
    head,
    changes: required(changes),
    patches: once(() => history.patchBetween(parted, headSha)),
  }
}

function tryConfig(tree: FileTree, path: string | undefined): Reading<Config> {
  try {
    return available(configFileIn(tree, path) === undefined ? configSchema.parse({}) : configIn(tree, path))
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
export function configOfBase(
  { base, head, changes }: ProposedChange,
  named?: string,
): { config: Config; found: Finding[] } {
  const current = tryConfig(base, named)
  const path = configFileIn(head, named) ?? configFileIn(base, named) ?? ''
  const proposed = changes.some((change) => change.path === path) ? tryConfig(head, named) : current
  if (current.available) {
    return { config: current.value, found: proposed.available ? [] : [invalidConfig(path, proposed.reason)] }
  }
  if (!proposed.available) throw new UsageError(proposed.reason)
  return { config: configSchema.parse({}), found: [] }
}
