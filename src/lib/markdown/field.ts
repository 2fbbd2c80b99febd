import { memoize } from 'es-toolkit'

/** One top-level key of front matter. Lines count from 1. */
export interface Field {
  key: string
  /** The key as `plainKey` gives it. */
  plain: string
  line: number
  endLine: number
  /** The source after the colon or the equals sign. */
  raw: string
  /** Strings, arrays and objects. Never walk it whole: aliases can make it vast. */
  value: unknown
  /** Where a value of TOML or between braces stands in the text. A TOML table has no one place. */
  span?: { start: number; end: number }
}

/** `flow` is YAML between braces. */
export type Form = 'yaml' | 'flow' | 'json' | 'toml'

/** What stands between the fences of one block. */
export interface Mapping {
  form: Form
  fields: Field[]
  /** Outside `yaml`: where in the text a new key goes, and what must stand before it. */
  tail?: { at: number; lead: string }
  /** Why the keys had to be recovered one by one. */
  problem?: string
}

/** `reviewBy`, `review-by` and `Review_By` are one key. */
export const plainKey = memoize((key: string) => key.toLowerCase().replace(/[-_ ]/g, ''))
