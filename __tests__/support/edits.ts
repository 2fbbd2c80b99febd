import type { Edit } from '../../src/core/edit.js'
import { applyChanges } from '../../src/edits/apply.js'
import { resolveEdits } from '../../src/edits/resolve.js'
import { treeWriter } from '../../src/repo/tree-writer.js'
import type { TestRepo } from './repo.js'

/** Applies edits to the repository's working tree, as the CLI does. */
export async function applyTo(repo: TestRepo, edits: Edit[]) {
  const { workspace } = await repo.sources({ withUntracked: true })
  applyChanges(treeWriter(repo.root), resolveEdits(workspace, edits))
}
