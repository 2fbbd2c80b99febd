import { uniq } from 'es-toolkit'
import {
  isStruckByHand,
  type RadarMemory,
  type RunSummary,
  type TrackedTarget,
  type TrackedUmbrella,
} from '../features/index.js'
import type { Day } from '../lib/dates.js'
import { shortDigest } from '../lib/digest.js'
import type { Box } from './body.js'
import type { Item } from './state.js'

// The radar keeps its own memory. These views of it let its targets and boxes take answers like any finding.

export const TARGET_RULE = 'radar-target'
/** A tick on one of these is kept, and closes nothing. */
export const BOX_RULE = 'radar-box'
export const CHURN_ID = 'ci-churn'

const RECENT_RUNS = 30
const MOST_RUNS = 90

function radarItem(id: string, rule: string, message: string, fingerprint: string, firstSeen: Day, runs = 1): Item {
  return { id, rule, signal: 'radar', severity: 'warning', message, fingerprint, cited: [], firstSeen, runs }
}

export function targetItem({ id, headline, items, members, firstSeen, runs }: TrackedTarget): Item {
  // A box that comes or goes, as when issues cannot be read, is no new evidence.
  const fingerprint = shortDigest(...uniq(items.map((box) => box.fingerprint)))
  return { ...radarItem(id, TARGET_RULE, headline, fingerprint, firstSeen, runs), cited: members.slice(0, 20) }
}

export function boxItems({ id, items, firstSeen }: TrackedTarget): Item[] {
  return items.map(({ key, text, fingerprint }) =>
    radarItem(shortDigest(id, key), BOX_RULE, text, shortDigest(fingerprint), firstSeen),
  )
}

export function umbrellaItem({ number, row, state, basis }: TrackedUmbrella, today: Day): Item {
  return radarItem(`umbrella-${number}`, TARGET_RULE, `#${number} — ${row}`, shortDigest(state, basis), today)
}

export function churnItem({ since, proposal, fingerprint }: NonNullable<RadarMemory['churn']>): Item {
  return radarItem(CHURN_ID, TARGET_RULE, proposal, shortDigest(fingerprint), since)
}

/** All that is not struck or solved. */
export function radarItems({ targets, umbrellas, churn }: RadarMemory, today: Day): Item[] {
  return [
    ...targets.filter(({ state }) => state !== 'struck').flatMap((target) => [targetItem(target), ...boxItems(target)]),
    ...umbrellas.filter(({ state }) => state !== 'solved').map((umbrella) => umbrellaItem(umbrella, today)),
    ...(churn ? [churnItem(churn)] : []),
  ]
}

export function isRadarItem({ rule }: Pick<Item, 'rule'>): boolean {
  return rule === TARGET_RULE || rule === BOX_RULE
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

/**
 * What keeps its answer when its evidence changes. A new fix to a target is most likely the work that was ticked,
 * and an umbrella that only holds, as all do in an outage, is no news.
 */
export function steadyIds({ targets, umbrellas }: RadarMemory): Set<string> {
  const holding = umbrellas.filter(({ state }) => state === 'holding').map((umbrella) => umbrellaItem(umbrella, ''))
  return new Set([...targets.flatMap(boxItems), ...holding].map(({ id }) => id))
}

/** An umbrella row that a person struck through is solved, whatever its score, until they take the strike off. */
export function withStrikes(radar: RadarMemory, boxes: readonly Box[]): RadarMemory {
  const asLeft = (umbrella: TrackedUmbrella): TrackedUmbrella => {
    const box = boxes.find(({ id }) => id === umbrellaItem(umbrella, '').id)
    if (box?.isStruck) return { ...umbrella, state: 'solved', quietDays: [] }
    return box && isStruckByHand(umbrella) ? { ...umbrella, state: 'holding' } : umbrella
  }
  return { ...radar, umbrellas: radar.umbrellas.map(asLeft) }
}
