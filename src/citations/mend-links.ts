import type { FileTree } from '../core/workspace.js'
import type { MarkdownDocument } from '../lib/markdown/document.js'
import { isInside, relativePath, resolvePath } from '../lib/paths.js'
import type { Splice } from '../lib/splice.js'
import { followLink } from './addresses.js'
import { citedPaths, type Citation } from './extract.js'

/** Of a file, or of a folder with all that is in it. */
export interface Move {
  from: string
  to: string
}

export function moveOf(path: string, moves: readonly Move[]): Move | undefined {
  return moves.find(({ from }) => path === from || isInside(path, from))
}

export function destinationOf(path: string, moves: readonly Move[]): string {
  const move = moveOf(path, moves)
  return move ? move.to + path.slice(move.from.length) : path
}

/** The path part of a link as it must read after the moves. Undefined when it still holds, or never did. */
function mendedPath(
  tree: FileTree,
  document: MarkdownDocument,
  link: Citation,
  moves: readonly Move[],
): string | undefined {
  const { path: address, start, end } = link
  const followed = followLink(tree, document.path, address)
  if (!followed) return undefined
  const base = followed.baseOf(destinationOf(document.path, moves))
  const target = followed.spell(destinationOf(followed.target, moves))
  if (resolvePath(base, address.replace(/^\//, '')) === target) return undefined

  const path = relativePath(base, target)
  const lead = address.startsWith('/') ? '/' : address.startsWith('./') && !path.startsWith('.') ? './' : ''
  const mended = lead + path + (address.endsWith('/') ? '/' : '')
  const written = document.text.slice(start, end)
  // A space can stand bare only between angle brackets, where the old address had one too.
  if (written.includes(' ')) return mended
  return (written.includes('%') ? encodeURI(mended) : mended).replace(
    /[ ()#?]/g,
    (c) => `%${c.charCodeAt(0).toString(16).toUpperCase()}`,
  )
}

/** What keeps a document's links true through the moves, its own included. `own` matches our web addresses. */
export function linkSplices(
  tree: FileTree,
  document: MarkdownDocument,
  moves: readonly Move[],
  own?: RegExp,
): (Splice & { line: number })[] {
  return citedPaths(document, (source) => /[\]<]|:\/\//.test(source), own).flatMap((citation) => {
    const text = citation.place === 'link' ? mendedPath(tree, document, citation, moves) : undefined
    return text === undefined ? [] : { start: citation.start, end: citation.end, text, line: citation.line }
  })
}
