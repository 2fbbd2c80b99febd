import { wasMissed, wasUnread } from '../core/signal.js'
import { FEATURE_NAMES, type RadarMemory, type Report, type TrackedTarget } from '../features/index.js'
import { append } from '../lib/collections.js'
import { dayOf } from '../lib/dates.js'
import { foldersOf } from '../lib/paths.js'
import type { Box } from './body.js'
import { itemOf, rememberedItems, type Scanned } from './items.js'
import { compactRuns, isRadarItem, radarItems, withStrikes } from './radar-items.js'
import type { Backlog, Item, State } from './state.js'

/** What stands after a scan, before anybody's answers. */
export interface CollectedItems {
  /** By id, in the report's order: the findings of every level, those carried forward, and the radar's. */
  items: Map<string, Item>
  /** Findings that are only counted, and whose check did not run. */
  carriedBacklog: Backlog[]
  radar: RadarMemory
  reportedWith: State['reportedWith']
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

/** Whether a path went unread, lies in a folder that did, or is a folder with an unread file. */
function unreadIn({ skipped }: Report): (path: string) => boolean {
  const paths = new Set(skipped.filter(wasUnread).map(({ path }) => path))
  const holders = foldersOf(paths)
  return (path) => holders.has(path) || [path, ...foldersOf([path])].some((part) => paths.has(part))
}

/** In the report's order. What the report lacks keeps its place, behind the item that it followed. */
function inOrder(items: readonly Item[], { findings }: Report, previous: State): Item[] {
  const byId = new Map(items.map((item) => [item.id, item]))
  const reported = new Set(findings.map(({ id }) => id))
  const behind = new Map<string, string[]>()
  let last = ''
  for (const { id } of previous.items) {
    if (reported.has(id)) last = id
    else append(behind, last, id)
  }
  const ids = ['', ...reported].flatMap((id) => [id, ...(behind.get(id) ?? [])])
  return [...new Set([...ids, ...byId.keys()])].flatMap((id) => byId.get(id) ?? [])
}

/** A finding is cleared only by a check that ran on files that were read. */
export function collectItems(
  previous: State,
  { report, exists, rulesOff = [] }: Scanned,
  boxes: readonly Pick<Box, 'id' | 'isStruck'>[] = [],
): CollectedItems {
  const today = dayOf(report.now)
  const remembered = rememberedItems(previous)
  const aged = (item: Omit<Item, 'firstSeen' | 'runs'>): Item => {
    const { firstSeen, runs, returned } = remembered.get(item.id) ?? { firstSeen: today, runs: 0 }
    const isCounted =
      runs > 0 && ((!report.radar && isRadarItem(item)) || (previous.counted[item.signal] ?? '') >= today)
    return { ...item, firstSeen, returned, runs: runs + Number(!isCounted) }
  }
  const found = new Map(report.findings.map((finding) => [finding.id, aged(itemOf(finding, exists))]))

  const isMissed = (signal: string): boolean => !wasChecked(signal, previous, report)
  const isUnread = unreadIn(report)
  const ignored = new Set(report.ignored?.map(({ id }) => id))
  const setAside = new Set(report.skipped.flatMap(({ path, isSetAside }) => (isSetAside ? path : [])))
  const carried = [...remembered.values()].flatMap((item): Item[] => {
    if (found.has(item.id)) return []
    if (ignored.has(item.id) || rulesOff.includes(item.rule) || setAside.has(item.path ?? ''))
      return [{ ...item, isQuiet: true }]
    return isMissed(item.signal) || [item.path ?? '', ...item.cited].some(isUnread) ? [item] : []
  })

  // The radar has not seen a strike if it did not run, or if the strike came after it.
  const memory = withStrikes(report.radar?.memory ?? previous.radar, boxes)
  const radar = { ...memory, runs: compactRuns(memory.runs) }
  const toldOf = ({ id, state }: TrackedTarget): Item | undefined => {
    const said = state === 'active' ? remembered.get(id) : undefined
    return found.get(id) ?? (said?.message ? said : undefined)
  }
  const targets = new Set(radar.targets.map(({ id }) => id))
  const tracked = radarItems(radar, today, toldOf).map((item) => (targets.has(item.id) ? item : aged(item)))

  const all = [...[...carried, ...found.values()].filter((item) => !isRadarItem(item)), ...tracked]
  const items = new Map(inOrder(all, report, previous).map((item) => [item.id, item]))
  const foundSignals = new Set(report.findings.map(({ signal }) => signal))
  return {
    items,
    carriedBacklog: previous.backlog.filter(({ signal }) => isMissed(signal) && !foundSignals.has(signal)),
    radar,
    reportedWith: withReported(previous, report),
  }
}
