import * as z from 'zod'
import { count, open, path } from '../../core/schema-values.js'

export const sectionSchema = open({
  entries: z.array(open({ path, score: z.number().nullable(), inboundRefs: count, outcome: z.string() })),
})
