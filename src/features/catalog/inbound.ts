import { uniq } from 'es-toolkit'
import { withoutStaleReason } from '../../citations/extract.js'
import { referenceFinder } from '../../citations/references.js'
import { isReportFile } from '../../core/report-files.js'
import { append, groupBy } from '../../lib/collections.js'
import { folderOf, isInside, isMarkdown, nameOf } from '../../lib/paths.js'
import { valueOf } from '../../lib/reading.js'
import type { Sources } from './config.js'
import type { Entry } from './entries.js'

/** A file that names an entry, with where in its text each mention ends. */
export interface Referrer {
  path: string
  text: string
  offsets: number[]
}

/** These record what was once true or planned. They do not show that an entry is in use. */
const OF_THE_PAST =
  /(^|\/)(_?archived?|_?archives|_lifecycle-runs|\.changeset|changelogs?|plans?|brainstorms?|todos?)\/|(^|\/)(changelog|todo)[^/]*\.(md|txt|rst)$|(^|\/)changelog$/i

/** For each entry, the other files that link to it or name it. */
export async function inboundReferences(sources: Sources, entries: readonly Entry[]): Promise<Map<string, Referrer[]>> {
  const { workspace, repository } = sources
  const referrers = new Map<string, Referrer[]>()
  if (entries.length === 0) return referrers
  const texts = new Map(entries.map(({ path, text }) => [path, text]))
  // A catalog may itself lie under a folder such as `plans`.
  const roots = uniq(entries.map(({ root }) => root))
  const rootOf = (path: string): string | undefined => roots.find((root) => isInside(path, root))
  const isOfThePast = (path: string): boolean =>
    !texts.has(path) && (OF_THE_PAST.test(path.slice(rootOf(path)?.length ?? 0)) || isReportFile(path))
  // From outside the catalog, an address has the extension or the entry's folder, unless it is a wiki link.
  const marks = entries.flatMap(({ path }) => [path.slice(path.lastIndexOf('.')), `${nameOf(folderOf(path))}/`])
  const inCatalog = workspace.files.filter((path) => isMarkdown(path) && rootOf(path) !== undefined)
  const [holders, wikiLinks] = await Promise.all([
    workspace.filesHolding(uniq(marks)),
    workspace.search(['[['], { within: ['*.md', '*.mdx', '*.markdown'] }),
  ])
  const find = referenceFinder(workspace, [...texts.keys()], repository?.name)
  const indexSize = Math.max(10, entries.length / 4)

  for (const path of uniq([...holders, ...wikiLinks.map(({ path }) => path), ...inCatalog]).sort()) {
    if (isOfThePast(path)) continue
    const text = withoutStaleReason(texts.get(path) ?? valueOf(workspace.read(path)) ?? '')
    const cited = groupBy(
      find(path, text).filter(({ target }) => target !== path),
      ({ target }) => target,
    )
    for (const [entry, references] of cited.size < indexSize ? cited : [])
      append(referrers, entry, { path, text, offsets: references.map(({ end }) => end) })
  }
  return referrers
}
