/** Replaces `[start, end)` of the text that `FileTree.read` gave. Line ends are `\n`; applying restores the file's own. */
export interface Splice {
  start: number
  end: number
  text: string
}

export function applySplices(text: string, splices: readonly Splice[]): string {
  let result = ''
  let position = 0
  for (const splice of splices.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    if (splice.start < position || splice.end < splice.start || splice.end > text.length) {
      throw new RangeError(`The splice ${splice.start}-${splice.end} overlaps another or leaves the text.`)
    }
    result += text.slice(position, splice.start) + splice.text
    position = splice.end
  }
  return result + text.slice(position)
}
