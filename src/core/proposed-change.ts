import { once } from 'es-toolkit'
import { UsageError } from '../lib/errors.js'
import type { Reading } from '../lib/reading.js'
import type { FilePatch, History, PathChange } from './history.js'
import type { FileTree } from './workspace.js'

/** A pull request, or a branch that would become one. */
export interface ProposedChange {
  baseSha: string | null
  /** The branch that it goes into, as that stands now. */
  base: FileTree
  /** The files where it branched off. Its changes count from here. */
  original: FileTree
  head: FileTree
  changes: PathChange[]
  /** The changed lines, read on first use. */
  patches(): Promise<Reading<FilePatch[]>>
  /** Files whose changed lines are not known, such as very large ones that the API lists. */
  withoutPatch?: string[]
  /** Says what a cap left out of `changes`. */
  cutOff?: string
  /** The base as a person would type it, such as `origin/main`. */
  baseName?: string
  /** Who made it, read on first use. */
  authors?: () => Promise<string[]>
  /** It is the index, and `base` is HEAD. */
  isStaged?: true
}

/** A renamed file is here under both of its paths. */
export function changedPaths({ changes }: ProposedChange): Set<string> {
  return new Set(changes.flatMap(({ path, from = path }) => [path, from]))
}

function required<T>(reading: Reading<T>): T {
  if (!reading.available) throw new UsageError(`The change cannot be read: ${reading.reason}.`)
  return reading.value
}

/** From the checkout's own objects. Undefined when it does not reach back to where the two parted. */
export async function changeBetween(
  history: History,
  baseSha: string,
  headSha: string,
): Promise<ProposedChange | undefined> {
  const parted = await history.mergeBase(baseSha, headSha)
  if (parted === undefined) return undefined
  const treeAt = async (sha: string): Promise<FileTree> => required(await history.treeAt(sha))
  const [base, head, changes] = await Promise.all([
    treeAt(baseSha),
    treeAt(headSha),
    history.changesBetween(parted, headSha),
  ])
  const original = parted === baseSha ? base : await treeAt(parted)
  return {
    baseSha,
    base,
    original,
    head,
    changes: required(changes),
    patches: once(() => history.patchBetween(parted, headSha)),
    authors: () => history.authorsBetween(baseSha, headSha),
  }
}
