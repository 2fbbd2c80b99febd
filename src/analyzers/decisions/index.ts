import type { KnowledgeDocument } from '../../model/knowledge.js'
import type { Analysis } from '../../model/report.js'
import type { DecisionsSection } from '../../model/sections/decisions.js'
import type { Sources } from '../../model/sources.js'

export interface DecisionsAnalysis extends Analysis<DecisionsSection> {
  /** The records in force. */
  documents: KnowledgeDocument[]
}

export declare function analyzeDecisions(sources: Sources): Promise<DecisionsAnalysis>
