import type { DocumentDrift } from '../../citations/drift.js'
import { isSafeRename } from '../../citations/mend.js'
import { listed, plural } from '../../lib/words.js'
import type { LastChange } from './ages.js'
import type { Config } from './config.js'
import type { Entry } from './entries.js'
import type { Outcome } from './section.js'
import type { Place } from './substantive.js'

type Staleness = Config['catalog']['staleness']

/** All that is known of one entry. */
export interface EntryFacts {
  entry: Entry
  drift: DocumentDrift
  inboundRefs: number
  /** Looked for only when all of its code is gone. */
  reliedOnBy: Place[]
  lastChange?: LastChange
  ageDays: number | null
  /** The entries that a search for its own problem finds in its place. */
  foundInstead?: Entry[]
  /** The entries that it overlaps closely enough to merge. */
  partners: Entry[]
}

export interface Verdict extends EntryFacts {
  score: number | null
  isOld: boolean
  outcome: Outcome
  rationale: string
}

function isGated(inboundRefs: number, { citationGate }: Staleness): boolean {
  return citationGate > 0 && inboundRefs >= citationGate
}

/** Embeddings are made afresh, so their age adds nothing. An entry that no search finds was never retrieved. */
function scoreOf({ ageDays, inboundRefs, foundInstead }: EntryFacts, staleness: Staleness): number | null {
  if (ageDays === null || isGated(inboundRefs, staleness)) return null
  const { w1, w2, w4 } = staleness
  const score = w1 * ageDays * (w2 / Math.max(inboundRefs, 1) + 1 - w2) + (foundInstead ? w4 * ageDays : 0)
  return Number(score.toFixed(2))
}

const quoted = (paths: readonly string[]): string =>
  listed(
    paths.map((path) => `\`${path}\``),
    3,
  )

/** Why an entry needs a person's judgement; undefined when nothing, or only a safe rewrite, is called for. */
export function doubtOf({ drift, reliedOnBy, partners }: EntryFacts): [Outcome, string] | undefined {
  const deleted = drift.drifts.filter(({ whereabouts }) => whereabouts.to === undefined).map(({ ref }) => ref)
  const unclear = drift.drifts.filter((moved) => !isSafeRename(moved)).map(({ ref }) => ref)
  const allGone = `All the code that it cites was deleted (${quoted(deleted)})`
  if (drift.isAllGone && reliedOnBy.length > 0) return ['replace', `${allGone}, and other files rely on it.`]
  if (drift.isAllGone) return ['archive', `${allGone}.`]
  if (partners.length > 0)
    return ['consolidate', `Possibly the same fix as ${quoted(partners.map(({ path }) => path))}.`]
  if (deleted.length > 0) return ['review', `It cites what was deleted: ${quoted(deleted)}.`]
  if (unclear.length > 0) return ['update', `It cites what moved and needs checking by hand: ${quoted(unclear)}.`]
  return undefined
}

function outcomeOf(entryFacts: EntryFacts, isOld: boolean, staleness: Staleness): [Outcome, string] {
  const { entry, drift, ageDays, inboundRefs, foundInstead } = entryFacts
  const doubt = doubtOf(entryFacts)
  if (doubt) return doubt
  if (drift.drifts.length > 0) return ['update', `It cites what moved: ${quoted(drift.drifts.map(({ ref }) => ref))}.`]
  if (drift.deadLinks.length > 0)
    return ['review', `It names what is not there: ${quoted(drift.deadLinks.map(({ ref }) => ref))}.`]
  if (entry.status === 'stale') return ['review', 'It is marked stale.']
  if (isGated(inboundRefs, staleness)) return ['keep', `Cited by ${plural(inboundRefs, 'file')}.`]
  if (foundInstead) return ['review', 'A search for its own problem does not find it.']
  return isOld ? ['review', `Unchanged for ${plural(ageDays ?? 0, 'day')}.`] : ['keep', 'Reviewed, retained.']
}

export function judge(entryFacts: EntryFacts, staleness: Staleness): Verdict {
  const score = scoreOf(entryFacts, staleness)
  const isOld = score !== null && score > staleness.threshold
  const [outcome, rationale] = outcomeOf(entryFacts, isOld, staleness)
  return { score, isOld, outcome, rationale, ...entryFacts }
}
