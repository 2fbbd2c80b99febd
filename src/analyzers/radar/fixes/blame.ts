import { groupBy } from '../../../model/collections.js'
import { daysToMs } from '../../../model/dates.js'
import type { BlamedLine, FilePatch } from '../../../model/history.js'
import { available, type Reading } from '../../../model/reading.js'
import type { WindowCommit } from '../context.js'
import type { Frame } from '../frame.js'
import { isMarkdown } from './patches.js'

const COMMENT = /^(\/\/|\/\*|\*( |\/|$)|#( |!|#|$)|--( |$)|<!--|""")/
const IMPORT = /^(import\b|from \S+ import\b|(pub )?use \S+::|#\s?include\b|\} from )/

/** Blank lines, comments, imports and punctuation say nothing about who wrote the fault. */
function tells(path: string, text: string): boolean {
  const line = text.trim()
  return isMarkdown(path) ? line !== '' : /[\p{L}\p{N}]/u.test(line) && !COMMENT.test(line) && !IMPORT.test(line)
}

/** Runs of the telling lines that a patch changed or deleted. */
function tellingRanges({ path, hunks }: FilePatch): { start: number; count: number }[] {
  const ranges: { start: number; count: number }[] = []
  for (const { oldStart, removed } of hunks) {
    removed.forEach((text, offset) => {
      if (!tells(path, text)) return
      const last = ranges.at(-1)
      if (last && last.start + last.count === oldStart + offset) last.count++
      else ranges.push({ start: oldStart + offset, count: 1 })
    })
  }
  return ranges
}

/** Past this many ranges a command line grows too long, so the whole file is blamed. */
const MOST_RANGES = 500

/** The commit in the window that wrote at least half of the lines that a fix changed. A fix that only adds has none. */
export async function mainAuthorOf(
  { sources, window }: Frame,
  fix: WindowCommit,
  files: readonly FilePatch[],
): Promise<Reading<string | undefined>> {
  const blamed: BlamedLine[][] = []
  for (const file of files) {
    const ranges = tellingRanges(file)
    if (ranges.length === 0) continue
    const lines = await sources.history.blame(file.oldPath, {
      commit: `${fix.sha}^`,
      ranges: ranges.length > MOST_RANGES ? [] : ranges,
      since: window.start - daysToMs(1),
    })
    if (!lines.available) return lines
    const wanted = new Set(
      ranges.flatMap(({ start, count }) => Array.from({ length: count }, (_, offset) => start + offset)),
    )
    blamed.push(lines.value.filter(({ line }) => wanted.has(line)))
  }
  const lines = blamed.flat()
  const recent = groupBy(
    lines.filter(({ boundary }) => !boundary),
    ({ sha }) => sha,
  )
  return available([...recent].find(([, own]) => 2 * own.length >= lines.length)?.[0])
}
