import type { FilePatch, Hunk } from '../../../core/history.js'
import { append } from '../../../lib/collections.js'
import { daysToMs } from '../../../lib/dates.js'
import { available, type Reading } from '../../../lib/reading.js'
import type { WindowCommit } from '../context.js'
import type { GitContext } from '../git-context.js'
import { isMarkdown } from './patches.js'

const COMMENT = /^(\/\/|\/\*|\*( |\/|$)|#( |!|#|$)|--( |$)|<!--|""")/
const IMPORT = /^(import\b|from \S+ import\b|(pub )?use \S+::|#\s?include\b|\} from )/

/** Blank lines, comments, imports and punctuation say nothing about who wrote the fault. */
function tells(path: string, text: string): boolean {
  const line = text.trim()
  return isMarkdown(path) ? line !== '' : /[\p{L}\p{N}]/u.test(line) && !COMMENT.test(line) && !IMPORT.test(line)
}

/** The telling lines that a patch changed or deleted, by their old numbers. */
function tellingLines({ path, hunks }: FilePatch): Map<number, Hunk> {
  return new Map(
    hunks.flatMap((hunk) =>
      hunk.removed.flatMap((text, offset): [number, Hunk][] =>
        tells(path, text) ? [[hunk.oldStart + offset, hunk]] : [],
      ),
    ),
  )
}

function asRanges(lines: Iterable<number>): { start: number; count: number }[] {
  const ranges: { start: number; count: number }[] = []
  for (const line of lines) {
    const last = ranges.at(-1)
    if (last && last.start + last.count === line) last.count++
    else ranges.push({ start: line, count: 1 })
  }
  return ranges
}

/** Past this many ranges a command line grows too long, so the whole file is blamed. */
const MOST_RANGES = 500

/** A line that a fix changed, by where it lies in the fix's patch. */
export interface ChangedLine {
  path: string
  hunk: Hunk
}

/** The one of `origins` that wrote at least half of the lines that a fix changed, in another change than the fix. */
export async function mainAuthorOf(
  { sources, window }: GitContext,
  fix: WindowCommit,
  files: readonly FilePatch[],
  origins: ReadonlyMap<string, WindowCommit>,
): Promise<Reading<{ sha: string; lines: ChangedLine[] } | undefined>> {
  const byAuthor = new Map<string, ChangedLine[]>()
  let total = 0
  for (const file of files) {
    const hunks = tellingLines(file)
    if (hunks.size === 0) continue
    const ranges = asRanges(hunks.keys())
    const blamed = await sources.history.blame(file.oldPath, {
      commit: `${fix.sha}^`,
      ranges: ranges.length > MOST_RANGES ? [] : ranges,
      since: window.start - daysToMs(1),
    })
    if (!blamed.available) return blamed
    total += hunks.size
    for (const { line, sha, boundary } of blamed.value) {
      const hunk = hunks.get(line)
      if (hunk && !boundary) append(byAuthor, sha, { path: file.path, hunk })
    }
  }
  const main = [...byAuthor].find(
    ([sha, lines]) => 2 * lines.length >= total && (origins.get(sha)?.unit ?? fix.unit) !== fix.unit,
  )
  return available(main && { sha: main[0], lines: main[1] })
}
