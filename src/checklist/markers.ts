import type { Html } from 'mdast'
import { marker } from '../lib/markdown/nodes.js'

// Our own writes are known by these hidden comments, because the token may be a person's.

/** `item` and `apply` end a box, and `row` a line that has none. */
export type MarkerKind =
  'start' | 'end' | 'memory' | 'item' | 'apply' | 'row' | 'reply' | 'delta' | 'spill' | 'check' | 'fix'

const MARKER = /<!-- decay-radar:([a-z]+)((?: [^\s<>]+)*) -->/

export function mark(kind: MarkerKind, ...words: readonly (string | number)[]): Html {
  // A target's id may hold `--`, which a comment cannot.
  return marker([`decay-radar:${kind}`, ...words].join(' ').replace(/-(?=-)/g, '%2D'))
}

/** The first marker in a line. */
export function markerIn(line: string): { kind: string; words: string[]; start: number; end: number } | undefined {
  const match = MARKER.exec(line)
  if (!match) return undefined
  const [whole, kind = '', words = ''] = match
  return {
    kind,
    words: words.replaceAll('%2D', '-').split(' ').slice(1),
    start: match.index,
    end: match.index + whole.length,
  }
}

/** The marker with which a comment or a pull request of ours begins. A quoted one does not count. */
export function openingMarker(body: string): ReturnType<typeof markerIn> {
  return body.startsWith('<!-- decay-radar:') ? markerIn(body) : undefined
}
