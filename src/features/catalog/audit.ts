import { setTimeout } from 'node:timers/promises'
import { surveyDrift, type DriftSurvey } from '../../citations/drift.js'
import { append } from '../../lib/collections.js'
import { dayOf, daysBetween } from '../../lib/dates.js'
import { valueOf, type Reading } from '../../lib/reading.js'
import { lastChanges } from './ages.js'
import type { Sources } from './config.js'
import { readEntries, type Catalog, type Entry } from './entries.js'
import { inboundReferences } from './inbound.js'
import { judge, type Verdict } from './outcomes.js'
import { findOverlaps, type Overlap, type Pair } from './overlap.js'
import { applyScope } from './scope.js'
import type { CatalogSection, OverlapSummary } from './section.js'
import { confirmedOverlaps, readSemantics, type Semantics } from './semantic.js'
import { substantiveCitations } from './substantive.js'
import { tagPasses } from './tag-passes.js'
import { tierOf, triage } from './triage.js'
import { connectedGroups } from './vectors.js'

export interface Audit {
  catalog: Catalog
  /** Of the entries in scope, in the order for review. */
  verdicts: Verdict[]
  survey: DriftSurvey
  ages: Reading<unknown>
  overlaps: Overlap[]
  /** Absent when no endpoint is set. */
  semantics?: Reading<Semantics>
  section: CatalogSection
}

/** Under this cosine a pair is worth a look, but joins no cluster. */
const CLUSTER_COSINE = 0.82
const HISTORY_WAIT_MS = 50

export function isClose({ cosine = 1 }: Overlap): boolean {
  return cosine >= CLUSTER_COSINE
}

/** Entries in scope are compared with the whole catalog. */
async function compareEntries(
  { config, tools }: Sources,
  all: readonly Entry[],
  scoped: readonly Entry[],
): Promise<Pick<Audit, 'overlaps' | 'semantics'> & { summary: OverlapSummary }> {
  const { bm25Percentile, cosineReview, cosineHighConfidence } = config.catalog.overlap
  const inScope = new Set(scoped)
  const touchesScope = (entries: Pair | Entry[]): boolean => entries.some((entry) => inScope.has(entry))
  const passes = tagPasses(all, bm25Percentile)
  const byWords = findOverlaps(all)
  const semantics = tools.embed && scoped.length > 0 ? await readSemantics(tools.embed, all, scoped) : undefined
  const overlaps = (
    semantics?.available ? confirmedOverlaps(semantics.value, byWords, passes.bm25Pairs, cosineReview) : byWords
  ).filter(({ pair }) => touchesScope(pair))
  const highConfidencePairs = overlaps.filter(({ cosine = 0 }) => cosine >= cosineHighConfidence).length
  const summary: OverlapSummary = {
    tagGroups: passes.groups.filter(touchesScope).length,
    bm25Percentile,
    bm25Pairs: passes.bm25Pairs.filter(touchesScope).length,
    suggestedPairs: overlaps.length,
    clusters: connectedGroups(overlaps.filter(isClose).map(({ pair }) => pair)).map((group) =>
      group.map(({ path }) => path).sort(),
    ),
    cosine: semantics?.available
      ? {
          review: cosineReview,
          highConfidence: cosineHighConfidence,
          reviewPairs: overlaps.length - highConfidencePairs,
          highConfidencePairs,
        }
      : null,
  }
  return { overlaps, semantics, summary }
}

/** Gathers the evidence on each entry in scope, and gives each its outcome. */
export async function auditCatalog(sources: Sources, hint?: string): Promise<Audit> {
  const { workspace, history, config, now } = sources
  const catalog = readEntries(workspace, config)
  const { entries, scope } = applyScope(catalog.entries, hint)
  const gitWork = Promise.all([inboundReferences(sources, catalog.entries), lastChanges(sources, catalog.entries)])
  // If the history comes at once, git can read the entries' edits while we parse and compare them.
  if (entries.length > 0) await Promise.race([gitWork, history.mainline(), setTimeout(HISTORY_WAIT_MS)])
  const [[inbound, ages], survey, { overlaps, semantics, summary }] = await Promise.all([
    gitWork,
    surveyDrift(sources, entries, catalog.entries),
    compareEntries(sources, catalog.entries, entries),
  ])

  const drifted = new Map(survey.documents.map((drift) => [drift.document.path, drift]))
  const partners = new Map<Entry, Entry[]>()
  for (const { pair } of overlaps.filter(isClose)) {
    append(partners, pair[0], pair[1])
    append(partners, pair[1], pair[0])
  }
  const { ordered, clusters } = triage(
    entries.map((entry) => {
      const drift = drifted.get(entry.path) ?? { document: entry, drifts: [], deadLinks: [], isAllGone: false }
      const referrers = inbound.get(entry.path) ?? []
      const lastChange = valueOf(ages)?.get(entry.path)
      const results = semantics && valueOf(semantics)?.results.get(entry)
      const entryFacts = {
        entry,
        drift,
        inboundRefs: referrers.length,
        reliedOnBy: drift.isAllGone ? substantiveCitations(referrers) : [],
        lastChange,
        ageDays: lastChange ? daysBetween(lastChange.day, dayOf(now)) : null,
        foundInstead: results?.includes(entry) ? undefined : results,
        partners: partners.get(entry) ?? [],
      }
      return judge(entryFacts, config.catalog.staleness)
    }),
  )

  const section: CatalogSection = {
    entries: ordered.map(({ entry: { path }, score, ageDays, inboundRefs, outcome, rationale }) => ({
      path,
      score,
      ageDays,
      inboundRefs,
      outcome,
      rationale,
    })),
    roots: catalog.roots,
    discovered: catalog.entries.length,
    scope,
    tier: tierOf(entries.length),
    triage: clusters,
    staleness: {
      threshold: config.catalog.staleness.threshold,
      overThreshold: ages.available ? ordered.filter(({ isOld }) => isOld).length : null,
      markedStale: entries.filter(({ status }) => status === 'stale').length,
    },
    overlap: summary,
    identifiersChecked: false,
  }
  return { catalog, verdicts: ordered, survey, ages, overlaps, semantics, section }
}
