import { basename } from 'node:path'
import { contentDigest } from '../lib/digest.js'
import type { Failure } from './rollup.js'

export interface Shard {
  /** From 1. */
  index: number
  count: number
}

/** By the name alone, so that a repository stays in its shard as others come and go. */
export function isInShard(name: string, { index, count }: Shard): boolean {
  return Number.parseInt(contentDigest(name.toLowerCase()).slice(0, 8), 16) % count === index - 1
}

/** The file that tells a shard with no repository from one that left nothing. */
export function shardFile({ index, count }: Shard): string {
  return `shard-${index}-of-${count}.txt`
}

export function missingShards(files: readonly string[], count: number): Failure[] {
  const present = new Set(files.map((file) => basename(file)))
  return Array.from({ length: count }, (_, before) => before + 1)
    .filter((index) => !present.has(shardFile({ index, count })))
    .map((index) => ({
      name: `shard ${index}/${count}`,
      reason: 'it left nothing, so its repositories are missing here. See the log of its job',
    }))
}
