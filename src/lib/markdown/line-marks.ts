import type { StateBlock } from 'markdown-it'

/** Where each line starts and ends, and how far it is indented, as markdown-it keeps them. An empty line closes them. */
export function lineMarks(src: string): Partial<StateBlock> {
  const [bMarks, eMarks, tShift, sCount]: [number[], number[], number[], number[]] = [[], [], [], []]
  for (let start = 0; start < src.length;) {
    let [end, columns] = [start, 0]
    for (; src[end] === ' ' || src[end] === '\t'; end++) columns += src[end] === ' ' ? 1 : 4 - (columns % 4)
    if (end === src.length) break
    bMarks.push(start)
    tShift.push(end - start)
    sCount.push(columns)
    start = src.indexOf('\n', end) + 1 || src.length + 1
    eMarks.push(start - 1)
  }
  const lineMax = bMarks.length
  for (const marks of [bMarks, eMarks]) marks.push(src.length)
  for (const counts of [tShift, sCount]) counts.push(0)
  return { src, bMarks, eMarks, tShift, sCount, bsCount: bMarks.map(() => 0), lineMax }
}
