import type { Plan } from '../model/edit.js'
import type { EditRequest } from '../model/edit-request.js'
import type { Sources } from '../model/sources.js'

/** Tells the files that hold decisions, which only `retire` and `mend` may edit. */
async function decisionPaths(sources: Sources): Promise<(path: string) => boolean> {
  const { workspace, config } = sources
  const { forgeBranchOf, readDecisions } = await import('../analyzers/decisions/read.js')
  const { guardianPaths } = await import('../analyzers/decisions/guardian/read.js')
  const { records } = readDecisions(workspace, config, await forgeBranchOf(sources))
  const paths = new Set([...records.map(({ path }) => path), ...guardianPaths(workspace, config)])
  return (path) => paths.has(path)
}

/** Turns a request into edits, or throws a Refusal. It changes nothing. */
export async function planEdits(sources: Sources, request: EditRequest): Promise<Plan> {
  switch (request.command) {
    case 'retire':
      return (await import('../analyzers/decisions/retire/plan.js')).planRetire(sources, request)

    case 'catalog':
      return (await import('../analyzers/catalog/edit/index.js')).planCatalog(
        sources,
        request,
        await decisionPaths(sources),
      )

    case 'mend':
      return (await import('./mend.js')).planMend(sources, request.paths, await decisionPaths(sources))

    case 'archive':
      return (await import('../analyzers/changes/archive/plan.js')).planArchive(
        sources,
        request,
        await decisionPaths(sources),
      )
  }
}
