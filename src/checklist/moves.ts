import { minBy, uniq } from 'es-toolkit'
import { distance } from 'fastest-levenshtein'
import type { Finding } from '../core/finding.js'
import { groupBy } from '../lib/collections.js'
import { nameOf } from '../lib/paths.js'
import { clipped } from '../lib/words.js'
import { withoutDayCounts, type Responses } from './answers.js'
import { boxOfKey, fixKey } from './fixes.js'
import { rememberedItems, type Scanned } from './items.js'
import { isRadarItem } from './radar-items.js'
import type { Change } from './receipts.js'
import type { Answer, Fix, Item, State } from './state.js'

// A finding's id holds its path. When the file moves, all that is known of the finding goes to its new id.

const MOST_FORMER_IDS = 200

type Known = Pick<Item, 'id' | 'rule' | 'path' | 'fingerprint' | 'message' | 'cited'>

/** By a finding's old id: its fingerprint then, and the finding that it is now. */
export type Moves = ReadonlyMap<string, { was: string; now: Finding }>

function knownIn(state: State): Known[] {
  const dormant = Object.entries(state.answers).flatMap(([id, { item, rule, path, fingerprint }]) =>
    item || rule === undefined ? [] : [{ id, rule, path, fingerprint, message: '', cited: [] }],
  )
  return [...dormant, ...rememberedItems(state).values()].filter((known) => !isRadarItem(known))
}

function pathsOf({ path, cited }: Known): string[] {
  return [...(path === undefined ? [] : [path]), ...cited.filter((citation) => !/^[0-9a-f]{7}$|#\d+$/.test(citation))]
}

export function rememberedPaths(state: State): string[] {
  return uniq(knownIn(state).flatMap(pathsOf))
}

/** How far a finding's message is from what the known one would say after the move. */
function wordsApart(known: Known, finding: Finding, { moved }: Scanned): number {
  const said = pathsOf(known).reduce((text, from) => {
    const to = (from === known.path ? finding.path : moved.get(from)) ?? from
    return text.replaceAll(from, () => to).replaceAll(`\`${nameOf(from)}\``, () => `\`${nameOf(to)}\``)
  }, known.message)
  return distance(withoutDayCounts(said), withoutDayCounts(clipped(finding.message, 500)))
}

export function findMoves(state: State, scanned: Scanned): Moves {
  const { report, moved } = scanned
  const moves = new Map<string, { was: string; now: Finding }>()
  if (moved.size === 0) return moves
  const all = knownIn(state)
  const taken = new Set([...all.map(({ id }) => id), ...Object.keys(state.answers)])
  const byId = new Map(report.findings.map((finding) => [finding.id, finding]))
  const byPath = groupBy(report.findings, ({ rule, path }) => `${rule} ${path ?? ''}`)
  const byEvidence = groupBy(report.findings, ({ rule, fingerprint }) => `${rule} ${fingerprint}`)
  for (const known of all.filter((one) => pathsOf(one).some((path) => moved.has(path)))) {
    const { id, rule, path = '', fingerprint } = known
    const to = moved.has(path) ? moved.get(path) : path
    const apart = (finding: Finding): number => wordsApart(known, finding, scanned)
    // Where git saw no rename, as in a shallow clone, the evidence and the words must both be the same.
    const isSame = (finding: Finding): boolean =>
      (to !== undefined && finding.fingerprint === fingerprint) || apart(finding) === 0
    const others = (to === undefined ? byEvidence.get(`${rule} ${fingerprint}`) : byPath.get(`${rule} ${to}`)) ?? []
    const itself = byId.get(id)
    // Under the same id, only a cited file that moved can explain other evidence.
    if (itself && (itself.fingerprint === fingerprint || !known.cited.some((cited) => moved.get(cited)))) continue
    const now = minBy((itself ? [itself] : others.filter((other) => !taken.has(other.id))).filter(isSame), apart)
    if (!now) continue
    taken.add(now.id)
    moves.set(id, { was: fingerprint, now })
  }
  return moves
}

function movedAnswer(id: string, answer: Answer, moves: Moves): [string, Answer] {
  const move = moves.get(id)
  if (!move) return [id, answer]
  const holds = answer.fingerprint === move.was
  return [move.now.id, holds ? { ...answer, fingerprint: move.now.fingerprint, item: undefined } : answer]
}

function movedFix(key: string, fix: Fix, moves: Moves): [string, Fix] {
  const newId = (id: string): string => moves.get(id)?.now.id ?? id
  const { id, place } = boxOfKey(key)
  return [fixKey(newId(id), place), { ...fix, covers: fix.covers?.map(newId) }]
}

export function movedChange({ id, answer, fix }: Change, moves: Moves): Change {
  if (fix) {
    const [key, moved] = movedFix(id, fix, moves)
    return { id: key, fix: moved }
  }
  return { id: moves.get(id)?.now.id ?? id, answer: answer && movedAnswer(id, answer, moves)[1] }
}

export function movedResponses({ answers, fixes, handled }: Responses, moves: Moves): Responses {
  return {
    answers: Object.fromEntries(Object.entries(answers).map(([id, answer]) => movedAnswer(id, answer, moves))),
    fixes: Object.fromEntries(Object.entries(fixes).map(([key, fix]) => movedFix(key, fix, moves))),
    handled,
  }
}

export function movedState(state: State, moves: Moves): State {
  const movedItem = (item: Item): Item => {
    const now = moves.get(item.id)?.now
    return now ? { ...item, id: now.id, path: now.path, fingerprint: now.fingerprint } : item
  }
  const answers = Object.entries(state.answers).map(([id, answer]): [string, Answer] => {
    const [newId, moved] = movedAnswer(id, answer, moves)
    return [newId, { ...moved, item: answer.item && movedItem(answer.item) }]
  })
  const renamed = [...Object.entries(state.formerIds), ...[...moves.keys()].map((id) => [id, id] as const)]
    .map(([old, id]) => [old, moves.get(id)?.now.id ?? id] as const)
    .filter(([old, id]) => old !== id)
  return {
    ...state,
    formerIds: Object.fromEntries(renamed.slice(-MOST_FORMER_IDS)),
    items: state.items.map(movedItem),
    unshown: state.unshown.map(movedItem),
    answers: Object.fromEntries(answers),
  }
}
