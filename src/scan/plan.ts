import type { Plan } from '../model/edit.js'
import type { EditRequest } from '../model/edit-request.js'
import { UsageError } from '../model/errors.js'
import type { Sources } from '../model/sources.js'

/** Turns a request into edits, or throws a Refusal. It changes nothing. */
export async function planEdits(sources: Sources, request: EditRequest): Promise<Plan> {
  switch (request.command) {
    case 'retire':
      throw new UsageError('retire is not available.')

    case 'catalog':
      return (await import('../analyzers/catalog/edit/index.js')).planCatalog(sources, request, () => false)

    case 'mend':
      return (await import('./mend.js')).planMend(sources, request.paths, () => false)

    case 'archive':
      return (await import('../analyzers/changes/archive/plan.js')).planArchive(sources, request, () => false)
  }
}
