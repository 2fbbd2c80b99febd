import type { ProposedChange } from '../../core/proposed-change.js'
import type { Results } from '../../core/report.js'
import type { FileTree } from '../../core/workspace.js'
import { manifestAt } from './commands/manifest-files.js'
import type { Sources } from './config.js'

/** Most changes move nothing and touch no manifest. For those no guide is read, and no more code is loaded. */
export async function checkGuides(
  sources: Sources,
  change: ProposedChange,
  after: FileTree,
): Promise<Partial<Results>> {
  const mayBreak = change.changes.some(
    ({ kind, path }) => kind !== 'added' && (kind !== 'modified' || manifestAt(path)),
  )
  return mayBreak ? (await import('./broken-by-change.js')).brokenGuides(sources, change, after) : {}
}
