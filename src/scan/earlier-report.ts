import * as z from 'zod'
import { isQueued, wasQueued, type Finding } from '../core/finding.js'
import type { ChangedFinding, QueueChanges } from '../core/report.js'
import { jsonBeside, storedReports } from '../core/report-files.js'
import { hasRun } from '../core/signal.js'
import type { FileTree } from '../core/workspace.js'
import type { Report } from '../features/index.js'
import { dayOf } from '../lib/dates.js'
import { available, unavailable, type Reading } from '../lib/reading.js'

const storedFinding = z.object({
  id: z.string(),
  rule: z.string(),
  severity: z.string(),
  message: z.string(),
  path: z.string().optional(),
  fingerprint: z.string(),
  signal: z.string(),
  queued: z.boolean().optional(),
  sameAs: z.string().optional(),
})

const answer = z.object({
  kind: z.enum(['reviewed', 'snoozed', 'dismissed']),
  fingerprint: z.string(),
  day: z.string(),
  until: z.string().optional(),
  reason: z.string().optional(),
})

const earlierReport = z.object({
  schemaVersion: z.literal(1),
  now: z.iso.datetime(),
  findings: z.array(storedFinding),
  checklist: z.object({ answers: z.record(z.string(), answer), handled: z.number() }).optional(),
})

export type EarlierReport = z.infer<typeof earlierReport>

export function parseEarlierReport(text: Reading<string>): Reading<EarlierReport> {
  if (!text.available) return text
  try {
    const { data, error } = earlierReport.safeParse(JSON.parse(text.value))
    const where = error?.issues[0]?.path.join('.')
    return data ? available(data) : unavailable(`it is no report of format 1${where ? ` (at \`${where}\`)` : ''}`)
  } catch {
    return unavailable('it is not JSON')
  }
}

/** Tells whether a finding was not there, has other evidence now, or has since come into the queue. */
export function newSince({ findings }: EarlierReport): (finding: Finding) => boolean {
  const before = new Map(findings.map((finding) => [finding.id, finding]))
  return ({ id, fingerprint, queued }) => {
    const was = before.get(id)
    return was?.fingerprint !== fingerprint || (queued && !wasQueued(was))
  }
}

/** A finding is cleared only where its check has run again. */
function changesSince(earlier: EarlierReport, { findings, signals, ignored = [] }: Report): QueueChanges {
  const present = new Set([...findings, ...ignored].map(({ id }) => id))
  const ran = new Set(signals.filter(hasRun).map(({ name }) => name))
  const gone = earlier.findings.filter((was) => wasQueued(was) && !present.has(was.id) && ran.has(was.signal))
  const counted = (items: ChangedFinding[]): QueueChanges['added'] => ({ items, count: items.length })
  return {
    since: dayOf(earlier.now),
    added: counted(findings.filter(isQueued).filter(newSince(earlier))),
    cleared: counted(gone),
  }
}

/** Adds the answers in the newest stored report, and what has changed since. A filtered report gets only the answers. */
export function withStoredReport(report: Report, tree: FileTree): Report {
  const path = storedReports(tree.files)
    .filter(({ day }) => day <= dayOf(report.now))
    .map((stored) => jsonBeside(stored.path))
    .findLast((json) => tree.hasFile(json))
  if (path === undefined) return report
  const earlier = parseEarlierReport(tree.read(path))
  if (!earlier.available) {
    const others = report.skipped.filter((file) => file.path !== path)
    return { ...report, skipped: [...others, { path, reason: earlier.reason }] }
  }
  const { checklist = { answers: {}, handled: 0 } } = earlier.value
  return {
    ...report,
    checklist: { ...checklist, ...(!report.filter && { changes: changesSince(earlier.value, report) }) },
  }
}
