import type { FileChange } from '../core/edit.js'
import type { Workspace } from '../core/workspace.js'
import { Refusal } from '../lib/errors.js'
import { hasConflictMarkers } from '../lib/markdown/conflicts.js'
import { foldersOf } from '../lib/paths.js'
import { valueOf } from '../lib/reading.js'
import { decodeText } from '../lib/text.js'

function refuseConflicts(workspace: Workspace, changes: readonly FileChange[]): void {
  const unmerged = new Set(workspace.unmerged)
  const path = changes.find(
    ({ before }) =>
      before && (unmerged.has(before.path) || hasConflictMarkers(before.path, valueOf(decodeText(before.bytes)) ?? '')),
  )?.before?.path
  if (path !== undefined) throw new Refusal(`${path} has a merge conflict. Resolve it, then try again.`)
}

function newPaths(changes: readonly FileChange[]): string[] {
  return changes.flatMap(({ before, after }) => (after && after.path !== before?.path ? after.path : []))
}

/** macOS and Windows hold only one of two such names, so the commit could not be checked out there. */
function refuseCaseCollisions(workspace: Workspace, changes: readonly FileChange[]): void {
  const added = newPaths(changes)
  if (added.length === 0) return
  const folded = (path: string): string => path.normalize().toLowerCase()
  const present = new Set([...workspace.files, ...foldersOf(workspace.files)])
  const spellings = new Map([...present].map((path) => [folded(path), path]))
  for (const path of [...foldersOf(added), ...added].filter((one) => !present.has(one))) {
    const other = spellings.get(folded(path))
    if (other !== undefined) {
      throw new Refusal(
        `${path} would differ from ${other} only in letter case, which macOS and Windows cannot hold. Rename ${other}, then try again.`,
      )
    }
    spellings.set(folded(path), path)
  }
}

async function refuseUnwritable(workspace: Workspace, changes: readonly FileChange[]): Promise<void> {
  const touched = changes.flatMap(({ before, after }) => [before?.path ?? [], after?.path ?? []].flat())
  const [outside] = await workspace.outsideCheckout(touched)
  if (outside !== undefined) {
    throw new Refusal(
      `${outside} lies outside the sparse checkout, so git would not see the edit. Take it in with \`git sparse-checkout add\`, then try again.`,
    )
  }
  const locked = changes.find(
    ({ before, after }) => before && !after?.bytes.equals(before.bytes) && workspace.isReadOnly(before.path),
  )?.before
  if (locked) throw new Refusal(`${locked.path} is read-only. Make it writable, then try again.`)
}

export interface Guarded {
  changes: FileChange[]
  warnings: string[]
}

/** Refuses what would hide a file from git or show it an ignored one. Gives the changes that a commit would hold. */
async function checkIgnored(workspace: Workspace, changes: readonly FileChange[]): Promise<Guarded> {
  const leaving = new Set(
    changes.flatMap(({ before, after }) => (before && before.path !== after?.path ? before.path : [])),
  )
  const rules = await workspace.ignored([...changes.flatMap(({ before }) => before?.path ?? []), ...newPaths(changes)])
  const result: Guarded = { changes: [], warnings: [] }
  for (const change of changes) {
    const [from, to] = [change.before?.path, change.after?.path]
    const old = rules.get(from ?? '')
    const wasIgnored = old !== undefined && !workspace.hasFile(from ?? '')
    if (!wasIgnored) result.changes.push(change)
    if (to === undefined || to === from) continue
    // A folder's own `.gitignore` moves with it.
    const rule = rules.get(to) ?? (old && leaving.has(old.file) ? old : undefined)
    if (wasIgnored && !rule) {
      throw new Refusal(
        `${from ?? ''} is ignored by git, and as ${to} it would not be. Move it away, or ignore it there too, then try again.`,
      )
    }
    if (wasIgnored || !rule) continue
    const cause = `${to} is ignored by \`${rule.pattern}\` in ${rule.file}:${rule.line}`
    // Where nothing leaves its place, nothing can be lost.
    if (leaving.size === 0) result.warnings.push(`${cause}, so git will not see it.`)
    else throw new Refusal(`${cause}, so the next commit would lose it. Change that rule, then try again.`)
  }
  return result
}

/** What every edit must pass, in the light of git and the disk. Gives the changes to make, or throws a Refusal. */
export async function guardChanges(
  workspace: Workspace,
  changes: readonly FileChange[],
  target: 'working-tree' | 'commit',
): Promise<Guarded> {
  refuseConflicts(workspace, changes)
  refuseCaseCollisions(workspace, changes)
  if (target === 'working-tree') await refuseUnwritable(workspace, changes)
  const seen = await checkIgnored(workspace, changes)
  const [unfetched] = workspace.unfetched
  if (unfetched !== undefined && changes.some(({ before, after }) => before && before.path !== after?.path))
    seen.warnings.push(`This partial clone lacks some files, such as ${unfetched}. Links in those were not checked.`)
  return target === 'commit' ? seen : { ...seen, changes: [...changes] }
}
