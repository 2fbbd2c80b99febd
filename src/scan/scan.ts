import type { ScanScope } from '../core/feature.js'
import { partlyRead } from '../core/partly-read.js'
import type { Analysis, Results } from '../core/report.js'
import { FEATURE_NAMES, FEATURES, type FeatureName, type Report, type Sources } from '../features/index.js'
import { UsageError } from '../lib/errors.js'
import { assembleReport } from './assemble.js'
import { withOwners } from './owners.js'
import { withPiles } from './piles.js'
import { unreadPlaces } from './unread.js'

type Analyses = Map<FeatureName, Analysis<unknown>>

export interface ScanOptions extends ScanScope {
  only?: readonly FeatureName[]
}

/** Reads a list such as `decisions, catalog`. An empty one means all. */
export function parseFeatureNames(list: string): FeatureName[] {
  const names = list.toLowerCase().match(/[^\s,]+/g) ?? FEATURE_NAMES
  return names.map((name) => {
    const feature = FEATURE_NAMES.find((known) => known === name)
    if (!feature) throw new UsageError(`"${name}" is not a feature. Choose from ${FEATURE_NAMES.join(', ')}.`)
    return feature
  })
}

/** The rule that needs two features: the radar's targets against the documents of the others. */
async function recurrences(
  sources: Sources,
  { radar }: Partial<Report>,
  analyses: Analyses,
): Promise<Partial<Results>> {
  const documents = { decision: analyses.get('decisions')?.documents, lesson: analyses.get('catalog')?.documents }
  if (!radar || !(documents.decision ?? documents.lesson)) return {}
  return (await import('./recurred.js')).recurredLessons(sources, radar.targets, documents)
}

export async function scan(sources: Sources, { only = FEATURE_NAMES, scope }: ScanOptions = {}): Promise<Report> {
  const features = FEATURES.filter(({ name }) => only.includes(name))
  for (const { prefetch } of features) await prefetch?.(sources)
  // Git walks the folders meanwhile. `unreadPlaces` meets any failure.
  sources.workspace.untracked().catch(() => undefined)
  const analyses: Analyses = new Map()
  for (const feature of features) {
    sources.progress(`Reading ${feature.name}`)
    analyses.set(feature.name, await (await feature.scan())(sources, { scope }))
  }
  const sections: Partial<Report> = Object.fromEntries([...analyses].map(([name, { section }]) => [name, section]))
  const results = [...analyses.values()]
  const skipped = [
    ...results.flatMap(({ documents = [] }) => documents.flatMap(partlyRead)),
    ...(await unreadPlaces(sources, features)),
  ]
  const joined = [...results, await recurrences(sources, sections, analyses), { skipped }]
  const report = assembleReport(sources, joined)
  return withOwners({ ...report, findings: withPiles(report.findings), ...sections }, sources.workspace)
}
