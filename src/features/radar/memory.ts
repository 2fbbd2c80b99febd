import type { Finding } from '../../core/finding.js'
import type { RadarMemory, TrackedTarget, TrackedUmbrella } from './memory-schema.js'

export type * from './memory-schema.js'

/** The days in a row on which an umbrella must be quiet. */
export const QUIET_RUNS = 2

/** We call it solved only after a full streak, so any other strike is a person's. */
export function isStruckByHand({ state, quietDays }: TrackedUmbrella): boolean {
  return state === 'solved' && quietDays.length < QUIET_RUNS
}

/** A target that was stored without a level keeps its box until a scan has judged it. */
export function isQueuedTarget({ state, level = 'queue' }: TrackedTarget): boolean {
  return state !== 'struck' && level === 'queue'
}

export function isWatchedTarget({ state, level }: TrackedTarget): boolean {
  return state !== 'struck' && level === 'watching'
}

/** The Watching list: those with a shared word first, and the quiet ones last. */
export function watchedTargets({ targets }: Pick<RadarMemory, 'targets'>): TrackedTarget[] {
  const place = ({ state, word }: TrackedTarget): number => (state === 'quiet' ? 2 : Number(word === undefined))
  return targets.filter(isWatchedTarget).sort((a, b) => place(a) - place(b))
}

/** The findings of the Watching list, in its order. A quiet target has none. */
export function watchedFindings(report: { findings: readonly Finding[]; radar?: { memory: RadarMemory } }): Finding[] {
  const byId = new Map(report.findings.map((finding) => [finding.id, finding]))
  return watchedTargets(report.radar?.memory ?? { targets: [] }).flatMap(({ id }) => byId.get(id) ?? [])
}

/** Whether anything has a box. Watching has none. */
export function hasOpenItems({ targets, umbrellas, churn }: RadarMemory): boolean {
  return targets.some(isQueuedTarget) || umbrellas.some(({ state }) => state !== 'solved') || churn !== undefined
}
