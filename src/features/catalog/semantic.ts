import { uniqBy } from 'es-toolkit'
import type { Embed } from '../../core/sources.js'
import { mapReading, type Reading } from '../../lib/reading.js'
import type { Entry } from './entries.js'
import { areLinked, type Overlap, type Pair } from './overlap.js'

export interface Semantics {
  /** The cosine of two entries' problem statements. */
  cosine(pair: Pair): number
  /** For each entry that was searched for, the entries that its statement finds first. */
  results: Map<Entry, Entry[]>
}

/** Each search reads the whole catalog, so their number is bounded. */
export const MOST_SEARCHES = 300
const TOP = 3
/** Fits the shortest context that is common among embedding models. */
const MOST_CHARACTERS = 2000

function normalised(vector: Float32Array): Float32Array {
  const length = Math.sqrt(product(vector, vector)) || 1
  return vector.map((value) => value / length)
}

function product(a: Float32Array = new Float32Array(), b: Float32Array = new Float32Array()): number {
  let sum = 0
  for (let index = 0; index < a.length; index++) sum += (a[index] ?? 0) * (b[index] ?? 0)
  return sum
}

/** Embeds each entry's statement and its text, and searches the texts for the statements of `searched`. */
export async function readSemantics(
  embed: Embed,
  entries: readonly Entry[],
  searched: readonly Entry[],
): Promise<Reading<Semantics>> {
  const texts = [
    ...entries.map(({ statement }) => statement),
    ...entries.map(({ title, text, bodyStart }) => `${title}\n${text.slice(bodyStart)}`),
  ]
  // The cut must not split a surrogate pair.
  const reply = await embed(texts.map((text) => text.slice(0, MOST_CHARACTERS).replace(/[\ud800-\udbff]$/, '')))
  return mapReading(reply, (raw) => {
    const vectors = raw.map(normalised)
    const statements = new Map(entries.map((entry, index) => [entry, vectors[index]]))
    const search = (query: Entry): Entry[] =>
      entries
        .map((entry, index) => ({ entry, score: product(statements.get(query), vectors[entries.length + index]) }))
        .sort((a, b) => b.score - a.score || Number(b.entry === query) - Number(a.entry === query))
        .slice(0, TOP)
        .map(({ entry }) => entry)
    return {
      cosine: ([a, b]) => Number(product(statements.get(a), statements.get(b)).toFixed(4)),
      results: new Map(searched.slice(0, MOST_SEARCHES).map((entry) => [entry, search(entry)])),
    }
  })
}

/** The cosine pass: of the pairs that words or searches brought together, those that reach `floor`. */
export function confirmedOverlaps(
  semantics: Semantics,
  byWords: readonly Overlap[],
  ranked: readonly Pair[],
  floor: number,
): Overlap[] {
  const bySearch = [...semantics.results].flatMap(([entry, results]) =>
    results
      .filter((other) => other !== entry)
      .map((other): Pair => (entry.path < other.path ? [entry, other] : [other, entry])),
  )
  const candidates = [...byWords, ...[...ranked, ...bySearch].map((pair) => ({ pair, terms: [] }))]
  return uniqBy(candidates, ({ pair: [a, b] }) => `${a.path}\0${b.path}`)
    .map((overlap) => ({ ...overlap, cosine: semantics.cosine(overlap.pair) }))
    .filter(({ pair, cosine }) => cosine >= floor && !areLinked(pair))
}
