import {
  churnTask,
  isQueuedTarget,
  isStruckByHand,
  targetFingerprint,
  umbrellaId,
  umbrellaTask,
  type RadarMemory,
  type RunSummary,
  type TrackedTarget,
  type TrackedUmbrella,
} from '../features/index.js'
import type { Day } from '../lib/dates.js'
import { listed } from '../lib/words.js'
import type { Box } from './body.js'
import type { Item } from './state.js'

// The radar keeps its own memory. These views of it let what it tracks take answers like any finding.

export { CHURN_ID, umbrellaId } from '../features/index.js'

export const TARGET_RULE = 'radar-target'

const RECENT_RUNS = 30
const MOST_RUNS = 90
/** The other notes on a target are guesses, or say that it is quiet. */
const TOLD_NOTE = /^(formerly|came back after) |` was deleted by /

function radarItem(id: string, message: string, fingerprint: string, firstSeen: Day): Item {
  return {
    id,
    rule: TARGET_RULE,
    signal: 'radar',
    severity: 'warning',
    message,
    fingerprint,
    cited: [],
    firstSeen,
    runs: 1,
  }
}

function wordsOf({ id, sentence, headline, paths: [path], fixes = [], state, quietSince }: TrackedTarget): string {
  const named = fixes.map(({ sha, pullRequest }) => (pullRequest === undefined ? sha.slice(0, 7) : `#${pullRequest}`))
  const what = sentence ?? `\`${path ?? id}\`: ${headline}`
  const quiet = state === 'quiet' ? ` It has been quiet${quietSince ? ` since ${quietSince}` : ''}.` : ''
  return `${what}${named.length > 0 ? `: ${listed(named)}` : ''}.${quiet}`
}

/** `told` is what its finding says, or said when the radar last ran. */
export function targetItem(target: TrackedTarget, told?: Omit<Item, 'firstSeen' | 'runs'>): Item {
  const { id, members, paths, fixes, firstSeen, runs, notes } = target
  const fingerprint = targetFingerprint(target)
  const remembered = {
    ...radarItem(id, wordsOf(target), fingerprint, firstSeen),
    ...{ path: paths[0], files: paths.slice(0, 3), commits: fixes?.map(({ sha }) => sha), cited: members.slice(0, 20) },
  }
  const item = { ...remembered, ...told }
  const remarks = notes.filter((note) => TOLD_NOTE.test(note) && !item.message.includes(note))
  return {
    ...item,
    ...{ fingerprint, firstSeen, runs, isQuiet: !isQueuedTarget(target) || undefined },
    message: [item.message, ...remarks.map((note) => `(${note})`)].join(' '),
  }
}

export function umbrellaItem(umbrella: TrackedUmbrella, firstSeen: Day): Item {
  const { id, message, fingerprint } = umbrellaTask(umbrella)
  return radarItem(id, message, fingerprint, firstSeen)
}

function churnItem(churn: NonNullable<RadarMemory['churn']>): Item {
  const { id, message, fingerprint } = churnTask(churn)
  return radarItem(id, message, fingerprint, churn.since)
}

/** All that is not struck or solved. */
export function radarItems(
  { targets, umbrellas, churn }: RadarMemory,
  today: Day,
  toldOf: (target: TrackedTarget) => Parameters<typeof targetItem>[1] = () => undefined,
): Item[] {
  return [
    ...targets.filter(({ state }) => state !== 'struck').map((target) => targetItem(target, toldOf(target))),
    ...umbrellas.filter(({ state }) => state !== 'solved').map((umbrella) => umbrellaItem(umbrella, today)),
    ...(churn ? [churnItem(churn)] : []),
  ]
}

/** What shares one limit on how many are shown: a rule, but targets crowd out neither umbrellas nor the pause. */
export function kindOf({ id, rule }: Pick<Item, 'id' | 'rule'>): string {
  return rule === TARGET_RULE ? (id.split('-', 1)[0] ?? rule) : rule
}

export function isRadarItem({ rule }: Pick<Item, 'rule'>): boolean {
  return rule === TARGET_RULE
}

/** Keeps recent runs whole. Of older ones, the last of each month stands for it, with the strikes of all. */
export function compactRuns(runs: readonly RunSummary[]): RunSummary[] {
  const months = new Map<string, RunSummary>()
  for (const run of runs.slice(0, -RECENT_RUNS)) {
    const earlier = months.get(run.date.slice(0, 7))
    months.set(run.date.slice(0, 7), {
      ...run,
      corpus: undefined,
      struck: [...new Set([...(earlier?.struck ?? []), ...run.struck])],
    })
  }
  return [...months.values(), ...runs.slice(-RECENT_RUNS)].slice(-MOST_RUNS)
}

/** An umbrella that only holds, as all do in an outage, is no news: it keeps its answer. */
export function steadyIds({ umbrellas }: RadarMemory): Set<string> {
  return new Set(umbrellas.filter(({ state }) => state === 'holding').map(umbrellaId))
}

/** The targets that have ended. If one is back, that is new work, although its evidence may read the same. */
export function endedIds({ targets }: RadarMemory): Set<string> {
  const hasEnded = ({ state, kind }: TrackedTarget): boolean =>
    state === 'struck' || (kind === 'red-trunk' && state === 'quiet')
  return new Set(targets.filter(hasEnded).map(({ id }) => id))
}

/** An umbrella's row that a person struck through is solved, whatever its score, until they take the strike off. */
export function withStrikes(radar: RadarMemory, boxes: readonly Pick<Box, 'id' | 'isStruck'>[]): RadarMemory {
  const asLeft = (umbrella: TrackedUmbrella): TrackedUmbrella => {
    const box = boxes.find(({ id }) => id === umbrellaId(umbrella))
    if (box?.isStruck) return { ...umbrella, state: 'solved', quietDays: [] }
    if (!box || !isStruckByHand(umbrella)) return umbrella
    const [row, detail] = [
      umbrella.row.replace(/ → solved$/, ''),
      umbrella.detail.replace(/( · )?struck by a person/, ''),
    ]
    return { ...umbrella, state: 'holding', row, detail }
  }
  return { ...radar, umbrellas: radar.umbrellas.map(asLeft) }
}
