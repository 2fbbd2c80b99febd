import { shortDigest } from '../lib/digest.js'
import type { Entry } from './entries.js'
import { offersOf } from './items.js'
import type { Fix, Item, State } from './state.js'

// Each box that approves something has a fix of its own, under the key in its marker.

/** The key and the act of the box for every safe fix. */
export const SAFE_FIXES = 'safe-fixes'

/** `place` is 0 for the proposal, and counts on through the alternatives. */
export function fixKey(id: string, place: number): string {
  return place === 0 ? id : `${id}+${place}`
}

export function boxOfKey(key: string): { id: string; place: number } {
  const [id = '', place = 0] = key.split('+')
  return { id, place: Number(place) }
}

export function safeItems(open: readonly Entry[]): Item[] {
  return open.flatMap(({ members }) => members.filter(({ isSafe }) => isSafe))
}

/** The open findings that a box stands for. Undefined for the box of one finding. */
export function coveredBy(key: string, open: readonly Entry[]): string[] | undefined {
  const group = open.find(({ id, members }) => id === boxOfKey(key).id && members.length > 1)
  return (key === SAFE_FIXES ? safeItems(open) : group?.members)?.map(({ id }) => id)
}

/** The findings that a fix is for. */
export function subjectsOf(key: string, { covers }: Fix): string[] {
  return covers ?? [boxOfKey(key).id]
}

/** An approval holds for its box when only the name of the act has changed: by a new release, or a moved file. */
export function withPresentActs(
  fixes: State['fixes'],
  before: ReadonlyMap<string, Item>,
  items: ReadonlyMap<string, Item>,
  movedIds: ReadonlySet<string>,
): State['fixes'] {
  const present = Object.entries(fixes).map(([key, fix]) => {
    const { id, place } = boxOfKey(key)
    const [was, now] = [before.get(id), items.get(id)]
    const [seen, offer] = [was && offersOf(was)[place], now && offersOf(now)[place]]
    const isRenamed = was?.offers === undefined || movedIds.has(id)
    const isSame = was?.fingerprint === now?.fingerprint || seen?.action === offer?.action
    const holds = offer && ((seen?.act === fix.act && isRenamed && isSame) || fix.act === shortDigest(offer.action))
    return [key, holds ? { ...fix, act: offer.act } : fix] as const
  })
  return Object.fromEntries(present)
}

/** A fix lasts as long as a finding of it, or its pull request. A box for many is free again once there are more. */
export function lastingFixes(
  fixes: State['fixes'],
  stands: (id: string) => boolean,
  open: readonly Entry[],
): State['fixes'] {
  const lasting = Object.entries(fixes).flatMap(([key, fix]) => {
    const isUnderWay = fix.status === 'opened' || (fix.status === 'pending' && fix.words !== undefined)
    if (!isUnderWay && !subjectsOf(key, fix).some(stands)) return []
    const covered = new Set(fix.covers)
    const hasGrown = fix.covers && coveredBy(key, open)?.some((id) => !covered.has(id))
    if (!hasGrown || fix.status === 'pending') return [[key, fix] as const]
    return fix.status === 'merged' ? [] : [[key, { ...fix, isApproved: false }] as const]
  })
  return Object.fromEntries(lasting)
}
