import * as z from 'zod'
import { count, open, path } from '../../core/schema-values.js'
import { radarMemorySchema } from './memory-schema.js'

export const sectionSchema = open({
  flow: open({
    commits: count,
    buckets: open({ harness: count, run: count, grow: count, transform: count, unclassified: count }),
  }),
  targets: z.array(
    open({ id: z.string(), kind: z.enum(['seam', 'class', 'follow-up', 'red-trunk']), paths: z.array(path) }),
  ),
  memory: radarMemorySchema.describe('What the next run starts from.'),
})
