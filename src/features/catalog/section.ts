/** The five outcomes, and `review` where the evidence calls for a person but names none of them. */
export type Outcome = 'keep' | 'update' | 'consolidate' | 'replace' | 'archive' | 'review'

export interface CatalogEntrySummary {
  path: string
  /** Null when the citation gate kept it from being scored, or its age is unknown. */
  score: number | null
  ageDays: number | null
  inboundRefs: number
  outcome: Outcome
  /** The most concrete evidence for the outcome. */
  rationale: string
}

/** Entries of one category that share their most common tag. */
export interface TriageCluster {
  category: string
  tag: string | null
  entries: number
  missingPaths: number
}

export interface OverlapSummary {
  /** Groups of three or more entries of one category, joined by two shared tags. */
  tagGroups: number
  bm25Percentile: number
  /** Pairs whose problem statements rank above that percentile. */
  bm25Pairs: number
  /** Pairs that became findings. */
  suggestedPairs: number
  /** The paths that those pairs connect. */
  clusters: string[][]
  /** Null without embeddings. */
  cosine: { review: number; highConfidence: number; reviewPairs: number; highConfidencePairs: number } | null
}

export interface CatalogSection {
  /** Those in scope, in the order for review. */
  entries: CatalogEntrySummary[]
  /** The folders that hold entries. */
  roots: string[]
  /** Live entries, before the scope narrowed them. */
  discovered: number
  scope: { hint: string; matchedBy: 'path' | 'category' | 'tag' | 'keyword' | null } | null
  tier: 'focused' | 'batch' | 'broad'
  /** In the broad tier: the clusters with missing paths, the highest impact first. */
  triage: TriageCluster[]
  /** `overThreshold` is null when ages are unknown. */
  staleness: { threshold: number; overThreshold: number | null; markedStale: number }
  overlap: OverlapSummary
  identifiersChecked: boolean
}
