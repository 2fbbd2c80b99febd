import { foldersOf } from '../lib/paths.js'
import { uniq, uniqBy } from 'es-toolkit'
import { isQueued, type Evidence, type Finding } from '../core/finding.js'
import { wasMissed } from '../core/signal.js'
import { FEATURE_NAMES, type RadarMemory, type Report } from '../features/index.js'
import { dayOf } from '../lib/dates.js'
import { clipped } from '../lib/words.js'
import type { Box } from './body.js'
import { compactRuns, isRadarItem, radarItems, TARGET_RULE, withStrikes } from './radar-items.js'
import type { Backlog, Item, State } from './state.js'

const LONGEST_MESSAGE = 500
const MOST_CITED = 12

/** What stands after a scan, before anybody's answers. */
export interface CollectedItems {
  /** By id, in the report's order: the findings, those carried forward, and the radar's. */
  items: Map<string, Item>
  /** Findings that were not shown, and whose check did not run. */
  carriedBacklog: Backlog[]
  radar: RadarMemory
  reportedWith: State['reportedWith']
}

function citationOf(evidence: Evidence): string[] {
  if (evidence.kind === 'commit') return [evidence.sha.slice(0, 7)]
  if (evidence.kind === 'issue') return [`${evidence.repository ?? ''}#${evidence.number}`]
  return evidence.kind === 'file' ? [evidence.path] : []
}

function itemOf(finding: Finding): Omit<Item, 'firstSeen' | 'runs'> {
  const { id, rule, signal, severity, path, line, message, fingerprint, evidence, proposal } = finding
  const cited = uniq(evidence.flatMap(citationOf)).filter((citation) => citation !== path)
  const action = proposal && clipped(proposal.action, 200)
  return {
    id,
    rule,
    signal,
    severity,
    path,
    line,
    message: clipped(message, LONGEST_MESSAGE),
    fingerprint,
    cited: cited.slice(-MOST_CITED),
    action,
  }
}

/** The findings that the state holds in full: those shown, and those answered. */
export function rememberedItems({ items, answers }: State): Item[] {
  return uniqBy([...items, ...Object.values(answers).flatMap(({ item }) => item ?? [])], ({ id }) => id)
}

export function agesIn(state: State): Map<string, Pick<Item, 'firstSeen' | 'runs' | 'returned'>> {
  return new Map([
    ...state.backlog.flatMap(({ seen }) => seen.map(([id, firstSeen, runs]) => [id, { firstSeen, runs }] as const)),
    ...rememberedItems(state).map(({ id, firstSeen, runs, returned }) => [id, { firstSeen, runs, returned }] as const),
  ])
}

function featuresIn(report: Report): string[] {
  return FEATURE_NAMES.filter((name) => report[name] !== undefined)
}

/** Whether a check ran, or has nothing left to read: with the last file of its kind, its signal goes too. */
function wasChecked(name: string, { reportedWith }: State, report: Report): boolean {
  const signals = report.signals.filter((signal) => signal.name === name)
  if (signals.length > 0) return !signals.some(wasMissed)
  return (reportedWith[name] ?? FEATURE_NAMES).every((feature) => featuresIn(report).includes(feature))
}

function withReported({ reportedWith }: State, report: Report): State['reportedWith'] {
  const fewest = (name: string): string[] =>
    featuresIn(report).filter((feature) => reportedWith[name]?.includes(feature) ?? true)
  return { ...reportedWith, ...Object.fromEntries(report.signals.map(({ name }) => [name, fewest(name)])) }
}

/** Whether a path was skipped, lies in a folder that was, or is a folder with a skipped file. */
function unreadIn({ skipped }: Report): (path: string) => boolean {
  const paths = new Set(skipped.map(({ path }) => path))
  const holders = foldersOf(paths)
  return (path) => holders.has(path) || [path, ...foldersOf([path])].some((part) => paths.has(part))
}

/** A finding is cleared only by a check that ran on a file that was read. */
export function collectItems(previous: State, report: Report, boxes: readonly Box[] = []): CollectedItems {
  const today = dayOf(report.now)
  const ages = agesIn(previous)
  const found = report.findings
    .filter((finding) => isQueued(finding) && finding.rule !== TARGET_RULE)
    .map((finding): Item => {
      const age = ages.get(finding.id) ?? { firstSeen: today, runs: 0 }
      const isCounted = age.runs > 0 && (previous.counted[finding.signal] ?? '') >= today
      return { ...itemOf(finding), ...age, runs: age.runs + Number(!isCounted) }
    })

  const isMissed = (signal: string): boolean => !wasChecked(signal, previous, report)
  const isUnread = unreadIn(report)
  const setAside = new Set([...report.findings, ...(report.ignored ?? [])].map(({ id }) => id))
  const carried = rememberedItems(previous).filter(
    (item) => !isRadarItem(item) && !setAside.has(item.id) && (isMissed(item.signal) || isUnread(item.path ?? '')),
  )
  const foundSignals = new Set(found.map(({ signal }) => signal))
  // The radar has not seen a strike if it did not run, or if the strike came after it.
  const memory = withStrikes(report.radar?.memory ?? previous.radar, boxes)
  const radar = { ...memory, runs: compactRuns(memory.runs) }
  // What was shown keeps its place when only its own check was missed.
  const items = [...carried, ...found, ...radarItems(radar, today)]
  return {
    items: new Map(items.map((item) => [item.id, item])),
    carriedBacklog: previous.backlog.filter(({ signal }) => isMissed(signal) && !foundSignals.has(signal)),
    radar,
    reportedWith: withReported(previous, report),
  }
}
