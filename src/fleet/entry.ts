import * as z from 'zod'
import { wasQueued } from '../core/finding.js'
import { open } from '../core/schema-values.js'
import type { Report } from '../features/index.js'
import { available, unavailable, type Reading } from '../lib/reading.js'
import { reportSchema } from '../render/report-schema.js'

const repository = z.object({ name: z.string().min(1), url: z.string() })

/** What `fleet` adds to a report. A rerun keeps a report whose `settings`, commit, day and `disk` are its own. */
const stamp = z.object({ name: z.string().min(1), settings: z.string(), disk: z.string().optional() })

const failureEntry = z.object({
  schemaVersion: z.literal(1),
  now: z.iso.datetime(),
  repository: repository.optional(),
  fleet: stamp,
  failure: z.string(),
})

const storedReport = reportSchema.extend({
  repository: repository.optional(),
  fleet: stamp.optional(),
  findings: z.array(
    reportSchema.shape.findings.element.extend({
      next: z.array(open({ command: z.string() })).optional(),
      sameAs: z.string().optional(),
    }),
  ),
  checklist: open({ answers: z.record(z.string(), open({ fingerprint: z.string() })) }).optional(),
  radar: open({
    memory: open({
      umbrellas: z.array(open({ number: z.int(), row: z.string() })),
      churn: open({ proposal: z.string() }).optional(),
    }),
  }).optional(),
})

export type FailureEntry = z.infer<typeof failureEntry>
export type ReportEntry = Report & { fleet?: z.infer<typeof stamp> }
/** What one file holds about one repository. */
export type Entry = ReportEntry | FailureEntry

export function parseJson(text: Reading<string>): Reading<unknown> {
  if (!text.available) return text
  try {
    return available(JSON.parse(text.value))
  } catch {
    return unavailable(text.value.trim() === '' ? 'it is empty' : 'it is not JSON, or is cut short')
  }
}

export function parseEntry(json: unknown): Reading<Entry> {
  const { schemaVersion, failure, check } = Object(json) as Record<string, unknown>
  if (typeof schemaVersion === 'number' && schemaVersion > 1)
    return unavailable(`it has format ${schemaVersion}, which needs a later release`)
  if (check !== undefined) return unavailable('it is the result of `check`, and not of `scan`')
  const { data, error } = (failure === undefined ? storedReport : failureEntry).safeParse(json)
  const where = error?.issues[0]?.path.join('.')
  if (!data) return unavailable(`it is no report of format 1${where ? ` (at \`${where}\`)` : ''}`)
  if (failure !== undefined) return available(data as FailureEntry)
  const report = data as unknown as ReportEntry
  return available({ ...report, findings: report.findings.map((one) => ({ ...one, queued: wasQueued(one) })) })
}
