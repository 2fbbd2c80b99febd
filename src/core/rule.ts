import type { Finding } from './finding.js'

export interface Rule {
  severity: 'error' | 'warning' | 'notice'
  /** The heading under which its findings are listed. Rules may share one. */
  heading: string
  /** The signal that its findings come from, unless a finding names another. */
  signal: string
  /** One sentence on what it finds. */
  summary: string
  /** Why that matters. With `summary` and `answer`, it is the text of `explain`, of SARIF's help and of the manual. */
  why: string
  /** Each way to end a finding. */
  answer: string
  /** Where the severity varies, when. */
  varies?: string
  /** The one item that stands for two or more findings with the same `group`. */
  grouped?: (members: readonly Finding[]) => Pick<Finding, 'message' | 'proposal' | 'alternatives' | 'next'>
  /** In a scan, many of its items that need a hand edit become one group. */
  pilesUp?: boolean
  /** Among findings of equal severity, those of a higher rank come later. 0 by default. */
  rank?: number
  /** Its notices are worth attention all the same. */
  queued?: boolean
  /** How a comment sums up its warnings and errors. Rules that share the object are counted together. */
  verdict?: Verdict
}

export interface Verdict {
  /** Completes "This pull request …". */
  does: (count: number) => string
  /** What settles it, where no command does. */
  advice: string
}

export const POINTER = { heading: 'Worth knowing', signal: 'pull-request', severity: 'notice', rank: 2 } as const

export function defineRules<Name extends string>(rules: Record<Name, Rule>): Record<Name, Rule> {
  return rules
}
