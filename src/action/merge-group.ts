import { UsageError } from '../lib/errors.js'
import type { Payload } from './event.js'

/** A merge queue's candidate, as the pull request that it ends in. */
export function queuedPull({ merge_group: group }: Payload): NonNullable<Payload['pull_request']> {
  if (!group) throw new UsageError('The event names no merge group.')
  const number = Number(/\/pr-(\d+)-[^/]*$/.exec(group.head_ref)?.[1] ?? 0)
  return { number, base: { sha: group.base_sha }, head: { sha: group.head_sha } }
}
