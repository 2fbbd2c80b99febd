import { code, list, section, type Contents, type Phrase } from '../../lib/markdown/nodes.js'
import { isInside } from '../../lib/paths.js'
import { plural } from '../../lib/words.js'
import type { CatalogEntrySummary, CatalogSection } from './section.js'

// The sections of a catalog run, which an audit shows and `catalog --fix` stores. Other tools read their headings.

export type RunLine = Pick<CatalogEntrySummary, 'path' | 'outcome' | 'rationale'>

export interface CatalogRun {
  mode: 'audit' | 'autofix'
  applied: readonly RunLine[]
  recommended: readonly RunLine[]
  /** How many recommendations were left out. */
  more?: number
  /** Further lines of the coverage section. */
  notes: readonly string[]
}

export const EMPTY_SCOPE = 'No matching entries; scope hint produced empty set.'

const CLUSTERS_SHOWN = 5
const OUTCOME_NAMES: Record<RunLine['outcome'], string> = {
  keep: 'Keep',
  update: 'Update',
  consolidate: 'Consolidate',
  replace: 'Replace',
  archive: 'Delete-and-archive',
  review: 'Review',
}

export function outcomeLines({ roots }: CatalogSection, lines: readonly RunLine[]): Phrase[] {
  const [root = ''] = roots
  const short = (path: string): string =>
    roots.length === 1 && root !== '' && isInside(path, root) ? path.slice(root.length + 1) : path
  return lines.map(({ path, outcome, rationale }) => [code(short(path)), ` — ${OUTCOME_NAMES[outcome]} — ${rationale}`])
}

export function triageLines({ triage }: CatalogSection, most = CLUSTERS_SHOWN): string[] {
  return triage.slice(0, most).map(({ category, tag, entries, missingPaths }, index) => {
    const name = `\`${[category || 'no category', tag ?? 'no tag'].join(' / ')}\``
    const size = `${plural(entries, 'entry', 'entries')} with ${plural(missingPaths, 'missing path')}`
    return `${index === 0 ? 'Start with' : 'Then'} ${name}: ${size}`
  })
}

function overlapLines({ overlap }: CatalogSection): string[] {
  const { tagGroups, bm25Percentile, bm25Pairs, suggestedPairs, clusters, cosine } = overlap
  return [
    `Groups by category and tags: ${tagGroups}`,
    `Cluster pairs (BM25 > p${bm25Percentile}): ${bm25Pairs}`,
    ...(cosine
      ? [
          `High-confidence pairs (cosine ≥ ${cosine.highConfidence.toFixed(2)}): ${cosine.highConfidencePairs}`,
          `Review-suggestions (${cosine.review.toFixed(2)}–${cosine.highConfidence.toFixed(2)}): ${cosine.reviewPairs}`,
        ]
      : ['High-confidence pairs', 'Review-suggestions'].map((name) => `${name}: unavailable without embeddings`)),
    `Pairs that may be the same fix: ${suggestedPairs}, in ${plural(clusters.length, 'cluster')}`,
  ]
}

export function runSections(
  catalog: CatalogSection,
  { mode, applied, recommended, more = 0, notes }: CatalogRun,
): Contents {
  const { discovered, entries, scope, tier, staleness, overlap, identifiersChecked } = catalog
  const orNone = (lines: readonly Phrase[]): Contents => list(lines.length > 0 ? lines : ['None'])
  const hint = scope
    ? [code(scope.hint), ` (${plural(entries.length, 'entry', 'entries')} by ${scope.matchedBy ?? 'nothing'})`]
    : 'none — full catalog'
  const parts: Record<string, Phrase[]> = {
    Scope: [
      `Candidates discovered: ${discovered}`,
      ['Scope hint applied: ', hint],
      `Routing tier: ${tier}`,
      ...triageLines(catalog),
    ],
    Staleness: [
      `Stale (score > threshold): ${staleness.overThreshold ?? 'not checked, for want of history'}`,
      `Pre-existing \`status: stale\`: ${staleness.markedStale}`,
    ],
    Overlap: overlapLines(catalog),
    Applied: outcomeLines(catalog, applied),
    Recommended: [...outcomeLines(catalog, recommended), more > 0 && `… and ${more} more`].filter(Boolean),
    // Only a person's own command archives, and it prints its moves.
    'Archive moves': [],
    Coverage: [
      `Embeddings available: ${overlap.cosine ? 'yes' : 'no — degraded scoring, by age and citations alone'}`,
      `Quoted code: ${identifiersChecked ? 'identifiers only' : 'not assessed'}`,
      `Run mode: ${mode}`,
      ...notes,
    ],
  }
  return Object.entries(parts).map(([title, lines]) => section(3, title, orNone(lines)))
}
