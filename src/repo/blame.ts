import type { BlamedLine, BlameOptions } from '../core/history.js'
import { mapReading, type Reading } from '../lib/reading.js'
import { git } from './git.js'

function parseBlame(output: string): BlamedLine[] {
  const lines: BlamedLine[] = []
  const boundaries = new Set<string>()
  let sha = ''
  let line = 0
  for (const row of output.split('\n')) {
    const header = /^([0-9a-f]{40,64}) \d+ (\d+)/.exec(row)
    if (header) [sha, line] = [header[1] ?? '', Number(header[2])]
    else if (row === 'boundary') boundaries.add(sha)
    else if (row.startsWith('\t')) lines.push({ line, sha, text: row.slice(1), boundary: boundaries.has(sha) })
  }
  return lines
}

export async function readBlame(root: string, path: string, options: BlameOptions): Promise<Reading<BlamedLine[]>> {
  const { commit, ranges = [], since, firstParent, followMoves } = options
  const args = [
    ...['blame', '--porcelain', '--root', '-w', '--no-textconv', '--no-ignore-revs-file'],
    ...(firstParent ? ['--first-parent'] : []),
    ...(followMoves ? ['-M'] : []),
    ...(since === undefined ? [] : [`--since=${new Date(since).toISOString()}`]),
    ...ranges.map(({ start, count }) => `-L${start},+${count}`),
  ]
  return mapReading(await git(root, [...args, commit, '--', path]), parseBlame)
}
