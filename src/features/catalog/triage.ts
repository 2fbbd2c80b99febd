import { groupBy } from '../../lib/collections.js'
import { compareText } from '../../lib/words.js'
import type { Verdict } from './outcomes.js'
import type { CatalogSection, TriageCluster } from './section.js'

export function tierOf(entries: number): CatalogSection['tier'] {
  return entries <= 2 ? 'focused' : entries <= 8 ? 'batch' : 'broad'
}

const impactOf = ({ entries, missingPaths }: TriageCluster): number => entries * missingPaths
const nameOf = ({ category, tag }: TriageCluster): string => `${category}\0${tag ?? ''}`

/** Groups entries by category and by the tag of theirs that most entries carry, the highest impact first. */
function clustersOf(verdicts: readonly Verdict[]): { cluster: TriageCluster; members: Verdict[] }[] {
  const carriers = groupBy(
    verdicts.flatMap(({ entry }) => entry.tags),
    (tag) => tag,
  )
  const byUse = (a: string, b: string): number =>
    (carriers.get(b)?.length ?? 0) - (carriers.get(a)?.length ?? 0) || compareText(a, b)
  const tagOf = (verdict?: Verdict): string | null => verdict?.entry.tags.toSorted(byUse)[0] ?? null
  return [...groupBy(verdicts, (verdict) => JSON.stringify([verdict.entry.category, tagOf(verdict)])).values()]
    .map((members) => ({
      members,
      cluster: {
        category: members[0]?.entry.category ?? '',
        tag: tagOf(members[0]),
        entries: members.length,
        missingPaths: members.reduce((sum, { drift }) => sum + drift.drifts.length + drift.deadLinks.length, 0),
      },
    }))
    .sort((a, b) => impactOf(b.cluster) - impactOf(a.cluster) || compareText(nameOf(a.cluster), nameOf(b.cluster)))
}

/** The order for review: in a broad scope the clusters with missing paths by impact, then the rest; each by score. */
export function triage(verdicts: readonly Verdict[]): { ordered: Verdict[]; clusters: TriageCluster[] } {
  const byScore = verdicts.toSorted((a, b) => (b.score ?? -1) - (a.score ?? -1))
  if (tierOf(verdicts.length) !== 'broad') return { ordered: byScore, clusters: [] }
  const pressing = clustersOf(byScore).filter(({ cluster }) => cluster.missingPaths > 0)
  return {
    ordered: [...new Set([...pressing.flatMap(({ members }) => members), ...byScore])],
    clusters: pressing.map(({ cluster }) => cluster),
  }
}
