export interface Rule {
  severity: 'error' | 'warning' | 'notice'
  /** The heading under which its findings are listed. Rules may share one. */
  heading: string
  /** The signal that its findings come from, unless a finding names another. */
  signal: string
  /** One sentence on what it finds. */
  summary: string
  /** Among findings of equal severity, those of a higher rank come later. 0 by default. */
  rank?: number
  /** A notice that belongs in the live issue all the same. */
  queued?: boolean
  /** Background, which must not push the rest of a comment off the screen: past this many, its findings are folded. */
  mostUnfolded?: number
}

export const POINTER = { heading: 'Worth knowing', signal: 'pull-request', severity: 'notice', rank: 2 } as const

export function defineRules<Name extends string>(rules: Record<Name, Rule>): Record<Name, Rule> {
  return rules
}
