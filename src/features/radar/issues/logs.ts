import { lfsPointer } from '../../../core/file-index.js'
import { uniq } from 'es-toolkit'
import { LIMITS } from '../../../core/limits.js'
import { ranSignal, unavailableSignal, type Signal, type Skipped } from '../../../core/signal.js'
import { dayOf, isDay } from '../../../lib/dates.js'
import { pathMatcher } from '../../../lib/globs.js'
import { available, inapplicable, unavailable, type Reading } from '../../../lib/reading.js'
import { compareText, plural } from '../../../lib/words.js'
import type { Sources } from '../config.js'
import { SIGNALS } from './links.js'
import type { LogHit } from './section.js'

export interface Log {
  path: string
  /** Its end. */
  text: string
  /** From its path. */
  time?: number
}

export interface Firing {
  path: string
  /** From the last time stamp up to the end of its line, else from the path. */
  time?: number
}

export interface Logs {
  /** Oldest first. */
  recent: Reading<Log[]>
  skipped: Skipped[]
}

const LINE_STAMP =
  /^[^\n]{0,40}?(?<!\d)(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d)?)(?:[.,]\d{1,9})?([+-]\d\d:?\d\d)?)?/
const PATH_STAMP =
  /(?<!\d)(20\d\d)[-_/]?(\d\d)[-_/]?(\d\d)(?:[T_-]?([01]\d|2[0-3])[-:]?([0-5]\d)(?:[-:]?[0-5]\d)?)?(?!\d)/
const PACKED = /\.(gz|zip|bz2|xz|zst)$/i
const LINES_BACK = 200

function timeOf(day: string, clock?: string, zone = 'Z'): number | undefined {
  const time = Date.parse(`${day}T${clock ?? '00:00'}${zone}`)
  return isDay(day) && !Number.isNaN(time) ? time : undefined
}

function timeInPath(path: string): number | undefined {
  const [, year, month = '', day = '', hour, minute = ''] = PATH_STAMP.exec(path) ?? []
  return year === undefined ? undefined : timeOf(`${year}-${month}-${day}`, hour && `${hour}:${minute}`)
}

/** The time stamp of the line that holds `offset`, or of the nearest line above it. */
function timeAt(text: string, offset = text.length): number | undefined {
  let start = offset + 1
  for (let lines = 0; lines < LINES_BACK && start > 0; lines++) {
    start = start < 2 ? 0 : text.lastIndexOf('\n', start - 2) + 1
    const [, day, clock, zone] = LINE_STAMP.exec(text.slice(start, start + 100)) ?? []
    if (day !== undefined) return timeOf(day, clock, zone)
  }
  return undefined
}

function matchingFiles({ workspace, config }: Sources): string[] {
  const { paths } = config.radar.logs
  // Logs are seldom tracked, so each glob is looked for on disk, below its fixed part.
  const candidates = paths.flatMap((glob) => {
    const segments = glob.split('/')
    const wild = segments.findIndex((segment) => /[*?[{(!]/.test(segment))
    if (wild >= 0) return workspace.filesOnDisk(segments.slice(0, wild).join('/'))
    const below = workspace.filesOnDisk(glob)
    return below.length === 0 && workspace.readBytes(glob).available ? [glob] : below
  })
  return uniq(candidates).filter(pathMatcher(paths))
}

export function readLogs(sources: Sources): Logs {
  const { paths, latest } = sources.config.radar.logs
  if (paths.length === 0)
    return { recent: inapplicable('no logs are configured', 'Name them in `radar.logs`.'), skipped: [] }
  const skipped = new Map<string, Skipped>()
  const read = (path: string): Log | undefined => {
    const stored = PACKED.test(path) ? unavailable('it is compressed') : sources.workspace.readBytes(path)
    const bytes = stored.available ? (lfsPointer(stored.value) ?? stored) : stored
    if (bytes.available)
      return { path, text: bytes.value.subarray(-LIMITS.fileBytes).toString(), time: timeInPath(path) }
    skipped.set(path, { path, reason: bytes.reason })
    return undefined
  }
  // File times differ from clone to clone, so a log's age comes from its name, else from its last time stamp.
  const ageOf = (path: string): number => timeInPath(path) ?? timeAt(read(path)?.text ?? '') ?? 0
  const newestFirst = matchingFiles(sources)
    .filter((path) => (timeInPath(path) ?? 0) <= sources.now.getTime())
    .map((path) => ({ path, time: ageOf(path), order: path.replace(/\d+/g, (digits) => digits.padStart(20, '0')) }))
    .sort((a, b) => b.time - a.time || compareText(b.order, a.order))
  const logs: Log[] = []
  for (const { path } of newestFirst) {
    const log = logs.length < latest ? read(path) : undefined
    if (log) logs.unshift(log)
  }
  const missing = unavailable(
    'no readable file matches `radar.logs.paths`',
    'Put the logs into the checkout before the scan, or correct the pattern.',
  )
  return { recent: logs.length > 0 ? available(logs) : missing, skipped: [...skipped.values()] }
}

/** The logs that show this text after `after` and up to `end`, or at a time that cannot be told. */
export function firings(logs: readonly Log[], text: string, after: number, end: number): Firing[] {
  return logs.flatMap((log): Firing[] => {
    let [at, time] = [log.text.length, Infinity as number | undefined]
    for (let tries = 0; time !== undefined && time > end; tries++) {
      at = at === 0 || tries > 1000 ? -1 : log.text.lastIndexOf(text, at - 1)
      if (at < 0) return []
      time = timeAt(log.text, at) ?? log.time
    }
    return time === undefined || time > after ? [{ path: log.path, time }] : []
  })
}

export function logHits(logs: readonly Log[], texts: readonly string[], start: number, end: number): LogHit[] {
  return uniq(texts).flatMap((text) => {
    const found = firings(logs, text, start - 1, end)
    const last = found.at(-1)
    if (!last) return []
    const latest = { path: last.path, ...(last.time === undefined ? {} : { date: dayOf(last.time) }) }
    return [{ text, logs: found.length, of: logs.length, latest }]
  })
}

export function logSignal({ recent }: Logs, sought: number, hits: readonly LogHit[]): Signal {
  if (!recent.available) return unavailableSignal(SIGNALS.logs, recent)
  if (sought === 0)
    return unavailableSignal(
      SIGNALS.logs,
      unavailable('there is no failure to look for', 'List some in `radar.logs.errors`.'),
    )
  const reason = `${hits.length} of ${plural(sought, 'failure string')} found in the last ${plural(recent.value.length, 'log')}`
  return ranSignal(SIGNALS.logs, hits.length, reason)
}
