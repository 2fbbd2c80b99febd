import type { Reading } from '../lib/reading.js'
import type { FileTree } from './workspace.js'

export interface Commit {
  sha: string
  parents: string[]
  /** Committer time, in milliseconds. */
  time: number
  authorName: string
  authorEmail: string
  subject: string
  body: string
}

export interface PathChange {
  kind: 'added' | 'modified' | 'deleted' | 'renamed'
  /** For a rename, the new path. */
  path: string
  from?: string
  /** For a rename, 0 to 100. */
  similarity?: number
}

export interface MainlineCommit {
  sha: string
  time: number
  subject: string
  /** Against the first parent. */
  changes: PathChange[]
}

export interface Mainline {
  /** Oldest first. */
  commits: MainlineCommit[]
  /** Objects are missing from the clone, so a file that changed as it moved reads as deleted. */
  exactRenamesOnly: boolean
}

export interface Hunk {
  oldStart: number
  newStart: number
  /** The text after `@@`: the enclosing function or heading, where git finds one. */
  context: string
  removed: string[]
  added: string[]
}

/** One file's changed lines, without context lines. */
export interface FilePatch {
  path: string
  oldPath: string
  hunks: Hunk[]
}

export interface PatchOptions {
  paths?: readonly string[]
  /** Files whose paths end so, beside `paths`. */
  endings?: readonly string[]
  ignoreWhitespace?: boolean
  /** The hunks' `context` is not wanted, which spares git a search for each. */
  linesOnly?: boolean
}

export interface FileVersion {
  commit: string
  path: string
}

export interface BlamedLine {
  line: number
  sha: string
  text: string
  /** Older than `since`: `sha` marks the cut, and did not write the line. */
  boundary: boolean
}

export interface BlameOptions {
  commit: string
  ranges?: readonly { start: number; count: number }[]
  since?: number
  firstParent?: boolean
  followMoves?: boolean
}

export interface Branch {
  /** Without the remote's name. */
  name: string
  sha: string
}

export interface UnmergedBranch {
  /** Without the remote's name. */
  branch: string
  files: string[]
}

/** Git history. Whole-history reads are remembered, and are unavailable in a shallow or empty clone. */
export interface History {
  /** Null in a repository with no commit. */
  readonly head: string | null
  readonly isShallow: boolean
  /** Null when HEAD is detached. */
  currentBranch(): Promise<string | null>
  resolve(ref: string): Promise<string | undefined>
  /** The named branch, else the default one; its remote copy unless the local one is ahead of it. */
  trunk(name?: string): Promise<Reading<Branch>>
  /** Every commit that `tip` reaches, newest first. */
  commits(tip: string): Promise<Reading<Commit[]>>
  /** HEAD's first-parent history, with what each commit changed. */
  mainline(): Promise<Reading<Mainline>>
  /** What each of these commits changed, with one process. A merge counts against its first parent. */
  changesOf(shas: readonly string[]): Promise<Reading<Map<string, PathChange[]>>>
  /** The changed lines of each of these commits, with one process. */
  patchesOf(shas: readonly string[], options?: PatchOptions): Promise<Reading<Map<string, FilePatch[]>>>
  /** The same as git prints them, for a reader that looks for a few lines among very many. */
  patchTextsOf(shas: readonly string[], options: PatchOptions): Promise<Reading<Map<string, string>>>
  changesBetween(base: string, head: string): Promise<Reading<PathChange[]>>
  patchBetween(base: string, head: string, options?: PatchOptions): Promise<Reading<FilePatch[]>>
  /** The branches of this clone with work inside these folders that neither HEAD nor the trunk has. */
  unmergedWork(folders: readonly string[]): Promise<Reading<UnmergedBranch[]>>
  /** The author's name for each commit that `head` has and `base` lacks, merges aside. */
  authorsBetween(base: string, head: string): Promise<string[]>
  /** How many of HEAD's commits since that time changed these files or folders. */
  commitsTouching(paths: readonly string[], since: number): Promise<Reading<number>>
  mergeBase(a: string, b: string): Promise<string | undefined>
  /** Ignores white space. One process for each call, so keep it for the few candidates. */
  blame(path: string, options: BlameOptions): Promise<Reading<BlamedLine[]>>
  /** Those of the words that a commit's files held. `within` takes git pathspecs. One process for each call. */
  wordsAt(commit: string, words: readonly string[], within: readonly string[]): Promise<Reading<Set<string>>>
  /** Hands over the text of each of these, in order, with one process. */
  readVersions(
    versions: readonly FileVersion[],
    onText: (text: Reading<string>, index: number) => void,
  ): Promise<Reading<void>>
  treeAt(commit: string): Promise<Reading<FileTree>>
}
