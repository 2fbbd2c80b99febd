import { structuredPatch } from 'diff'
import type { FileChange } from '../core/edit.js'
import { valueOf } from '../lib/reading.js'
import { decodeStored } from '../lib/text.js'

/** UTF-8 is shown exactly, byte order mark included, so that git can apply it. */
function textOf(side: FileChange['before']): string | undefined {
  if (!side) return ''
  const stored = valueOf(decodeStored(side.bytes))
  return stored?.encoding === 'utf8' ? side.bytes.toString() : stored?.raw
}

function range(start: number, length: number): string {
  return `${length === 0 ? start - 1 : start},${length}`
}

function fileDiff({ before, after }: FileChange): string[] {
  const [from, to] = [(before ?? after)?.path ?? '', (after ?? before)?.path ?? '']
  const header = [`diff --git a/${from} b/${to}`]
  if (!before) header.push('new file mode 100644')
  if (!after) header.push('deleted file mode 100644')
  if (from !== to) header.push(`rename from ${from}`, `rename to ${to}`)
  const [oldText, newText] = [textOf(before), textOf(after)]
  if (oldText === undefined || newText === undefined || oldText === newText) return header
  const { hunks } = structuredPatch(from, to, oldText, newText, undefined, undefined, { context: 3 })
  return [
    ...header,
    `--- ${before ? `a/${from}` : '/dev/null'}`,
    `+++ ${after ? `b/${to}` : '/dev/null'}`,
    ...hunks.flatMap((hunk) => [
      `@@ -${range(hunk.oldStart, hunk.oldLines)} +${range(hunk.newStart, hunk.newLines)} @@`,
      ...hunk.lines,
    ]),
  ]
}

/** The changes as git would show them. */
export function unifiedDiff(changes: readonly FileChange[]): string {
  return changes
    .flatMap(fileDiff)
    .map((line) => `${line}\n`)
    .join('')
}
