import type { Hunk } from '../../../core/history.js'
import type { FileTree } from '../../../core/workspace.js'
import { NOT_CODE_ENDINGS, NOT_OUR_CODE, pathKind } from '../../../lib/path-kind.js'
import { valueOf } from '../../../lib/reading.js'
import type { Line } from '../reading/outline.js'
import { CITED_ID } from '../reading/references.js'

/** A record's id in changed code. */
export interface CitedId {
  id: string
  file: string
  line: number
}

/** An id at the top of a file speaks for all of it. Further down, for the code nearby. */
const HEADER_LINES = 20
const LINES_ABOVE = 15
const LINES_BELOW = 5
const LONGEST_LINE = 2000
export const MOST_FILES_READ = 1000
const NOT_CODE = new RegExp(`\\.(${NOT_CODE_ENDINGS.join('|')})$`, 'i')

const WHOLE_STRING = /"[^"]*"|'[^']*'|`[^`]*`/g
const COMMENT_MARK = /^\s*(\*|;|%|"""|''')|(^|[\s;,{(])(\/\/|\/\*|#|--\s|<!--)/
const ID_AS_VALUE = /(?<=["'])ADR-\d{1,6}(?=["'])/gi
const AS_EXAMPLE = /("|\b(e\.g\.|example|like|such as)[\s,:`']*)$/i
const AS_AUTHORITY = /\b(see|per|implements|follows|violates|by|under)[\s:(]+$|\s\($/i

function stringsLeftOut(code: string): string {
  return code.replace(WHOLE_STRING, ' ')
}

/** Whether the id that follows `before` points at the record. In a tool that handles records, most are test data. */
function isReference(before: string, file: string): boolean {
  if (AS_EXAMPLE.test(before.replace(/"""$/, ''))) return false
  const code = stringsLeftOut(before)
  const mark = COMMENT_MARK.exec(/^\s*("""|''')/.test(before) ? before : code)
  const isInString = (text: string): boolean => /["'`]/.test(text)
  if (mark && !isInString(code.slice(0, mark.index))) return true
  if (pathKind(file) === 'test') return false
  // A message that gives the record as its reason, or a line inside a block comment.
  return AS_AUTHORITY.test(before) || !(isInString(code) || /[=:[{/]/.test(code))
}

function isNearChange(line: number, hunks: readonly Hunk[]): boolean {
  const isAround = ({ newStart, added }: Hunk): boolean =>
    line >= newStart - LINES_ABOVE && line <= newStart + added.length + LINES_BELOW
  return line <= HEADER_LINES || hunks.some(isAround)
}

function linesInPlay(source: string, hunks?: readonly Hunk[]): Line[] {
  const present = source
    .split('\n')
    .map((text, index) => ({ text, line: index + 1 }))
    .filter(({ text, line }) => /adr/i.test(text) && (!hunks || isNearChange(line, hunks)))
  const removed = (hunks ?? []).flatMap((hunk) =>
    hunk.removed.map((text) => ({ text, line: Math.max(hunk.newStart, 1) })),
  )
  return [...present, ...removed]
}

export function mayCiteIds(path: string): boolean {
  return !NOT_CODE.test(path) && !NOT_OUR_CODE.test(path)
}

/** The ids that the changed code cites, removed lines included. A file without `hunks` counts whole. */
export function citedIds(patches: readonly { path: string; hunks?: readonly Hunk[] }[], head: FileTree): CitedId[] {
  const code = patches.filter(({ path }) => mayCiteIds(path)).slice(0, MOST_FILES_READ)
  const sources = head.readAll(code.map(({ path }) => path))
  const everyId = new RegExp(CITED_ID, 'gi')
  return code.flatMap(({ path: file, hunks }) => {
    const reading = sources.get(file)
    const source = (reading && valueOf(reading)) ?? ''
    const cited = linesInPlay(source, hunks).flatMap(({ text, line }) =>
      [...text.slice(0, LONGEST_LINE).matchAll(everyId)]
        .filter(({ index }) => isReference(text.slice(0, index), file))
        .map(([id]) => ({ id, file, line })),
    )
    // Where a file holds an id as a value, its comments speak of that value.
    const values = new Set(cited.length > 0 ? source.match(ID_AS_VALUE) : [])
    return cited.filter(({ id }) => !values.has(id))
  })
}
