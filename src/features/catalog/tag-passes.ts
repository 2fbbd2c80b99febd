import { mean, sum } from 'es-toolkit'
import { termCounter } from '../../lib/terms.js'
import type { Entry } from './entries.js'
import type { Pair } from './overlap.js'
import { connectedGroups, documentFrequencies, forPairsSharingTerms, type Terms } from './vectors.js'

// These two passes always surface something, so they are counted in the run report and make no finding.

export interface TagPasses {
  groups: Entry[][]
  bm25Pairs: Pair[]
}

/** A tag that more entries carry tells nothing about any two of them. */
const MOST_CARRIERS = 60
const BM25 = { k1: 1.2, b: 0.75 }

/** Scores two statements, each as a query for the other. */
function bm25(statements: readonly Terms[]): (a: number, b: number) => number {
  const frequencies = documentFrequencies(statements)
  const lengths = statements.map((terms) => sum([...terms.values()]))
  const average = mean(lengths)
  const weights = statements.map((terms, index) => {
    const damping = BM25.k1 * (1 - BM25.b + (BM25.b * (lengths[index] ?? 0)) / average)
    const weigh = ([term, count]: [string, number]): [string, number] => {
      const holders = frequencies.get(term) ?? 0
      const rarity = Math.log(1 + (statements.length - holders + 0.5) / (holders + 0.5))
      return [term, (rarity * count * (BM25.k1 + 1)) / (count + damping)]
    }
    return new Map(Array.from(terms, weigh))
  })
  return (a, b) => {
    let score = 0
    weights[a]?.forEach((weight, term) => {
      const other = weights[b]?.get(term)
      if (other !== undefined) score += (weight + other) / 2
    })
    return score
  }
}

/** Groups by category and two shared tags; then ranks a category's pairs that share a tag, within a group or outside all. */
export function tagPasses(entries: readonly Entry[], percentile: number): TagPasses {
  const tags = entries.map((entry) => new Map(entry.tags.map((tag) => [tag.toLowerCase(), 1])))
  const edges: [number, number][] = []
  forPairsSharingTerms(tags, MOST_CARRIERS, (a, b, shared) => {
    if (shared >= 2 && entries[a]?.category === entries[b]?.category) edges.push([a, b])
  })
  const groups = connectedGroups(edges).filter((group) => group.length > 2)
  const groupOf = new Map(groups.flatMap((group) => group.map((member) => [member, group])))

  const count = termCounter()
  const score = bm25(entries.map(({ statement }) => count(statement)))
  const ranked: { a: number; b: number; score: number }[] = []
  forPairsSharingTerms(tags, MOST_CARRIERS, (a, b) => {
    if (groupOf.get(a) === groupOf.get(b) && entries[a]?.category === entries[b]?.category)
      ranked.push({ a, b, score: score(a, b) })
  })
  const scores = Float64Array.from(ranked, (pair) => pair.score).sort()
  const floor = scores[Math.floor(((scores.length - 1) * percentile) / 100)] ?? 0
  return {
    groups: groups.map((group) => group.flatMap((index) => entries[index] ?? [])),
    bm25Pairs: ranked.flatMap((pair): Pair[] => {
      const [a, b] = [entries[pair.a], entries[pair.b]]
      return a && b && pair.score > floor ? [[a, b]] : []
    }),
  }
}
