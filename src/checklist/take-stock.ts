import { dayOf } from '../lib/dates.js'
import { applyBoxes, withGroupTicks, type Responses } from './answers.js'
import type { Box } from './body.js'
import { collectItems, type CollectedItems } from './collect-items.js'
import { targetsByOldBox, withTargetTicks } from './first-layout.js'
import { withPresentActs } from './fixes.js'
import { rememberedItems, type Scanned } from './items.js'
import { findMoves, movedResponses, movedState, type Moves } from './moves.js'
import type { State } from './state.js'

/** The memory, the ticks and a scan, all under today's ids. */
export interface Stock {
  previous: State
  collected: CollectedItems
  responses: Responses
  moves: Moves
  /** By every id that the body or a person may still use, today's. */
  newIds: Map<string, string>
}

export function takeStock(state: State, boxes: readonly Box[], scanned: Scanned): Stock {
  const ticked = applyBoxes(state, boxes, dayOf(scanned.report.now))
  const moves = findMoves({ ...state, answers: { ...state.answers, ...ticked.answers } }, scanned)
  const previous = movedState(state, moves)
  const collected = collectItems(previous, scanned, boxes)
  const { answers, fixes, handled } = movedResponses(ticked, moves)
  const movedIds = [...moves].map(([id, { now }]) => [id, now.id] as const)
  const formerIds = Object.entries(previous.formerIds).filter(([id]) => !collected.items.has(id))
  return {
    previous,
    collected,
    responses: {
      answers: withGroupTicks(withTargetTicks(answers, collected.radar), [...collected.items.values()]),
      fixes: withPresentActs(fixes, rememberedItems(previous), collected.items, new Set(movedIds.map(([, id]) => id))),
      handled,
    },
    moves,
    newIds: new Map([...targetsByOldBox(collected.radar), ...formerIds, ...movedIds]),
  }
}
