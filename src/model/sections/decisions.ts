export type DecisionStatus = 'proposed' | 'accepted' | 'rejected' | 'deprecated' | 'superseded' | 'unknown'

export interface TriggerSummary {
  kind: 'date' | 'issue' | 'metric' | 'event' | 'dependency' | 'file' | 'prose'
  /** `waiting`: we can test it, and it has not fired. `manual`: a person must check. */
  state: 'fired' | 'waiting' | 'manual' | 'unfilled'
  line: number
  due?: string
}

export interface DecisionSummary {
  path: string
  id: string
  /** From the path; null for date-named records. */
  number: number | null
  title: string
  /** What it says of itself. */
  status: DecisionStatus
  /** Accepted or unknown, and not in a retired folder. */
  inForce: boolean
  date: string | null
  /** Paths. Full supersession, stated on either side. */
  supersededBy: string[]
  triggers: TriggerSummary[]
}

export interface DecisionsSection {
  records: DecisionSummary[]
}
