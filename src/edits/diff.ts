import { formatPatch, structuredPatch } from 'diff'
import type { FileChange } from '../core/edit.js'
import { valueOf } from '../lib/reading.js'
import { decodeStored } from '../lib/text.js'

function fileDiff({ before, after }: FileChange): string {
  const [from, to] = [before ? `a/${before.path}` : '/dev/null', after ? `b/${after.path}` : '/dev/null']
  // UTF-8 is shown exactly, byte order mark included, so that git can apply it.
  const [oldText, newText] = [before, after].map((side) => (side ? valueOf(decodeStored(side.bytes))?.raw : ''))
  // A binary file gets a header alone.
  const patch = structuredPatch(from, to, oldText ?? newText ?? '', newText ?? oldText ?? '', '', '', { context: 3 })
  const isRename = before && after && before.path !== after.path
  return formatPatch({ ...patch, isGit: true, isCreate: !before, isDelete: !after, isRename })
}

/** The changes as git would show them. */
export function unifiedDiff(changes: readonly FileChange[]): string {
  return changes.map(fileDiff).join('')
}
