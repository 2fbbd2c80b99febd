import * as z from 'zod'
import { jsonBeside, storedReports, type ReportFile } from '../../../core/report-files.js'
import type { Skipped } from '../../../core/signal.js'
import type { FileTree } from '../../../core/workspace.js'
import { dayOf, isDay, type Day } from '../../../lib/dates.js'
import { valueOf } from '../../../lib/reading.js'
import { compareText } from '../../../lib/words.js'
import type { Sources } from '../config.js'
import { radarMemorySchema, type RadarMemory, type RunSummary, type TrackedTarget } from '../memory-schema.js'
import { readProseReport, type ProseReport } from './prose.js'

/** What earlier runs left: in the live issue, and in committed reports. */
export interface Past {
  /** The live issue's, else the newest report's. */
  memory: RadarMemory
  /** From both; oldest first, one for each day, none after today. */
  runs: RunSummary[]
  /** Oldest first. */
  reports: ReportFile[]
  skipped: Skipped[]
}

const USUAL_WINDOW_DAYS = 21
const storedSchema = z.object({
  schemaVersion: z.literal(1),
  radar: z.object({ memory: radarMemorySchema }).optional(),
})

function storedJson(tree: FileTree, path: string): z.infer<typeof storedSchema> | undefined {
  try {
    return storedSchema.parse(JSON.parse(valueOf(tree.read(path)) ?? ''))
  } catch {
    return undefined
  }
}

function kindOf(id: string): TrackedTarget['kind'] {
  return (['class', 'follow-up', 'red-trunk'] as const).find((kind) => id.startsWith(`RADAR-${kind}`)) ?? 'seam'
}

function summaryOf(date: Day, { shares, windowDays = USUAL_WINDOW_DAYS, targets, corpus }: ProseReport): RunSummary[] {
  const ids = (struck: boolean): string[] => targets.filter(({ isStruck }) => isStruck === struck).map(({ id }) => id)
  if (!shares) return []
  return [
    { date, windowDays, ...shares, targets: ids(false), struck: ids(true), churnFired: [], ...(corpus && { corpus }) },
  ]
}

/** A target that a later report leaves out is still open: only a strike ends it. */
function withProseTargets(carried: readonly TrackedTarget[], day: Day, report: ProseReport): TrackedTarget[] {
  const targets = new Map(carried.map((target) => [target.id, target]))
  for (const { id, isStruck, isQuiet, firstSeen = day, runs = 1 } of report.targets) {
    const known = targets.get(id)
    targets.set(id, {
      ...(known ?? { id, kind: kindOf(id), paths: [], members: [], headline: 'from an earlier report' }),
      firstSeen: known && known.firstSeen < firstSeen ? known.firstSeen : firstSeen,
      runs: Math.max(runs, known ? known.runs + Number(known.lastCounted < day) : 1),
      lastCounted: day,
      state: isStruck ? 'struck' : isQuiet ? 'quiet' : 'active',
      notes: known?.notes ?? [],
      items: known?.items ?? [],
    })
  }
  return [...targets.values()]
}

/** Of two summaries of one day, the later in the list stands. */
function oneForEachDay(runs: readonly RunSummary[]): RunSummary[] {
  return [...new Map(runs.map((run) => [run.date, run])).values()].sort((a, b) => compareText(a.date, b.date))
}

function readReports(tree: FileTree, reports: readonly ReportFile[]): Pick<Past, 'memory' | 'skipped'> {
  const skipped: Skipped[] = []
  const runs = new Map<Day, RunSummary>()
  const laterProse: { day: Day; report: ProseReport }[] = []
  let newest: RadarMemory | undefined
  // Newest first: our JSON sums up the runs before it, so most older files need no reading.
  for (const { path, day } of [...reports].reverse()) {
    if (newest && runs.has(day)) continue
    const hasJson = tree.hasFile(jsonBeside(path))
    const stored = hasJson ? storedJson(tree, jsonBeside(path)) : undefined
    let found = stored?.radar?.memory.runs ?? []
    newest ??= stored?.radar?.memory
    if (!stored) {
      if (hasJson) skipped.push({ path: jsonBeside(path), reason: 'it cannot be read, so the Markdown beside it was' })
      const text = tree.read(path)
      const report = readProseReport(path, valueOf(text) ?? '')
      found = summaryOf(day, report)
      if (!newest) laterProse.unshift({ day, report })
      if (!text.available) skipped.push({ path, reason: text.reason })
      else if (!report.shares) skipped.push({ path, reason: 'no table of shares follows a "Lens 1" heading' })
    }
    for (const run of found) if (!runs.has(run.date)) runs.set(run.date, run)
  }
  const base = newest ?? { targets: [], umbrellas: [] }
  const targets = laterProse.reduce((carried, { day, report }) => withProseTargets(carried, day, report), base.targets)
  return { memory: { ...base, targets, runs: oneForEachDay([...runs.values()]) }, skipped }
}

export function readPast({ workspace, memory, now }: Pick<Sources, 'memory' | 'now'> & { workspace: FileTree }): Past {
  const today = dayOf(now)
  const reports = storedReports(workspace.files).filter(({ day }) => isDay(day) && day <= today)
  const committed = readReports(workspace, reports)
  const live = valueOf(memory)?.radar
  // A live issue that the radar has never written to knows nothing, and must not reset any target's age.
  const isLive = live !== undefined && live.runs.length + live.targets.length + live.umbrellas.length > 0
  return {
    memory: isLive ? live : committed.memory,
    runs: oneForEachDay([...committed.memory.runs, ...(live?.runs ?? [])]).filter(({ date }) => date <= today),
    reports,
    skipped: committed.skipped,
  }
}
