import { idleDrifts } from '../../citations/demotions.js'
import { driftSignals } from '../../citations/drift-findings.js'
import type { KnowledgeDocument } from '../../core/document.js'
import type { ScanScope } from '../../core/feature.js'
import type { Analysis } from '../../core/report.js'
import { hasRun, ranSignal, unavailableSignal, type Signal } from '../../core/signal.js'
import { auditCatalog, type Audit } from './audit.js'
import type { Sources } from './config.js'
import { DEFAULT_CATALOG } from './folder.js'
import { entryDrift, overlapFinding, staleEntries, unrecalledEntries } from './findings.js'
import { goneIdentifiers } from './identifiers.js'
import type { CatalogSection } from './section.js'
import { MOST_SEARCHES } from './semantic.js'

export interface CatalogAnalysis extends Analysis<CatalogSection> {
  /** The live entries in scope. */
  documents: KnowledgeDocument[]
}

function embeddingSignals({ semantics, verdicts }: Audit): Signal[] {
  if (!semantics) return []
  if (!semantics.available) return [unavailableSignal('catalog-embeddings', semantics)]
  const cut = `Only the first ${MOST_SEARCHES} entries were searched for. Give \`catalog\` a scope to check the rest.`
  return [ranSignal('catalog-embeddings', verdicts.length, verdicts.length > MOST_SEARCHES ? cut : undefined)]
}

function signalsOf(audit: Audit, folders: readonly string[]): Signal[] {
  const { catalog, verdicts, survey, ages } = audit
  const where = catalog.entries.length === 0 ? `No entries in ${[DEFAULT_CATALOG, ...folders].join(', ')}.` : undefined
  return [
    ranSignal('catalog', catalog.entries.length, where),
    ...driftSignals('lesson', survey, verdicts.length),
    ages.available ? ranSignal('catalog-staleness', verdicts.length) : unavailableSignal('catalog-staleness', ages),
    ranSignal('catalog-overlap', verdicts.length),
    ...embeddingSignals(audit),
  ]
}

export async function analyzeCatalog(sources: Sources, { scope }: ScanScope = {}): Promise<CatalogAnalysis> {
  const { paths, identifiers, staleness, overlap } = sources.config.catalog
  const audit = await auditCatalog(sources, scope)
  const { catalog, verdicts, survey, overlaps, section } = audit
  const documents = verdicts.map(({ entry }) => entry)
  const idle = await idleDrifts(sources, survey.documents)
  const clusterOf = new Map(section.overlap.clusters.flatMap((paths) => paths.map((path) => [path, paths[0]])))
  const hints = identifiers ? await goneIdentifiers(sources, documents) : undefined
  return {
    findings: [
      ...verdicts.flatMap((verdict) => entryDrift(verdict, survey, idle)),
      ...overlaps.map((found) =>
        overlapFinding(found, overlap.cosineHighConfidence, clusterOf.get(found.pair[0].path)),
      ),
      ...staleEntries(verdicts, staleness.threshold),
      ...unrecalledEntries(verdicts),
      ...(hints?.findings ?? []),
    ],
    signals: [...signalsOf(audit, paths), ...(hints?.signals ?? [])],
    skipped: catalog.skipped,
    section: { ...section, identifiersChecked: hints?.signals.every(hasRun) ?? false },
    documents,
  }
}
