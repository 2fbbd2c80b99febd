import { append } from '../../lib/collections.js'

/** Terms with their counts, or with their weights. */
export type Terms = ReadonlyMap<string, number>

export function documentFrequencies(texts: Iterable<Terms>): Map<string, number> {
  const frequencies = new Map<string, number>()
  for (const terms of texts) for (const term of terms.keys()) frequencies.set(term, (frequencies.get(term) ?? 0) + 1)
  return frequencies
}

/** TF-IDF weights, scaled to length 1. */
export function weighted(counts: Terms, frequencies: Terms, documents: number): Terms {
  const weights = Array.from(counts, ([term, count]): [string, number] => [
    term,
    (1 + Math.log(count)) * Math.log((documents + 1) / (frequencies.get(term) ?? 1)),
  ])
  const length = Math.sqrt(weights.reduce((sum, [, weight]) => sum + weight ** 2, 0))
  return new Map(weights.map(([term, weight]) => [term, weight / length]))
}

export function dot(a: Terms, b: Terms): number {
  let sum = 0
  for (const [term, weight] of a) sum += weight * (b.get(term) ?? 0)
  return sum
}

/**
 * Calls `visit` once for each pair that shares a term, with the sum of the products of the shared terms' weights.
 * Terms that more than `mostHolders` vectors hold are passed over, which bounds the work for each vector.
 */
export function forPairsSharingTerms(
  vectors: readonly Terms[],
  mostHolders: number,
  visit: (earlier: number, later: number, product: number) => void,
): void {
  const frequencies = documentFrequencies(vectors)
  const holders = new Map<string, { indexes: number[]; weights: number[] }>()
  const products = new Float64Array(vectors.length)
  vectors.forEach((vector, later) => {
    const met: number[] = []
    for (const [term, weight] of vector) {
      if ((frequencies.get(term) ?? 0) > mostHolders) continue
      const { indexes, weights } = holders.get(term) ?? { indexes: [], weights: [] }
      for (let nth = 0; nth < indexes.length; nth++) {
        const earlier = indexes[nth] ?? 0
        if (products[earlier] === 0) met.push(earlier)
        products[earlier] = (products[earlier] ?? 0) + weight * (weights[nth] ?? 0)
      }
      indexes.push(later)
      weights.push(weight)
      holders.set(term, { indexes, weights })
    }
    for (const earlier of met) {
      visit(earlier, later, products[earlier] ?? 0)
      products[earlier] = 0
    }
  })
}

/** The groups that these pairs connect, each in the order in which its members first appear. */
export function connectedGroups<T>(pairs: Iterable<readonly [T, T]>): T[][] {
  const neighbours = new Map<T, T[]>()
  for (const [a, b] of pairs) {
    append(neighbours, a, b)
    append(neighbours, b, a)
  }
  const groups: T[][] = []
  for (const start of neighbours.keys()) {
    const group = new Set([start])
    for (const member of group) {
      for (const next of neighbours.get(member) ?? []) group.add(next)
      neighbours.delete(member)
    }
    groups.push([...group])
  }
  return groups
}
