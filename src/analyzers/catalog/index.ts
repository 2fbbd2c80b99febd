import type { KnowledgeDocument } from '../../model/knowledge.js'
import type { Analysis } from '../../model/report.js'
import type { CatalogSection } from '../../model/sections/catalog.js'
import type { Sources } from '../../model/sources.js'

export interface CatalogAnalysis extends Analysis<CatalogSection> {
  /** The live entries. */
  documents: KnowledgeDocument[]
}

export declare function analyzeCatalog(sources: Sources, scope?: string): Promise<CatalogAnalysis>
