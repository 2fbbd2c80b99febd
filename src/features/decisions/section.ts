export type DecisionStatus = 'proposed' | 'accepted' | 'rejected' | 'deprecated' | 'superseded' | 'unknown'

export interface TriggerSummary {
  kind: 'date' | 'issue' | 'metric' | 'event' | 'dependency' | 'file' | 'prose'
  /** `waiting`: we can test it, and it has not fired. `manual`: a person must check. */
  state: 'fired' | 'waiting' | 'manual' | 'unfilled'
  line: number
  due?: string
  text: string
  /** What was found when it was tested, or why it could not be. */
  note?: string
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
  /** The same records by id, which tells apart those that share a file. */
  successorIds: string[]
  triggers: TriggerSummary[]
  /** It has a revisit heading with prose under it, and no trigger row. */
  isLegacyFormat?: true
  template?: 'light' | 'full'
  /** Why its front matter had to be recovered. */
  recovered?: string
}

export interface DeferredItem extends Omit<TriggerSummary, 'state'> {
  path: string
  state: TriggerSummary['state'] | 'closed'
}

export interface UpstreamIssue {
  /** The script that watches it. */
  path: string
  issue: string
  state: 'open' | 'closed' | 'unknown'
  /** Closed since our previous run. Absent when there is none to compare with. */
  isNew?: boolean
}

export interface DeltaSpec {
  path: string
  class: 'HAS-DELTA' | 'MISSING-DELTA' | 'NO-DELTA-WHEN-REQUIRED'
}

export interface DecisionsSection {
  records: DecisionSummary[]
  /** `machineFindings` counts the open rows that a tool tracks. They never fire. */
  deferred: { items: DeferredItem[]; machineFindings: number }
  upstream: UpstreamIssue[]
  deltaSpecs: DeltaSpec[]
}
