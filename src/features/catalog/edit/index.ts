import type { Plan } from '../../../core/edit.js'
import type { CatalogRequest } from '../commands.js'
import type { Sources } from '../config.js'
import { archiveContext, planArchive, planConsolidate, planReplace } from './archive.js'
import { planFix } from './fix.js'

export async function planCatalog(
  sources: Sources,
  request: CatalogRequest,
  readProtected: () => Promise<(path: string) => boolean>,
): Promise<Plan> {
  const isDecision = await readProtected()
  if (request.action === 'fix') return planFix(sources, request.scope, isDecision)
  const context = archiveContext(sources, isDecision)
  switch (request.action) {
    case 'consolidate':
      return planConsolidate(context, request.paths, request.into)
    case 'replace':
      return planReplace(context, request.path, request.successor)
    case 'archive':
      return planArchive(context, request.path)
  }
}
