// Node 20 lacks `Map.groupBy`. Grouping into a plain object would reorder numeric keys, and trip on `__proto__`.
import 'core-js/modules/es.map.group-by.js'
import sortedIndexBy from 'es-toolkit/compat/sortedIndexBy'

export const groupBy = Map.groupBy.bind(Map)

export function append<K, V>(groups: Map<K, V[]>, key: K, value: V): void {
  const group = groups.get(key)
  if (group) group.push(value)
  else groups.set(key, [value])
}

/** `indexOf` for items in the order of their lines, which stays quick in a document of very many. */
export function indexByLine<T extends { line: number }>(items: readonly T[], item: T): number {
  const firstOnLine = sortedIndexBy(items, item, ({ line }) => line)
  return items.indexOf(item, firstOnLine)
}
