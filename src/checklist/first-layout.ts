import { omit } from 'es-toolkit'
import type { RadarMemory } from '../features/index.js'
import { shortDigest } from '../lib/digest.js'
import { withoutWords } from './items.js'
import { radarItems, targetItem } from './radar-items.js'
import { LAYOUT, type Item, type State } from './state.js'

// The first release gave a target one or two boxes with ids of their own, and kept it out of `items`.

const BOX_KEYS = ['fix', 'close']

/** By the id of each such box, that of its target. */
export function targetsByOldBox({ targets }: Pick<RadarMemory, 'targets'>): Map<string, string> {
  return new Map(targets.flatMap(({ id }) => BOX_KEYS.map((key) => [shortDigest(id, key), id] as const)))
}

/** A tick on such a box outlasted later fixes, so it answers the target as `radar` has it. */
export function withTargetTicks(answers: State['answers'], radar: RadarMemory): State['answers'] {
  // One that was adopted from prose has no evidence yet.
  const targets = radar.targets.filter(({ items }) => items.length > 0)
  const ticks = targets.flatMap((target) => {
    const tick = BOX_KEYS.map((key) => answers[shortDigest(target.id, key)]).find(Boolean)
    const item = targetItem(target)
    return tick ? [[target.id, { ...tick, fingerprint: item.fingerprint, item }] as const] : []
  })
  return { ...Object.fromEntries(ticks), ...omit(answers, [...targetsByOldBox({ targets }).keys()]) }
}

/** With every open finding where today's layout keeps it. */
export function inPresentLayout(state: State): State {
  if (state.layout === LAYOUT) return state
  const { items, backlog, radar, answers, lastRun } = state
  const waiting = backlog.flatMap(({ rule, signal, seen }) =>
    seen.map(([id, firstSeen, runs]): Item => {
      const known = { id, rule, signal, firstSeen, runs }
      return withoutWords({ ...known, severity: 'warning', fingerprint: 'unknown', message: '', cited: [] })
    }),
  )
  const tracked = lastRun === undefined ? [] : radarItems(radar, lastRun).filter(({ id }) => !answers[id])
  // The radar's own words for these are plainer now.
  const reworded = Object.entries(answers).map(
    ([id, answer]) => [id, answer.item?.signal === 'radar' ? { ...answer, item: undefined } : answer] as const,
  )
  return {
    ...state,
    items: [...items, ...tracked],
    unshown: waiting,
    backlog: backlog.filter(({ seen }) => seen.length === 0),
    answers: Object.fromEntries(reworded),
  }
}
