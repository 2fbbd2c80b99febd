import type { Reading } from '../lib/reading.js'
import type { FilePatch, PathChange } from './history.js'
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
}

/** A renamed file is here under both of its paths. */
export function changedPaths({ changes }: ProposedChange): Set<string> {
  return new Set(changes.flatMap(({ path, from = path }) => [path, from]))
}
