import type { Edit, FileChange } from '../core/edit.js'
import type { Workspace } from '../core/workspace.js'
import { groupBy } from '../lib/collections.js'
import { contentDigest } from '../lib/digest.js'
import { Refusal } from '../lib/errors.js'
import { foldersOf } from '../lib/paths.js'
import { decodeStored, plainText } from '../lib/text.js'
import { spliceBytes } from './splice-bytes.js'

function checkPath(workspace: Workspace, path: string): void {
  // Windows also splits at a backslash, and ignores dots and spaces at the end of a name.
  const leaves = path.split(/[/\\]/).some((part) => /^(\.*|\.git[. ]*|git~1|[a-z]:)$/i.test(part))
  if (leaves) throw new Refusal(`${path} is not a place in the repository. Name a path inside it.`)
  if (workspace.passesLink(path)) {
    throw new Refusal(
      `${path} is, or lies behind, a symbolic link, and edits never follow one. Make this change by hand.`,
    )
  }
}

function editedBytes(path: string, bytes: Buffer, edits: readonly Edit[]): Buffer {
  const planned = edits
    .filter((edit) => edit.kind === 'change' || edit.kind === 'move')
    .filter(({ basis }) => basis !== undefined)
  if (planned.length === 0) return bytes
  const stored = decodeStored(bytes)
  const digest = stored.available && contentDigest(plainText(stored.value))
  if (!stored.available || planned.some(({ basis }) => basis !== digest)) {
    throw new Refusal(`${path} has changed since this edit was planned. Run the command again.`)
  }
  return spliceBytes(
    path,
    stored.value,
    planned.flatMap(({ splices }) => splices),
  )
}

/** All edits of one file, such as a move and the mending of its links, come to one change. */
function resolveFile(workspace: Workspace, path: string, edits: readonly Edit[]): FileChange {
  const [act, ...others] = edits.filter(({ kind }) => kind !== 'change')
  if (others.length > 0 || (act?.kind === 'create' && edits.length > 1))
    throw new Error(`Two edits of ${path} conflict.`)
  checkPath(workspace, path)
  if (act?.kind === 'create') return { after: { path, bytes: Buffer.from(act.text) } }

  const bytes = workspace.readBytes(path)
  if (!bytes.available)
    throw new Refusal(`${path} cannot be edited: ${bytes.reason}. Restore it, or run the command again.`)
  const before = { path, bytes: bytes.value }
  if (act?.kind === 'delete') return { before }
  return {
    before,
    after: { path: act?.kind === 'move' ? act.to : path, bytes: editedBytes(path, bytes.value, edits) },
  }
}

function checkDestinations(workspace: Workspace, changes: readonly FileChange[]): void {
  const taken = new Set<string>()
  for (const { before, after } of changes) {
    if (!after || after.path === before?.path) continue
    checkPath(workspace, after.path)
    if (workspace.exists(after.path) || taken.has(after.path)) {
      throw new Refusal(`${after.path} already exists, and nothing is overwritten. Move it aside, then try again.`)
    }
    taken.add(after.path)
  }
  const blocked = [...foldersOf(taken)].find((folder) => workspace.hasFile(folder) || taken.has(folder))
  if (blocked !== undefined)
    throw new Refusal(`${blocked} is a file, where a folder is needed. Move it aside, then try again.`)
}

/** Checks edits against the files as they are now and gives their bytes, or throws a Refusal. It writes nothing. */
export function resolveEdits(workspace: Workspace, edits: readonly Edit[]): FileChange[] {
  const changes = [...groupBy(edits, ({ path }) => path)]
    .map(([path, ofFile]) => resolveFile(workspace, path, ofFile))
    .filter(({ before, after }) => !before || before.path !== after?.path || !before.bytes.equals(after.bytes))
  checkDestinations(workspace, changes)
  return changes
}
