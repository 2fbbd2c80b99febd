import { uniq } from 'es-toolkit'
import type { KnowledgeDocument } from '../../core/document.js'
import type { Sources } from './config.js'
import { guardianPaths } from './guardian/read.js'
import { documentsInForce, forgeBranchOf, readDecisions } from './read.js'
import { findCandidates } from './reading/discover.js'

export function decisionPaths({ workspace, config }: Sources): string[] {
  return findCandidates(workspace, config).map(({ path }) => path)
}

/** Every file that holds decisions, in force or not. */
export async function decisionDocuments(sources: Sources): Promise<KnowledgeDocument[]> {
  const { workspace, config } = sources
  const { records } = readDecisions(workspace, config, await forgeBranchOf(sources))
  const texts = workspace.readAll(uniq([...records.map(({ path }) => path), ...guardianPaths(workspace, config)]))
  const inForce = new Map(documentsInForce(records).map((document) => [document.path, document]))
  return [...texts].flatMap(([path, text]) =>
    text.available
      ? (inForce.get(path) ?? { kind: 'decision', path, title: path, text: text.value, isHistory: true })
      : [],
  )
}
