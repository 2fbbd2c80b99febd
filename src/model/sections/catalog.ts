export interface CatalogEntrySummary {
  path: string
  /** Null when the citation gate kept it from being scored, or its age is unknown. */
  score: number | null
  inboundRefs: number
  outcome: string
}

export interface CatalogSection {
  entries: CatalogEntrySummary[]
}
