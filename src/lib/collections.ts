import { group } from 'd3-array'
import sortedIndexBy from 'es-toolkit/compat/sortedIndexBy'

// Node 20 lacks `Map.groupBy`. Grouping into a plain object would reorder numeric keys, and trip on `__proto__`.
export const groupBy: <T, K>(items: Iterable<T>, keyOf: (item: T, index: number) => K) => Map<K, T[]> = group

export function append<K, V>(groups: Map<K, V[]>, key: K, value: V): void {
  const members = groups.get(key)
  if (members) members.push(value)
  else groups.set(key, [value])
}

/** `indexOf` for items in the order of their lines, which stays quick in a document of very many. */
export function indexByLine<T extends { line: number }>(items: readonly T[], item: T): number {
  const firstOnLine = sortedIndexBy(items, item, ({ line }) => line)
  return items.indexOf(item, firstOnLine)
}
