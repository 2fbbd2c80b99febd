import type { RadarMemory, RunSummary } from '../../../model/radar-memory.js'
import type { Results } from '../../../model/report.js'
import type { DeliveryEvidence } from '../../../model/sections/radar-delivery.js'
import type { IssueEvidence } from '../../../model/sections/radar-issues.js'
import type { Candidate, RadarContext } from '../context.js'

export declare function trunkHealth(context: RadarContext): Promise<Results & { candidates: Candidate[] }>

export declare function reviewDelivery(
  context: RadarContext,
  input: {
    targets: (Candidate & { id: string })[]
    runShare: number | undefined
    runs: RunSummary[]
    issues: IssueEvidence
  },
): Promise<Results & { evidence: DeliveryEvidence; churn: RadarMemory['churn']; churnFired: string[] }>
