import { changeFile, type Edit } from '../core/edit.js'
import { isReportFile } from '../core/report-files.js'
import type { FileTree } from '../core/workspace.js'
import { parseDocument, type MarkdownDocument } from '../lib/markdown/document.js'
import { linkSpans } from '../lib/markdown/link-spans.js'
import { folderOf, isInside, isMarkdown, nameOf, relativePath, resolvePath } from '../lib/paths.js'
import { valueOf } from '../lib/reading.js'
import type { Splice } from '../lib/splice.js'

// This loads remark: import it only where edits are planned.

/** Of a file, or of a folder with all that is in it. */
export interface Move {
  from: string
  to: string
}

export interface MendedLinks {
  /** `change` edits, by each document's old path. They combine with a move or another change of the same file. */
  edits: Edit[]
  /** One sentence for each link that breaks and was not mended. */
  left: string[]
}

function destinationOf(path: string, moves: readonly Move[]): string {
  const move = moves.find(({ from }) => path === from || isInside(path, from))
  return move ? move.to + path.slice(move.from.length) : path
}

function decoded(address: string): string {
  const unescaped = address.replace(/\\([!-/:-@[-`{-~])/g, '$1')
  try {
    return decodeURIComponent(unescaped)
  } catch {
    return unescaped
  }
}

/** The path part of a link as it must read after the moves. Undefined when it still holds, or never did. */
function mendedPath(tree: FileTree, documentPath: string, written: string, moves: readonly Move[]): string | undefined {
  if (written === '' || /^([a-z][a-z0-9+.-]*:|\/\/)/i.test(written)) return undefined
  const address = decoded(written)
  const isRooted = address.startsWith('/')
  const resolveFrom = (path: string): string | undefined =>
    isRooted ? resolvePath('', address.slice(1)) : resolvePath(folderOf(path), address)
  const target = resolveFrom(documentPath)
  if (target === undefined || !(tree.hasFile(target) || tree.hasFolder(target))) return undefined
  const [newDocument, newTarget] = [destinationOf(documentPath, moves), destinationOf(target, moves)]
  if (resolveFrom(newDocument) === newTarget) return undefined

  const path = isRooted ? `/${newTarget}` : relativePath(folderOf(newDocument), newTarget)
  const dot = address.startsWith('./') && !path.startsWith('.') ? './' : ''
  const mended = dot + path + (address.endsWith('/') ? '/' : '')
  // A space can stand bare only between angle brackets, where the old address had one too.
  if (written.includes(' ')) return mended
  return (written.includes('%') ? encodeURI(mended) : mended).replace(
    /[ ()#?]/g,
    (c) => `%${c.charCodeAt(0).toString(16).toUpperCase()}`,
  )
}

function linkSplices(
  tree: FileTree,
  document: MarkdownDocument,
  moves: readonly Move[],
): (Splice & { line: number })[] | undefined {
  return linkSpans(document)?.flatMap(({ start, end, line }) => {
    const written = document.text.slice(start, end).replace(/[#?][^]*$/, '')
    const text = mendedPath(tree, document.path, written, moves)
    return text === undefined ? [] : [{ start, end: start + written.length, text, line }]
  })
}

/** Keeps relative links into and out of moved files true. Stored reports, and what `isProtected` names, stay as they are. */
export function mendLinks(tree: FileTree, moves: readonly Move[], isProtected: (path: string) => boolean): MendedLinks {
  const names = [
    ...new Set(
      moves.flatMap(({ from }) => [nameOf(from), encodeURI(nameOf(from)), nameOf(from).replaceAll(' ', '%20')]),
    ),
  ]
  const result: MendedLinks = { edits: [], left: [] }
  for (const path of tree.files.filter(isMarkdown)) {
    const text = valueOf(tree.read(path))
    if (text === undefined || !/\]\(|\]:|(href|src)\s*=/i.test(text)) continue
    if (destinationOf(path, moves) === path && !names.some((name) => text.includes(name))) continue
    const splices = linkSplices(tree, parseDocument(path, text), moves)
    if (!splices) result.left.push(`${path} is too deeply nested to edit safely. Check its links by hand.`)
    else if (isProtected(path) || isReportFile(path)) {
      const left = splices.map(
        (link) =>
          `${path}:${link.line} links to \`${text.slice(link.start, link.end)}\`, which should become \`${link.text}\`. It was left as it is.`,
      )
      result.left.push(...left)
    } else if (splices.length > 0) {
      result.edits.push(
        changeFile(
          path,
          text,
          splices.map(({ start, end, text }) => ({ start, end, text })),
        ),
      )
    }
  }
  return result
}
