import { once } from '../model/collections.js'
import { configSchema, type Config } from '../model/config/index.js'
import { messageOf, UsageError } from '../model/errors.js'
import { finding, type Finding } from '../model/finding.js'
import type { History } from '../model/history.js'
import type { ProposedChange } from '../model/proposed-change.js'
import type { Reading } from '../model/reading.js'
import type { FileTree } from '../model/workspace.js'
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

function tryConfig(tree: FileTree, path: string | undefined): Config | string {
  try {
    return configFileIn(tree, path) === undefined ? configSchema.parse({}) : configIn(tree, path)
  } catch (error) {
    if (error instanceof UsageError) return messageOf(error)
    throw error
  }
}

/** A pull request cannot judge itself, so its configuration is the base's. One that mends a broken file gets the defaults. */
export function configOfBase(
  { base, head, changes }: ProposedChange,
  named?: string,
): { config: Config; found: Finding[] } {
  const config = tryConfig(base, named)
  const path = configFileIn(head, named) ?? configFileIn(base, named) ?? ''
  const proposed = changes.some((change) => change.path === path) ? tryConfig(head, named) : config
  if (typeof proposed !== 'string')
    return { config: typeof config === 'string' ? configSchema.parse({}) : config, found: [] }
  if (typeof config === 'string') throw new UsageError(proposed)
  const message = `Once this is merged, every run fails. ${proposed.replace(/\s+/g, ' ').slice(0, 600)}`
  return {
    config,
    found: [finding({ rule: 'config-invalid', path, facts: [proposed], message, evidence: [{ kind: 'file', path }] })],
  }
}
