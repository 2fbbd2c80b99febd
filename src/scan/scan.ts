import { partlyRead } from '../markdown/excess.js'
import { UsageError } from '../model/errors.js'
import { DEFAULT_CATALOG } from '../model/knowledge.js'
import { ANALYZERS, type AnalyzerName, type Report } from '../model/report.js'
import type { Sources } from '../model/sources.js'
import { assembleReport } from './assemble.js'

export interface ScanOptions {
  only?: readonly AnalyzerName[]
  /** Narrows the catalog to a path, category, tag or keyword. */
  catalogScope?: string
}

/** Reads a list such as `decisions, catalog`. An empty one means all. */
export function parseAnalyzers(list: string): AnalyzerName[] {
  const names = list.toLowerCase().match(/[^\s,]+/g) ?? ANALYZERS
  return names.map((name) => {
    const analyzer = ANALYZERS.find((known) => known === name)
    if (!analyzer) throw new UsageError(`"${name}" is not an analyzer. Choose from ${ANALYZERS.join(', ')}.`)
    return analyzer
  })
}

/** Starts the long reads of history, so that git works while documents are parsed. They are remembered. */
async function startHistory({ history, workspace, config }: Sources, only: readonly AnalyzerName[]): Promise<void> {
  if (only.includes('catalog') && workspace.hasFolder(DEFAULT_CATALOG)) void history.mainline()
  const trunk = only.includes('radar') ? await history.trunk(config.radar.trunk) : undefined
  if (trunk?.available) void history.commits(trunk.value.sha)
}

export async function scan(sources: Sources, { only = ANALYZERS, catalogScope }: ScanOptions = {}): Promise<Report> {
  await startHistory(sources, only)
  // Each analyzer is loaded only when it runs.
  const when = async <T>(name: AnalyzerName, analyze: () => Promise<T>): Promise<T | undefined> => {
    if (!only.includes(name)) return undefined
    sources.progress(`Reading ${name}`)
    return analyze()
  }
  const decisions = await when('decisions', async () =>
    (await import('../analyzers/decisions/index.js')).analyzeDecisions(sources),
  )
  const catalog = await when('catalog', async () =>
    (await import('../analyzers/catalog/index.js')).analyzeCatalog(sources, catalogScope),
  )
  const changes = await when('changes', async () =>
    (await import('../analyzers/changes/index.js')).analyzeChanges(sources),
  )
  const radar = await when('radar', async () => (await import('../analyzers/radar/index.js')).analyzeRadar(sources))

  const drift = decisions && (await (await import('./drift.js')).decisionDrift(sources, decisions.documents))
  const documents = { decision: decisions?.documents, lesson: catalog?.documents }
  const recurred =
    radar &&
    (decisions ?? catalog) &&
    (await (await import('./recurred.js')).recurredLessons(sources, radar.section.targets, documents))

  const skipped = Object.values(documents).flatMap((ofKind = []) => ofKind.flatMap(partlyRead))
  const limits = { findings: [], signals: [], skipped }

  const results = [decisions, drift, catalog, changes, radar, recurred, limits].filter((result) => result !== undefined)
  return {
    ...assembleReport(sources, results),
    ...(decisions && { decisions: decisions.section }),
    ...(catalog && { catalog: catalog.section }),
    ...(changes && { changes: changes.section }),
    ...(radar && { radar: radar.section }),
  }
}
