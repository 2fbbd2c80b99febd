import type { TriggerSummary } from '../section.js'
import type { Condition } from './conditions.js'

export interface Trigger {
  kind: TriggerSummary['kind']
  /** A checkbox row, a labelled date, or an item of prose. */
  form: 'row' | 'label' | 'prose'
  line: number
  text: string
  isTicked: boolean
  isUnfilled: boolean
  condition?: Condition
}

const PLACEHOLDER = /^["`]?(<e\.g\.|<(?!https?:)[^<>]*>\W*$|\{[^{}]*\}\W*$|yyyy-mm-dd)/i

/** Still as the template left it. */
export function isUnfilled(text: string): boolean {
  return PLACEHOLDER.test(text)
}
