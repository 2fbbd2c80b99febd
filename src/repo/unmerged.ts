import type { UnmergedBranch } from '../core/history.js'
import { append } from '../lib/collections.js'
import { mapReading, type Reading } from '../lib/reading.js'
import { compareText } from '../lib/words.js'
import { gitFields } from './git.js'

/** One commit's edit of one file. A version is a path with a blob id. */
interface Step {
  ref: string
  path: string
  before: string
  after: string
}

/** Newest first. */
async function readSteps(root: string, revisions: string[], folders: readonly string[]): Promise<Reading<Step[]>> {
  const steps: Step[] = []
  let ref = ''
  let blobs: string[] | undefined
  const format = ['-z', '--format=>%S', '--raw', '--no-abbrev', '--no-renames', '--date-order', '--full-history']
  const pathspecs = folders.map((folder) => `:(literal)${folder}`)
  const log = await gitFields(root, ['log', ...format, ...revisions, '--', ...pathspecs], (field) => {
    if (blobs) {
      steps.push({ ref, path: field, before: `${blobs[2] ?? ''}${field}`, after: `${blobs[3] ?? ''}${field}` })
      blobs = undefined
    } else if (field.trimStart().startsWith('>')) ref = field.trimStart().slice(1)
    else if (field.trim() !== '') blobs = field.trim().split(' ')
  })
  return mapReading(log, () => steps)
}

/** A branch that was squashed or rebased in keeps its own commits, so it is the files' versions that are compared. */
export async function readUnmergedWork(
  root: string,
  tips: readonly string[],
  folders: readonly string[],
): Promise<Reading<UnmergedBranch[]>> {
  const others = ['--glob=refs/heads/*', '--glob=refs/remotes/*']
  const outside = await readSteps(root, ['--no-merges', ...others, '--not', ...tips], folders)
  if (!outside.available || outside.value.length === 0) return mapReading(outside, () => [])
  return mapReading(await readSteps(root, [...tips], folders), (landed) => {
    const merged = new Set(landed.map(({ after }) => after))
    const seen = new Set<string>()
    const files = new Map<string, string[]>()
    for (const { ref, path, before, after } of outside.value) {
      const branch = ref.replace(/^refs\/(heads|remotes\/[^/]+)\//, '')
      // What led to a merged version is merged too.
      if (merged.has(after)) merged.add(before)
      else if (!seen.has(`${branch}\0${path}`)) append(files, branch, path)
      seen.add(`${branch}\0${path}`)
    }
    return [...files].map(([branch, files]) => ({ branch, files })).sort((a, b) => compareText(a.branch, b.branch))
  })
}
