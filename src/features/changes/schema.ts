import * as z from 'zod'
import { count, open, path } from '../../core/schema-values.js'

export const sectionSchema = open({
  active: z.array(open({ name: z.string(), path, ready: z.boolean(), tasks: open({ done: count, total: count }) })),
})
