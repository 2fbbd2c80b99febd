import * as z from 'zod'
import { line, open, path } from '../../core/schema-values.js'

const trigger = open({
  kind: z.enum(['date', 'issue', 'metric', 'event', 'dependency', 'file', 'prose']),
  state: z.enum(['fired', 'waiting', 'manual', 'unfilled']),
  line,
  due: z.iso.date().optional(),
})

const record = open({
  path,
  id: z.string(),
  number: z.int().nullable(),
  title: z.string(),
  status: z.enum(['proposed', 'accepted', 'rejected', 'deprecated', 'superseded', 'unknown']),
  inForce: z.boolean(),
  date: z.iso.date().nullable(),
  supersededBy: z.array(path),
  triggers: z.array(trigger),
})

export const sectionSchema = open({ records: z.array(record) })
