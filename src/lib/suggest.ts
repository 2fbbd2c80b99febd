import { minBy } from 'es-toolkit'
import { distance } from 'fastest-levenshtein'

/** The name that `typed` most likely means: one that is a few slips away, or else one that holds it. */
export function nearest(typed: string, names: readonly string[]): string | undefined {
  const word = typed.toLowerCase()
  const slips = (name: string): number => distance(word, name.toLowerCase())
  const near = names.filter((name) => slips(name) <= Math.ceil(word.length / 4))
  const holding = names.filter((name) => word.length > 2 && name.toLowerCase().includes(word))
  return minBy(near, slips) ?? minBy(holding, slips)
}
