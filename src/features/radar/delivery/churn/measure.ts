import type { Reading } from '../../../../lib/reading.js'

/** What one trigger found. */
export type Measure = Reading<{ fired: boolean; value: string }>

/** At most one decimal, in no locale. */
export function rounded(value: number): number {
  return Math.round(value * 10) / 10
}

export function percent(part: number, whole: number): number {
  return (100 * part) / whole
}
