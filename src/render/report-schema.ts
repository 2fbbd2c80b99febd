import * as z from 'zod'
import { SEVERITIES } from '../core/finding.js'
import { line, open, path } from '../core/schema-values.js'
import { FEATURES } from '../features/index.js'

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
  queued: z.boolean().optional().describe('Of a scan: it is in the queue. Of a check: it is enough to open a comment.'),
  group: z.string().optional().describe('Findings of one rule that share this are ended by one act.'),
  owners: z.array(z.string()).optional().describe('From CODEOWNERS.'),
  proposal: open({ action: z.string(), request: open({ command: z.string() }) }).optional(),
})

const signal = open({
  name: z.string(),
  state: z.enum(['ok', 'empty', 'unavailable', 'parser-failure']),
  reason: z.string().optional(),
  cure: z.string().optional(),
})

export const reportSchema = open({
  schemaVersion: z.literal(1),
  now: z.iso.datetime(),
  head: z.string().nullable(),
  filter: open({
    paths: z.array(z.string()).optional(),
    owners: z.array(z.string()).optional(),
    since: z.string().optional(),
  })
    .optional()
    .describe('What `findings` was narrowed to.'),
  findings: z.array(finding),
  signals: z.array(signal),
  skipped: z.array(open({ path, reason: z.string() })),
})

export async function reportJsonSchema(): Promise<object> {
  const sections: Record<string, z.ZodType> = {}
  for (const { name, section } of FEATURES) sections[name] = (await section()).optional()
  return z.toJSONSchema(reportSchema.extend(sections), { io: 'input' })
}
