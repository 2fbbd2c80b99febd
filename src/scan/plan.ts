import type { KnowledgeDocument } from '../core/document.js'
import type { Plan } from '../core/edit.js'
import { FEATURES, type EditRequest, type Sources } from '../features/index.js'
import { UsageError } from '../lib/errors.js'

async function documentsOf(sources: Sources, features: typeof FEATURES): Promise<KnowledgeDocument[]> {
  const lists = await Promise.all(features.map(async ({ documents }) => (await documents?.())?.(sources) ?? []))
  return lists.flat()
}

async function protectedPaths(sources: Sources): Promise<(path: string) => boolean> {
  const documents = await documentsOf(
    sources,
    FEATURES.filter(({ protectsDocuments }) => protectsDocuments),
  )
  const paths = new Set(documents.map(({ path }) => path))
  return (path) => paths.has(path)
}

/** Turns a request into edits, or throws a Refusal. It changes nothing. */
export async function planEdits(sources: Sources, request: EditRequest): Promise<Plan> {
  if (request.command === 'mend') {
    const { planMend } = await import('./mend.js')
    return planMend(sources, request, await documentsOf(sources, FEATURES))
  }
  const owner = FEATURES.find(({ commands }) => commands?.some(({ name }) => name === request.command))
  if (!owner?.edits) throw new UsageError(`There is no command ${request.command}.`)
  return (await owner.edits())(sources, request, () => protectedPaths(sources))
}
