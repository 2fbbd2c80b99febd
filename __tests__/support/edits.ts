import type { Edit } from '../../src/core/edit.js'
import { applyChanges } from '../../src/edits/apply.js'
import { resolveEdits } from '../../src/edits/resolve.js'
import { treeWriter } from '../../src/repo/tree-writer.js'
import { parseEditCommand } from '../../src/scan/commands.js'
import { planEdits } from '../../src/scan/plan.js'
import type { TestRepo } from './repo.js'

/** Applies edits to the repository's working tree, as the CLI does. */
export async function applyTo(repo: TestRepo, edits: Edit[]) {
  const { workspace } = await repo.sources({ withUntracked: true })
  applyChanges(treeWriter(repo.root), resolveEdits(workspace, edits))
}

/** Plans and applies a command, given as it is typed. */
export async function edit(repo: TestRepo, words: string[], now?: string) {
  const plan = await planEdits(await repo.sources({ now, withUntracked: true }), parseEditCommand(words))
  await applyTo(repo, plan.edits)
  return plan
}
