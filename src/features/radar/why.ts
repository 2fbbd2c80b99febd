import { unavailableSignal, wasMissed, type Signal } from '../../core/signal.js'
import type { Subject, Writing, Writings } from '../../core/why.js'
import { daysToMs } from '../../lib/dates.js'
import { unavailable } from '../../lib/reading.js'
import type { Sources } from './config.js'
import { readPast } from './earlier/past.js'
import { isQueuedTarget, isWatchedTarget, type TrackedTarget } from './memory.js'

const FEWEST_FIXES = 2
const NOT_ASKED = unavailable('GitHub is too slow to ask here')

/** Those of the last scan. Without one they are read from git, which is slow, so only for code that has been busy. */
async function openTargets(
  sources: Sources,
  subjects: readonly Subject[],
): Promise<{ targets: TrackedTarget[]; signals: Signal[] }> {
  const { targets, runs } = readPast(sources).memory
  if (runs.length + targets.length > 0 || sources.history.head === null) return { targets, signals: [] }
  const since = sources.now.getTime() - daysToMs(sources.config.radar.windowDays)
  const paths = subjects.map(({ path }) => path)
  const count = await sources.history.commitsTouching(paths, since)
  if (!count.available) return { targets, signals: [unavailableSignal('radar', count)] }
  if (count.value < FEWEST_FIXES) return { targets, signals: [] }
  const { section, signals } = await (await import('./scan.js')).analyzeRadar({ ...sources, tracker: NOT_ASKED })
  return {
    targets: section.memory.targets,
    signals: signals.filter((signal) => signal.name === 'radar' && wasMissed(signal)),
  }
}

function about(target: TrackedTarget, files: ReadonlySet<string>): Writing[] {
  const { id, paths, headline, sentence = headline } = target
  const path = paths.find((one) => files.has(one))
  if (path === undefined) return []
  const reason = isQueuedTarget(target) ? 'is in the queue' : 'is being watched'
  return [{ path, id, title: headline, sentence, reason: `holds \`${path}\`, and ${reason}`, breadth: paths.length }]
}

export async function targetsAbout(sources: Sources, subjects: readonly Subject[]): Promise<Writings> {
  const { targets, signals } = await openTargets(sources, subjects)
  const open = [...targets.filter(isQueuedTarget), ...targets.filter(isWatchedTarget)]
  const found = subjects
    .map(({ files }) => new Set(files))
    .map((files) => open.flatMap((target) => about(target, files)))
  return { found, signals }
}
