import { yaml } from '../on-demand.js'

/** Each alias may stand for the whole file. */
const MOST_EXPANDED_CHARS = 50_000_000

/** A few aliases can stand for gigabytes, so they are counted before any parse. */
export function aliasCount(text: string): number {
  if (!text.includes('&')) return 0
  const names = (marked: RegExp): string[] => Array.from(text.matchAll(marked), ([, name = '']) => name)
  const anchors = new Set(names(/&(?<![^\s,:[{]&)([^\s,[\]{}]+)/g))
  return names(/\*(?<![^\s,:[{]\*)([^\s,[\]{}]+)/g).filter((name) => anchors.has(name)).length
}

/** Parses a YAML file of the repository. Throws when it is invalid, or when its aliases could fill the memory. */
export function loadYaml(text: string, schema: 'CORE_SCHEMA' | 'FAILSAFE_SCHEMA' = 'CORE_SCHEMA'): unknown {
  if (aliasCount(text) * text.length > MOST_EXPANDED_CHARS) throw new Error('it has too many aliases for its size')
  return yaml().load(text, { schema: yaml()[schema] })
}
