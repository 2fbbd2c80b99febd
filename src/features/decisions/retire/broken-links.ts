import { uniq } from 'es-toolkit'
import { mendLinks, type Move } from '../../../citations/mend-links.js'
import type { Workspace } from '../../../core/workspace.js'
import { folderOf, nameOf, stemOf } from '../../../lib/paths.js'

const MOST_LISTED = 50

/** One sentence for each link or written path that the moves break. Nothing is rewritten, and ids stay true. */
export async function brokenLinks(workspace: Workspace, moves: readonly Move[]): Promise<string[]> {
  if (moves.length === 0) return []
  const links = mendLinks(workspace, moves, () => true).left
  const linked = new Set(links.map((sentence) => sentence.split(' links to ')[0]))
  const byPath = new Map(
    moves.map((move) => [`${nameOf(folderOf(move.from))}/${nameOf(move.from)}`.replace(/^\//, ''), move]),
  )
  // reStructuredText and AsciiDoc link to a neighbour by its bare name, with or without the extension.
  const byStem = new Map(moves.flatMap((move) => (/\p{L}/u.test(stemOf(move.from)) ? [[stemOf(move.from), move]] : [])))
  const hits = await Promise.all([
    workspace.search([...byPath.keys()], { wholeWord: true }),
    workspace.search([...byStem.keys()], { wholeWord: true, within: ['*.rst', '*.adoc', '*.asciidoc'] }),
  ])
  const mentions = hits.flat().flatMap(({ path, line, match }) => {
    const move = byPath.get(match) ?? byStem.get(match)
    if (!move || linked.has(`${path}:${line}`)) return []
    return `${path}:${line} names ${move.from}, which moves to ${move.to}. It was left as it is.`
  })
  const all = uniq([...links, ...mentions])
  const rest = all.length - MOST_LISTED
  return rest > 0
    ? [...all.slice(0, MOST_LISTED), `${rest} more links break. \`git grep\` for the file's name finds them.`]
    : all
}
