import type { Branch } from '../../core/history.js'
import { dayOf, daysToMs, type Day } from '../../lib/dates.js'
import { available, valueOf, type Reading } from '../../lib/reading.js'
import type { Sources } from './config.js'
import type { RadarContext, Window } from './context.js'
import { readPast, type Past } from './earlier/past.js'
import type { RadarMemory } from './memory.js'
import { readTrunkLog, type TrunkLog } from './trunk-log.js'

/** The context, with what only the signals that read git need. */
export interface GitContext extends RadarContext {
  today: Day
  log: Reading<TrunkLog>
  past: Past
}

function windowOf({ now, config }: Sources, { runs }: RadarMemory): Window {
  const days = config.radar.windowDays
  const start = now.getTime() - daysToMs(days)
  const earlierToday = runs.find(({ date, windowDays }) => date === dayOf(now) && windowDays === days)
  const kept = earlierToday?.windowStart ?? start
  return { start: dayOf(kept) === dayOf(start) ? Math.min(kept, start) : start, end: now.getTime(), days }
}

async function trunkOf({ config, history, tracker }: Sources): Promise<Reading<Branch>> {
  if (config.radar.trunk !== undefined) return history.trunk(config.radar.trunk)
  const name = tracker.available ? valueOf(await tracker.value.defaultBranch()) : undefined
  const named = await history.trunk(name)
  return named.available ? named : history.trunk()
}

export async function radarContext(sources: Sources): Promise<GitContext> {
  const past = readPast(sources)
  const window = windowOf(sources, past.memory)
  const trunk = await trunkOf(sources)
  const log = trunk.available ? await readTrunkLog(sources, trunk.value, window) : trunk
  const commits = log.available ? (log.value.withoutChanges ?? available(log.value.current)) : log
  return { sources, window, trunk, commits, previous: past.memory, today: dayOf(sources.now), log, past }
}
