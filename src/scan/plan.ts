import type { KnowledgeDocument } from '../core/document.js'
import type { Plan } from '../core/edit.js'
import type { Mended, MendScope } from '../core/feature.js'
import { FEATURES, type EditRequest, type Sources } from '../features/index.js'
import { UsageError } from '../lib/errors.js'

async function documentsOf(sources: Sources, features: typeof FEATURES): Promise<KnowledgeDocument[]> {
  const lists = await Promise.all(features.map(async ({ documents }) => (await documents?.())?.(sources) ?? []))
  return lists.flat()
}

function ownMendings(sources: Sources, scope: MendScope): Promise<Mended[]> {
  return Promise.all(FEATURES.flatMap(({ mend }) => mend?.().then((mendOwn) => mendOwn(sources, scope)) ?? []))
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
    const { planMend } = await import('../citations/plan-mend.js')
    const own = await ownMendings(sources, { covers: (path) => request.paths.includes(path) })
    return planMend(sources, request.paths, await documentsOf(sources, FEATURES), own)
  }
  const owner = FEATURES.find(({ commands }) => commands?.some(({ name }) => name === request.command))
  if (!owner?.edits) throw new UsageError(`There is no command ${request.command}.`)
  return (await owner.edits())(sources, request, () => protectedPaths(sources))
}
