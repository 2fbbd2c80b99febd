import { diffLines } from 'diff'
import { linksAfterMoves } from '../../../citations/after-moves.js'
import type { Move } from '../../../citations/mend-links.js'
import { changeFile, type Edit } from '../../../core/edit.js'
import { overlay } from '../../../core/overlay.js'
import type { FileTree } from '../../../core/workspace.js'
import { Refusal } from '../../../lib/errors.js'
import { available } from '../../../lib/reading.js'
import { applySplices, type Splice } from '../../../lib/splice.js'
import type { Sources } from '../config.js'

/** The new text of files, by their paths before the move. Null deletes one. */
export type Drafts = Map<string, string | null>

/** Undefined when there is no such file. One that cannot be read must not be written over. */
export function textToEdit(tree: FileTree, path: string): string | undefined {
  if (!tree.hasFile(path)) return undefined
  const text = tree.read(path)
  if (!text.available) throw new Refusal(`${path} cannot be read: ${text.reason}. Mend it, then try again.`)
  return text.value
}

/** The tree as it reads once the drafts are written. */
export function withDrafts(tree: FileTree, drafts: Drafts): FileTree {
  if (drafts.size === 0) return tree
  const written = [...drafts.keys()].filter((path) => drafts.get(path) !== null)
  return overlay(tree, [...drafts.keys()], written, {
    readAll: (paths) => new Map(paths.map((path) => [path, available(drafts.get(path) ?? '')])),
  })
}

/** Only the lines that differ, so that all others keep their bytes. */
function splicesBetween(before: string, after: string): Splice[] {
  const parts = diffLines(before, after, { maxEditLength: 2000 })
  if (!parts) return [{ start: 0, end: before.length, text: after }]
  let position = 0
  return parts.flatMap(({ added, removed, value }) => {
    const start = position
    if (!added) position += value.length
    return added || removed ? { start, end: position, text: added ? value : '' } : []
  })
}

/** Turns drafts into edits, and mends the links that the moves would break, in the drafts too. */
export async function editsWithLinksMended(
  sources: Sources,
  drafts: Drafts,
  moves: readonly Move[],
  isProtected: (path: string) => boolean,
): Promise<{ edits: Edit[]; mended: number; left: string[] }> {
  const tree = sources.workspace
  const links = await linksAfterMoves(sources, moves, isProtected, withDrafts(tree, drafts))
  const splices = new Map(links.edits.map((edit) => [edit.path, 'splices' in edit ? edit.splices : []]))
  const edits = [...drafts].map(([path, draft]): Edit => {
    if (draft === null) return { kind: 'delete', path }
    const [before, text] = [textToEdit(tree, path), applySplices(draft, splices.get(path) ?? [])]
    return before === undefined
      ? { kind: 'create', path, text }
      : changeFile(path, before, splicesBetween(before, text))
  })
  return {
    edits: [...edits, ...links.edits.filter(({ path }) => !drafts.has(path))],
    mended: [...splices.values()].flat().length,
    left: links.left,
  }
}
