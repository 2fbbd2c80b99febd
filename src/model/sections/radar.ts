import type { RadarMemory } from '../radar-memory.js'

export type Bucket = 'harness' | 'run' | 'grow' | 'transform' | 'unclassified'

export interface RadarTarget {
  id: string
  kind: 'seam' | 'class' | 'follow-up' | 'red-trunk'
  /** The main file first. */
  paths: string[]
  /** The fixes behind it, oldest first. `date` is a UTC day. */
  fixes: { sha: string; subject: string; date: string }[]
}

export interface RadarSection {
  /** The mechanical read. */
  flow: { commits: number; buckets: Record<Bucket, number> }
  /** Those shown, ranked. */
  targets: RadarTarget[]
  /** What this run hands to the live issue and to the next run. */
  memory: RadarMemory
}
