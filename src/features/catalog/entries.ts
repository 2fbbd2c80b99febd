import { posix } from 'node:path'
import { once, uniq } from 'es-toolkit'
import type { KnowledgeDocument } from '../../core/document.js'
import { LIMITS } from '../../core/limits.js'
import type { Skipped } from '../../core/signal.js'
import type { FileTree } from '../../core/workspace.js'
import { isDay, type Day } from '../../lib/dates.js'
import { pathMatcher } from '../../lib/globs.js'
import { parseDocument, withoutMarkup, type MarkdownDocument } from '../../lib/markdown/document.js'
import { fieldOf, listOf, textOf } from '../../lib/markdown/front-matter.js'
import { folderOf, isInside, isMarkdown, resolvePath, stemOf } from '../../lib/paths.js'
import { valueOf } from '../../lib/reading.js'
import type { Config, Sources } from './config.js'
import { DEFAULT_CATALOG } from './folder.js'
import { pastOf } from './past.js'

export interface Entry extends KnowledgeDocument {
  kind: 'lesson'
  /** The catalog folder that holds it. */
  root: string
  /** Where its text goes on after the front matter. */
  bodyStart: number
  /** Its folder under the root; for an entry in no such folder, what it says of itself. */
  category: string
  tags: string[]
  /** Its `problem` key. */
  problem?: string
  /** The problem, or else the title with the symptoms and the conditions under which it applies. */
  statement: string
  status?: string
  /** The dates on which it says that it was looked over. */
  updated: Day[]
  created?: Day
}

export interface Catalog {
  roots: string[]
  entries: Entry[]
  skipped: Skipped[]
}

export const RUNS_FOLDER = '_lifecycle-runs'

const ARCHIVE_FOLDER = 'archived'
const RELOCATING_FILE = '.compound-engineering/config.yaml'
const NOT_LIVE = /(^|\/)(_?archived|_lifecycle-runs|_?templates?)\//i
const NOT_AN_ENTRY = /^(readme(\.[\w-]+)?|_?index|_?template|_.*[-_.]template|(solution|entry|lesson)[-_.]template)$/i

function relocatedRoot(tree: FileTree): string[] {
  const text = tree.hasFile(RELOCATING_FILE) ? valueOf(tree.read(RELOCATING_FILE)) : undefined
  const docs = /^docs_root:[ \t]*["']?([^"'#\n]+)/m.exec(text ?? '')?.[1]?.trim()
  const root = docs ? resolvePath('', `${docs}/solutions`) : undefined
  return root === undefined ? [] : [root]
}

/** Gives the catalog folder that a path lies in, the deepest first. A glob stands for each folder that it matches. */
export function rootFinder(tree: FileTree, { catalog }: Config): (path: string) => string | undefined {
  const patterns = [DEFAULT_CATALOG, ...relocatedRoot(tree), ...catalog.paths].sort((a, b) => b.length - a.length)
  const isGlobbed = pathMatcher(catalog.paths)
  return (path) => {
    const named = patterns.find((folder) => isInside(path, folder))
    if (named !== undefined || !isGlobbed(path)) return named
    let root = folderOf(path)
    while (root !== '' && isGlobbed(folderOf(root) || '.')) root = folderOf(root)
    return root
  }
}

export function pathInCatalog({ path, root }: Pick<Entry, 'path' | 'root'>): string {
  return root === '' ? path : path.slice(root.length + 1)
}

/** Whether a file at this place of a catalog is an entry. */
export function isLive(place: Pick<Entry, 'path' | 'root'>): boolean {
  return isMarkdown(place.path) && !NOT_LIVE.test(pathInCatalog(place)) && !NOT_AN_ENTRY.test(stemOf(place.path))
}

/** The archive mirrors the catalog's own folders. */
export function archivedPath(place: Pick<Entry, 'path' | 'root'>): string {
  return posix.join(place.root, ARCHIVE_FOLDER, pathInCatalog(place))
}

function firstHeading({ blocks }: MarkdownDocument): string | undefined {
  const heading = blocks.find(({ level }) => level === 1)
  return heading && withoutMarkup(heading.text)
}

/** Only year-first dates: in `03/04/2026` the month cannot be told from the day. */
function dayIn(text: string): Day[] {
  const [, year, month = '', day = ''] = /^(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?!\d)/.exec(text) ?? []
  return [`${year ?? ''}-${month.padStart(2, '0')}-${day.padStart(2, '0')}`].filter(isDay)
}

function readEntry(path: string, root: string, text: string): Entry {
  const document = parseDocument(path, text)
  const { frontMatter, lines } = document
  const values = (...keys: string[]): string[] => keys.flatMap((key) => listOf(fieldOf(frontMatter, key)))
  const title = textOf(fieldOf(frontMatter, 'title')) ?? firstHeading(document) ?? stemOf(path)
  const problem = values('problem').join(' ') || undefined
  const past = once(() => pastOf(path, text))
  return {
    kind: 'lesson',
    path,
    root,
    title,
    text,
    isHistory: values('superseded_by').some((successor) => !/^(null|none|n\/a|~|-|)$/i.test(successor)),
    tellsOfPast: (line) => past()(line),
    bodyStart: lines.slice(0, frontMatter.bodyLine - 1).reduce((offset, line) => offset + line.length + 1, 0),
    category: folderOf(pathInCatalog({ path, root })).split('/')[0] || (values('category')[0] ?? ''),
    tags: uniq(values('tags').flatMap((tags) => tags.split(',').map((tag) => tag.trim()))).filter(Boolean),
    problem,
    statement: problem ?? [title, ...values('symptoms', 'applies_when')].join(' '),
    status: values('status')[0]?.toLowerCase(),
    updated: values('updated', 'last_updated', 'last_refreshed').flatMap(dayIn),
    created: values('date', 'created').flatMap(dayIn)[0],
  }
}

/** The live entries of a tree: no archived ones, run reports, indexes or templates. */
/** The catalog folder of each entry, by its path. */
function entryRoots(tree: FileTree, config: Config): Map<string, string> {
  const rootOf = rootFinder(tree, config)
  const isExcluded = pathMatcher(config.catalog.exclude)
  const roots = new Map<string, string>()
  for (const path of tree.files) {
    const root = isMarkdown(path) ? rootOf(path) : undefined
    if (root !== undefined && !isExcluded(path) && isLive({ path, root })) roots.set(path, root)
  }
  return roots
}

export function entryPaths({ workspace, config }: Sources): string[] {
  return [...entryRoots(workspace, config).keys()]
}

export function readEntries(tree: FileTree, config: Config): Catalog {
  const roots = entryRoots(tree, config)
  const paths = [...roots.keys()]
  const entries: Entry[] = []
  const skipped: Skipped[] = paths
    .slice(LIMITS.documentsPerFeature)
    .map((path) => ({ path, reason: `the catalog is over the limit of ${LIMITS.documentsPerFeature} entries` }))
  for (const [path, text] of tree.readAll(paths.slice(0, LIMITS.documentsPerFeature))) {
    if (!text.available) skipped.push({ path, reason: text.reason })
    else if (text.value.trim() === '') skipped.push({ path, reason: 'it is empty' })
    else entries.push(readEntry(path, roots.get(path) ?? '', text.value))
  }
  return { roots: uniq([...roots.values()]), entries, skipped }
}

export function lessonDocuments({ workspace, config }: Sources): Entry[] {
  return readEntries(workspace, config).entries
}
