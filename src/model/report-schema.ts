import * as z from 'zod'
import { SEVERITIES } from './finding.js'
import { radarMemorySchema } from './radar-memory.js'

// The part of the report that every later release keeps. Each object may gain keys.

const open = z.looseObject
const path = z.string().describe('From the repository root, with `/`.')
const count = z.int().nonnegative()
const line = z.int().positive()

const evidence = z.union([
  open({ kind: z.literal('file'), path, line: line.optional(), quote: z.string().optional() }),
  open({ kind: z.literal('commit'), sha: z.string(), subject: z.string().optional(), date: z.string().optional() }),
  open({ kind: z.literal('issue'), number: z.int(), repository: z.string().optional(), title: z.string().optional() }),
  open({ kind: z.literal('run'), url: z.string(), name: z.string() }),
])

const finding = open({
  id: z.string().describe('What it is about. The same across runs and line shifts.'),
  rule: z.string(),
  severity: z.enum(SEVERITIES),
  message: z.string(),
  path: path.optional(),
  line: line.optional(),
  evidence: z.array(evidence).min(1),
  data: open({}).optional(),
  fingerprint: z.string().describe('What the evidence is. An answer holds until this changes.'),
  signal: z.string().describe('The check that found it.'),
  proposal: open({ action: z.string(), request: open({ command: z.string() }) }).optional(),
})

const signal = open({
  name: z.string(),
  state: z.enum(['ok', 'empty', 'unavailable', 'parser-failure']),
  reason: z.string().optional(),
  cure: z.string().optional(),
})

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

const radar = open({
  flow: open({
    commits: count,
    buckets: open({ harness: count, run: count, grow: count, transform: count, unclassified: count }),
  }),
  targets: z.array(
    open({ id: z.string(), kind: z.enum(['seam', 'class', 'follow-up', 'red-trunk']), paths: z.array(path) }),
  ),
  memory: radarMemorySchema.describe('What the next run starts from.'),
})

const reportSchema = open({
  schemaVersion: z.literal(1),
  now: z.iso.datetime(),
  head: z.string().nullable(),
  findings: z.array(finding),
  signals: z.array(signal),
  skipped: z.array(open({ path, reason: z.string() })),
  decisions: open({ records: z.array(record) }).optional(),
  catalog: open({
    entries: z.array(open({ path, score: z.number().nullable(), inboundRefs: count, outcome: z.string() })),
  }).optional(),
  changes: open({
    active: z.array(open({ name: z.string(), path, ready: z.boolean(), tasks: open({ done: count, total: count }) })),
  }).optional(),
  radar: radar.optional(),
})

export function reportJsonSchema(): object {
  return z.toJSONSchema(reportSchema, { io: 'input' })
}
