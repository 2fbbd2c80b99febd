import { once } from 'es-toolkit'
import { withoutStaleReason } from '../../citations/extract.js'
import { groupBy } from '../../lib/collections.js'
import { nameOf, stemOf } from '../../lib/paths.js'
import { termCounter, textsHolding } from '../../lib/terms.js'
import { compareText } from '../../lib/words.js'
import type { Entry } from './entries.js'
import { documentFrequencies, dot, forPairsSharingTerms, weighted, type Terms } from './vectors.js'

/** In the order of their paths. */
export type Pair = readonly [Entry, Entry]

export interface Overlap {
  pair: Pair
  /** The terms of both heads that weigh most. Empty when only embeddings found the pair. */
  terms: string[]
  /** Of their embeddings. */
  cosine?: number
}

const FLOORS = { head: 0.3, full: 0.2 }
/** A term in more heads than this brings no pair together. Rarer terms must give half of the score that a pair needs. */
const MOST_HOLDERS = 200
const ROUNDING = 1e-9
const MOST_PARTNERS = 5
const TERMS_SHOWN = 6

function headOf({ title, problem = '', tags, path }: Entry): string {
  return [title, problem, ...tags, stemOf(path)].join(' ')
}

function mentions({ text }: Entry, { path }: Entry): boolean {
  // A name of one word is also just a word.
  const name = /[-_]/.test(stemOf(path)) ? stemOf(path) : nameOf(path)
  const pieces = withoutStaleReason(text).split(name)
  return pieces.slice(1).some((after, index) => !/^[\w-]/.test(after) && !/[\w-]/.test(pieces[index]?.at(-1) ?? ''))
}

/** An author who names the sibling kept the two apart on purpose. */
export function areLinked([a, b]: Pair): boolean {
  return mentions(a, b) || mentions(b, a)
}

function sharedTerms(a: Terms, b: Terms): string[] {
  const share = (term: string): number => (a.get(term) ?? 0) * (b.get(term) ?? 0)
  return [...a.keys()]
    .filter((term) => b.has(term))
    .sort((x, y) => share(y) - share(x) || compareText(x, y))
    .slice(0, TERMS_SHOWN)
}

function similarHeads(entries: readonly Entry[], counts: readonly Terms[]): Overlap[] {
  const frequencies = documentFrequencies(counts)
  const heads = counts.map((terms) => weighted(terms, frequencies, entries.length))
  // The common terms add at most the product of their lengths, which rules out most pairs without a look at them.
  const commonLengths = heads.map((head) =>
    Math.hypot(
      ...[...head].map(([term, weight]) => ((frequencies.get(term) ?? 0) > MOST_HOLDERS ? weight : 0)).filter(Boolean),
    ),
  )
  const found: { pair: Pair; heads: [Terms, Terms]; score: number }[] = []
  forPairsSharingTerms(heads, MOST_HOLDERS, (i, j, product) => {
    const bound = product + (commonLengths[i] ?? 0) * (commonLengths[j] ?? 0)
    if (product < FLOORS.head / 2 || bound < FLOORS.head - ROUNDING) return
    const [a, b, headA, headB] = [entries[i], entries[j], heads[i], heads[j]]
    if (!a || !b || !headA || !headB) return
    const score = dot(headA, headB)
    if (score >= FLOORS.head) found.push({ pair: [a, b], heads: [headA, headB], score })
  })
  found.sort((a, b) => b.score - a.score)
  return [...groupBy(found, ({ pair }) => pair[1]).values()]
    .flatMap((partners) => partners.slice(0, MOST_PARTNERS))
    .filter(({ pair }) => !areLinked(pair))
    .map(({ pair, heads }) => ({ pair, terms: sharedTerms(...heads) }))
}

/** Pairs that are alike in their heads (title, problem, tags, file name) and in full, and that do not name each other. */
export function findOverlaps(entries: readonly Entry[]): Overlap[] {
  const count = termCounter()
  const fullText = (entry: Entry): string =>
    [headOf(entry), headOf(entry), headOf(entry), entry.text.slice(entry.bodyStart)].join(' ')
  const frequencies = once(() => textsHolding(entries, fullText))
  const full = (entry: Entry): Terms => weighted(count(fullText(entry)), frequencies(), entries.length)
  const heads = entries.map((entry) => count(headOf(entry)))
  return similarHeads(entries, heads).filter(({ pair: [a, b] }) => dot(full(a), full(b)) >= FLOORS.full)
}
