import type { TrackedUmbrella } from '../../../model/radar-memory.js'
import type { Results } from '../../../model/report.js'
import type { IssueEvidence } from '../../../model/sections/radar-issues.js'
import type { Candidate, RadarContext } from '../context.js'
import type { ProjectDocs } from '../project-docs.js'

export interface IssueResults extends Results {
  candidates: Candidate[]
  umbrellas: TrackedUmbrella[]
  evidence: IssueEvidence
}

export function issueSignals(context: RadarContext, docs: ProjectDocs, found: Candidate[]): Promise<IssueResults> {
  const lists = { hints: [], falseCloses: [], comebacks: [], fastFollows: [], logs: [], umbrellas: [] }
  return Promise.resolve({
    findings: [],
    signals: [],
    skipped: [],
    candidates: found,
    umbrellas: context.previous.umbrellas,
    evidence: { corpus: docs.corpus, ...lists },
  })
}
