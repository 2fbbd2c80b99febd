import { uniq } from 'es-toolkit'
import { changeFile, type Edit } from '../core/edit.js'
import { isReportFile } from '../core/report-files.js'
import type { Sources } from '../core/sources.js'
import type { FileTree, Workspace } from '../core/workspace.js'
import { parseDocument } from '../lib/markdown/document.js'
import { folderOf, isMarkdown, nameOf, relativePath, resolvePath, stemOf } from '../lib/paths.js'
import type { Splice } from '../lib/splice.js'
import { listed } from '../lib/words.js'
import { withoutStaleReason } from './extract.js'
import { ownAddresses } from './inline.js'
import { destinationOf, linkSplices, moveOf, type Move } from './mend-links.js'
import { referenceFinder, type Reference } from './references.js'

export interface MendedLinks {
  /** `change` edits, by each document's old path. They combine with a move or another change of the same file. */
  edits: Edit[]
  /** One sentence for each link or written path that breaks and was not mended. */
  left: string[]
}

const MOST_LISTED = 50

function brokenSymlinks(workspace: Workspace, moves: readonly Move[]): string[] {
  return workspace.files.flatMap((path) => {
    const target = workspace.linkTarget(path)
    if (target === undefined || moveOf(path, moves) === moveOf(target, moves)) return []
    return `${path} is a symbolic link to ${target}, and breaks with the move. It was left as it is.`
  })
}

/** The references, in the order of the text, that lie in none of the links. */
function outsideLinks(
  text: string,
  references: readonly Reference[],
  links: readonly Splice[],
): (Reference & { line: number })[] {
  let [line, position, next] = [1, 0, 0]
  return references.flatMap((reference) => {
    for (; position < reference.end; position++) if (text[position] === '\n') line++
    while ((links[next]?.end ?? Infinity) < reference.end) next++
    return (links[next]?.start ?? Infinity) < reference.end ? [] : { ...reference, line }
  })
}

/**
 * Keeps the links into and out of moved files true, and lists whatever else in a tracked file points at them.
 * Stored reports, and what `isProtected` names, stay as they are. `tree` may lay drafts over the checkout.
 */
export async function linksAfterMoves(
  sources: Pick<Sources, 'workspace' | 'repository'>,
  moves: readonly Move[],
  isProtected: (path: string) => boolean,
  tree: FileTree = sources.workspace,
): Promise<MendedLinks> {
  const { workspace, repository } = sources
  const moved = moves.filter(({ from, to }) => from !== to).map(({ from }) => from)
  if (moved.length === 0) return { edits: [], left: [] }
  // The longest plain run of a name is there however the rest is escaped.
  const marks = moved.map((path) => (workspace.hasFile(path) ? stemOf(path) : nameOf(path)))
  const plain = uniq(marks.map((name) => name.split(/[^\w-]/).sort((a, b) => b.length - a.length)[0] ?? ''))
  const strings = uniq([...plain.filter(Boolean), ...marks, ...marks.map((name) => encodeURI(name))])
  const holders = new Set(await workspace.filesHolding(strings))
  const [find, own] = [referenceFinder(workspace, moved, repository?.name), ownAddresses(repository)]

  const edits: Edit[] = []
  const left = brokenSymlinks(workspace, moves)
  if (workspace.unfetched.length > 0)
    left.push(`Links in ${listed(workspace.unfetched, 3)} were not checked: the partial clone lacks the content.`)
  const examine = (path: string, text: string): void => {
    const move = moveOf(path, moves)
    const lowered = text.toLowerCase()
    if (!move && !strings.some((string) => lowered.includes(string.toLowerCase()))) return
    const document = isMarkdown(path) && /\]\(|\]:|href|src|:\/\//i.test(text) ? parseDocument(path, text) : undefined
    const links = document ? linkSplices(tree, document, moves, own) : []
    if (document?.isTooDeep) left.push(`${path} is too deeply nested to be read whole. Check its links by hand.`)
    if (isProtected(path) || isReportFile(path)) {
      for (const { line, start, end, text: mended } of links)
        left.push(
          `${path}:${line} links to \`${text.slice(start, end)}\`, which should become \`${mended}\`. It was left as it is.`,
        )
    } else if (links.length > 0) {
      edits.push(
        changeFile(
          path,
          text,
          links.map(({ start, end, text }) => ({ start, end, text })),
        ),
      )
    }
    for (const { target, line, isRelative } of outsideLinks(text, find(path, withoutStaleReason(text)), links)) {
      const movesAlong =
        move?.from === target || (isRelative && move && destinationOf(target, moves) === beside(move, path, target))
      if (!movesAlong)
        left.push(
          `${path}:${line} names ${target}, which moves to ${destinationOf(target, moves)}. It was left as it is.`,
        )
    }
  }
  // Git's search passes over UTF-16, untracked files and drafts, so every Markdown file is read.
  for (const path of tree.files.filter((path) => isMarkdown(path) || holders.has(path))) {
    const text = tree.read(path)
    if (text.available && workspace.linkTarget(path) === undefined) examine(path, text.value)
    else if (!text.available && holders.has(path))
      left.push(`${path} may point at what moves, and was not checked: ${text.reason}.`)
  }

  const all = uniq(left)
  const rest = all.length - MOST_LISTED
  return {
    edits,
    left:
      rest > 0
        ? [...all.slice(0, MOST_LISTED), `${rest} more links break. \`git grep\` for the old name finds them.`]
        : all,
  }
}

/** Where a relative path from a file that moves would lead afterwards. */
function beside(move: Move, path: string, target: string): string | undefined {
  return resolvePath(folderOf(destinationOf(path, [move])), relativePath(folderOf(path), target))
}
