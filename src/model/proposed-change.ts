import type { FilePatch, PathChange } from './history.js'
import type { Reading } from './reading.js'
import type { FileTree } from './workspace.js'

/** A pull request, or a branch that would become one. */
export interface ProposedChange {
  /** The branch that it goes into, as that stands now. */
  base: FileTree
  /** The files where it branched off. Its changes count from here. */
  original: FileTree
  head: FileTree
  changes: PathChange[]
  /** The changed lines, read on first use. */
  patches(): Promise<Reading<FilePatch[]>>
  /** Says what a cap left out of `changes`. */
  cutOff?: string
}
