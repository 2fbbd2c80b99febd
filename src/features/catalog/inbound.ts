import { uniq } from 'es-toolkit'
import { withoutStaleReason } from '../../citations/extract.js'
import { isReportFile } from '../../core/report-files.js'
import type { Workspace } from '../../core/workspace.js'
import { append, groupBy } from '../../lib/collections.js'
import { folderOf, isInside, isMarkdown, nameOf, resolvePath } from '../../lib/paths.js'
import { valueOf } from '../../lib/reading.js'
import { pathInCatalog, type Entry } from './entries.js'

/** A file that names an entry, with where in its text each mention ends. */
export interface Referrer {
  path: string
  offsets: number[]
}

/** These record what was once true or planned. They do not show that an entry is in use. */
const OF_THE_PAST =
  /(^|\/)(_?archived?|_?archives|_lifecycle-runs|\.changeset|changelogs?|plans?|brainstorms?|todos?)\/|(^|\/)(changelog|todo)[^/]*\.(md|txt|rst)$|(^|\/)changelog$/i
const EXTENSION = /\.(?:mdx?|markdown)(?![\w/-]|\.\w)/gi
const PATH_CHARACTER = /[\w./%+@\u00c0-\u1fff\u3040-\ud7ff-]/
const LONGEST_PATH = 400

function pathEndingAt(text: string, end: number): string {
  let start = end
  while (start > 0 && end - start < LONGEST_PATH && PATH_CHARACTER.test(text.charAt(start - 1))) start--
  return text.slice(start, end)
}

function decoded(path: string): string {
  try {
    return path.includes('%') ? decodeURIComponent(path) : path
  } catch {
    return path
  }
}

/** Tells which entry the file name that ends at an offset means. Each look-up takes the same time in any catalog. */
function entryFinder(
  files: readonly string[],
  entries: readonly Entry[],
): (from: string, text: string, end: number) => string | undefined {
  const namesakes = groupBy(files.filter(isMarkdown), nameOf)
  const byName = new Map<string, string>()
  for (const entry of entries) {
    if (namesakes.get(nameOf(entry.path))?.length === 1) byName.set(nameOf(entry.path), entry.path)
    if (pathInCatalog(entry).includes('/')) byName.set(pathInCatalog(entry), entry.path)
  }
  const paths = new Set(entries.map(({ path }) => path))
  const names = new Set([...paths].map(nameOf))
  // A space in a name cuts the mention short, so such names are found by their last word.
  const byLastWord = groupBy(
    [...byName.keys()].filter((name) => pathEndingAt(name, name.length) !== name),
    (name) => pathEndingAt(name, name.length),
  )
  return (from, text, end) => {
    const written = pathEndingAt(text, end)
    const spaced = byLastWord.get(written)?.find((name) => text.endsWith(name, end))
    const segments = (spaced ?? decoded(written)).split('/')
    if (!names.has(segments.at(-1) ?? '')) return undefined
    const relative = resolvePath(folderOf(from), segments.join('/'))
    if (relative !== undefined && paths.has(relative)) return relative
    const endings = segments.map((_, index) => segments.slice(index).join('/'))
    return endings.find((ending) => paths.has(ending)) ?? byName.get(endings.find((ending) => byName.has(ending)) ?? '')
  }
}

/** For each entry, the other files that name it by its path, or by a file name that nothing else has. */
export async function inboundReferences(
  workspace: Workspace,
  entries: readonly Entry[],
): Promise<Map<string, Referrer[]>> {
  const inbound = new Map<string, Referrer[]>()
  if (entries.length === 0) return inbound
  const texts = new Map(entries.map(({ path, text }) => [path, text]))
  const holders = await workspace.filesHolding(uniq(entries.map(({ path }) => path.slice(path.lastIndexOf('.')))))
  const find = entryFinder(workspace.files, entries)
  const indexSize = Math.max(10, entries.length / 4)
  // A catalog may itself lie under a folder such as `plans`.
  const above = uniq(entries.map(({ root }) => root))
  const isOfThePast = (path: string): boolean =>
    OF_THE_PAST.test(path.slice(above.find((root) => isInside(path, root))?.length ?? 0)) || isReportFile(path)

  for (const path of uniq([...holders, ...texts.keys()]).sort()) {
    if (!texts.has(path) && isOfThePast(path)) continue
    const text = withoutStaleReason(texts.get(path) ?? valueOf(workspace.read(path)) ?? '')
    const cited = new Map<string, number[]>()
    for (const { 0: extension, index } of text.matchAll(EXTENSION)) {
      const entry = find(path, text, index + extension.length)
      if (entry !== undefined && entry !== path) append(cited, entry, index)
    }
    if (cited.size < indexSize) for (const [entry, offsets] of cited) append(inbound, entry, { path, offsets })
  }
  return inbound
}
