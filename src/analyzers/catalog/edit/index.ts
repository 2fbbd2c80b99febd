import type { Plan } from '../../../model/edit.js'
import type { CatalogRequest } from '../../../model/edit-request.js'
import type { Sources } from '../../../model/sources.js'
import { openShelf, planArchive, planConsolidate, planReplace } from './archive.js'
import { planFix } from './fix.js'

/** No plan edits a path that `isDecision` names. */
export async function planCatalog(
  sources: Sources,
  request: CatalogRequest,
  isDecision: (path: string) => boolean,
): Promise<Plan> {
  if (request.action === 'fix') return planFix(sources, request.scope, isDecision)
  const shelf = openShelf(sources, isDecision)
  switch (request.action) {
    case 'consolidate':
      return planConsolidate(shelf, request.paths, request.into)
    case 'replace':
      return planReplace(shelf, request.path, request.successor)
    case 'archive':
      return planArchive(shelf, request.path)
  }
}
