import type { Referrer } from './inbound.js'

export interface Place {
  path: string
  line: number
}

// Not as part of a file name, but as a key such as `related_docs` or `seeAlso`.
const POINTS_ASIDE = /(?<![\w/.-])(see[ _-]?also|related)(?![\w-]{0,200}(\.md|\/))/i
const HEADING = /^#{1,6}\s/
const CONTINUES_LIST = /^(\s|[-*+|]\s|\d+[.)]\s|$)/
const OPENS_ITEM = /^\s*([-*+|]|\d+[.)])\s/

/** The lines that are, or stand in a list, key or section that is, marked "see also" or "related". */
function decorativeLines(lines: readonly string[]): boolean[] {
  let [inSection, inList, inItem] = [false, false, false]
  return lines.map((line) => {
    const pointsAside = POINTS_ASIDE.test(line)
    if (HEADING.test(line)) inSection = pointsAside
    // A sentence that is wrapped goes on in the next line.
    const isWrapped = inItem && line.trim() !== '' && !OPENS_ITEM.test(line) && !/^([\w-]+:|#|---)/.test(line)
    const isDecorative = pointsAside || isWrapped
    if (!CONTINUES_LIST.test(line)) inList = pointsAside && !HEADING.test(line) && /^.{0,40}$|[:[]\W{0,4}$/.test(line)
    else if (pointsAside && /:\W{0,4}$/.test(line)) inList = true
    inItem = isDecorative && !/[.)`]$|\.md$/.test(line.trimEnd())
    return isDecorative || inSection || inList
  })
}

/** The mentions that rely on what an entry says: all that do not merely point to it. */
export function substantiveCitations(referrers: readonly Referrer[]): Place[] {
  return referrers.flatMap(({ path, text, offsets }) => {
    const lines = text.split('\n')
    const isDecorative = decorativeLines(lines)
    const citing = new Set<number>()
    let [index, end] = [0, lines[0]?.length ?? 0]
    for (const offset of offsets) {
      while (end < offset && index < lines.length) end += 1 + (lines[++index]?.length ?? 0)
      if (!isDecorative[index]) citing.add(index + 1)
    }
    return [...citing].map((line) => ({ path, line }))
  })
}
