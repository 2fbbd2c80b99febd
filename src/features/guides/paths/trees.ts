import type { Splice } from '../../../lib/splice.js'
import type { SourceLine } from '../shell.js'
import { saysGone } from '../wording.js'

/** One line of a drawn folder tree. `text` is the name as it stands there. */
export interface TreeEntry extends SourceLine {
  /** With the names of the lines above it. */
  path: string
}

const BRANCH = /[├└┣┗]|^[\s|]*[|+`\\]--+ ?[\w.]/
const ENTRY = /^([\s│┃|├└┣┗┬─━+`\\-]*(?:\p{Extended_Pictographic}\ufe0f?\s*)?)([^\s#,:]+)(.*)/u
const NAME = /^[\w.@+()[\]$/-]+$/
const LOOKS_LIKE_PATH = /\/$|\.[A-Za-z]\w*$|^[A-Z]\w*file$|^LICENSE$/
const REMARK = /^(\s*$|\s+(#|\/\/|[-–—←→<(:])|\s\s)/
const LEAST_SHARE_OF_PATHS = 0.7
const LONGEST_LINE = 400

/** With `a` for each letter beyond ASCII. Few names have one, and `\p{L}` takes a millisecond to compile. */
function inAscii(name: string): string {
  return /[^ -~]/.test(name) ? name.replace(/[\p{L}\p{N}]/gu, 'a') : name
}

/** The entries of a tree that is drawn with branches or by indentation. Undefined when the fence holds no tree. */
export function treeEntries(
  lines: readonly SourceLine[],
  { mayBeIndented }: { mayBeIndented: boolean },
): TreeEntry[] | undefined {
  const isDrawn = lines.filter(({ text }) => BRANCH.test(text)).length > 1
  if (!isDrawn && !mayBeIndented) return undefined
  const rows = lines.flatMap(({ text, line, start }) => {
    const [, lead = '', name = '', rest = ''] = ENTRY.exec(text.slice(0, LONGEST_LINE)) ?? []
    // Beside a stem and on no branch, it is the rest of a remark.
    if (!/[A-Za-z\d./]/.test(inAscii(name)) || /[│┃|]\s*$/.test(lead)) return []
    return { name, rest, line, start: start + lead.length, column: lead.length }
  })
  if (!isDrawn) {
    const paths = rows.filter(
      ({ name, rest }) => NAME.test(inAscii(name)) && LOOKS_LIKE_PATH.test(name) && REMARK.test(rest),
    )
    if (paths.length < 2 || paths.length < rows.length * LEAST_SHARE_OF_PATHS) return undefined
  }
  const above: { column: number; path: string }[] = []
  return rows.flatMap(({ name, rest, line, start, column }, index) => {
    while ((above.at(-1)?.column ?? -1) >= column) above.pop()
    const path = `${above.at(-1)?.path ?? ''}${name}`.replace(/^\.?\/|^\.$/, '')
    above.push({ column, path: path === '' || path.endsWith('/') ? path : `${path}/` })
    // The top line may be any name for the project, such as `~/code/shop` or `<root>`.
    const isPath = (index === 0 || NAME.test(inAscii(name))) && !name.includes('...') && path.length < LONGEST_LINE
    return isPath && !saysGone(rest) ? { text: name, line, start, path } : []
  })
}

/** Gives an entry another name. A remark after it stays in its column, where the name leaves room. */
export function renameEntry(text: string, { start, end }: Pick<Splice, 'start' | 'end'>, name: string): Splice {
  const gap = /^ +(?=\S)/.exec(text.slice(end, end + LONGEST_LINE))?.[0].length ?? 0
  const columnOf = (line: string): number => line.search(/(?<= )(#|\/\/|[-–—←]) /)
  const lineStart = text.lastIndexOf('\n', start) + 1
  const neighbours = [
    text.slice(text.lastIndexOf('\n', lineStart - 2) + 1, lineStart),
    text.slice(end, end + 2 * LONGEST_LINE).split('\n')[1] ?? '',
  ]
  const isAligned = gap > 1 || (gap === 1 && neighbours.some((line) => columnOf(line) === end + 1 - lineStart))
  return isAligned ? { start, end: end + gap, text: `${name} `.padEnd(end + gap - start) } : { start, end, text: name }
}
