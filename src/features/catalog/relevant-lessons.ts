import { possibleCitations } from '../../citations/extract.js'
import { touchFinder, type Touch } from '../../citations/touched.js'
import type { Finding } from '../../core/finding.js'
import type { FileTree } from '../../core/workspace.js'
import { groupBy } from '../../lib/collections.js'
import { clipped, listedPaths } from '../../lib/words.js'
import type { Entry } from './entries.js'
import { finding } from './rules.js'

const MENTIONS_TO_DWELL = 3
/** A file that more lessons than this name is a hub. */
const MOST_LESSONS_OF_A_FILE = 2
/** A lesson that names more files than this is a survey, and is about none of them. */
const MOST_FILES_OF_A_LESSON = 10

interface Hit extends Touch {
  entry: Entry
  /** How many files the lesson names in all. */
  breadth: number
}

function filesNamedIn({ text }: Entry): number {
  const paths = possibleCitations(text).map(({ path }) => path)
  return new Set(paths.filter((path) => /\/[^/]*\.\w+$/.test(path) && !path.startsWith('.'))).size
}

/** A source file's path always counts. A test, a workflow or a bare name must be more than a passing mention. */
function isTelling({ isExact, mentions, breadth }: Hit, lessonsOfFile: number): boolean {
  if (isExact || mentions >= MENTIONS_TO_DWELL) return true
  return lessonsOfFile <= MOST_LESSONS_OF_A_FILE && breadth <= MOST_FILES_OF_A_LESSON
}

/** How much of what the lesson cites is in the change. */
function weightOf(hits: readonly Hit[]): number {
  return hits.reduce((sum, { mentions, breadth }) => sum + mentions / Math.max(breadth, 1), 0)
}

function relevant({ path, title }: Entry, hits: readonly Hit[]): Finding {
  const files = hits.map(({ file }) => file)
  const line = hits[0]?.line
  return finding({
    rule: 'lesson-relevant',
    path,
    line,
    facts: files,
    message: `A lesson was written about ${listedPaths(files)}: “${clipped(title, 160)}”.`,
    evidence: [{ kind: 'file', path, line }],
    data: { files },
  })
}

/** The lessons written about the changed files, the most telling first. */
export function relevantLessons(
  entries: readonly Entry[],
  changed: readonly string[],
  tree: FileTree,
  repository?: { url: string },
): Finding[] {
  const touchedBy = touchFinder(changed, tree, { withFolders: false, repository })
  const hits = entries
    .filter(({ status }) => status !== 'stale' && status !== 'draft')
    .flatMap((entry) => {
      const touches = touchedBy(entry)
      const breadth = touches.length > 0 ? filesNamedIn(entry) : 0
      return touches.map((touch): Hit => ({ ...touch, entry, breadth }))
    })
  const byFile = groupBy(hits, ({ file }) => file)
  const telling = hits.filter((hit) => isTelling(hit, byFile.get(hit.file)?.length ?? 0))
  return [...groupBy(telling, ({ entry }) => entry)]
    .sort(([, a], [, b]) => weightOf(b) - weightOf(a))
    .map(([entry, own]) => relevant(entry, own))
}
