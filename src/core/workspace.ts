import type { Reading } from '../lib/reading.js'

/** A set of files that can be read: the checkout, or the tree of a commit. */
export interface FileTree {
  /** Sorted. */
  readonly files: readonly string[]
  hasFile(path: string): boolean
  hasFolder(path: string): boolean
  /** The file's text without a byte order mark and with `\n` line ends, or why it cannot be read. Never throws. */
  read(path: string): Reading<string>
  /** `read` for many files, in the order given. A commit's tree fetches them all with one process. */
  readAll(paths: readonly string[]): Map<string, Reading<string>>
  /** Absent where links are never followed, as in a commit's tree. */
  passesLink?(path: string): boolean
}

export interface SearchHit {
  path: string
  line: number
  /** The part of the line that matched. */
  match: string
}

export interface SearchOptions {
  /** Patterns are literal strings unless this is set; then they are POSIX extended expressions. */
  regex?: boolean
  ignoreCase?: boolean
  wholeWord?: boolean
  /** Git pathspecs. */
  within?: readonly string[]
}

/** The line of a `.gitignore` that ignores a path. */
export interface IgnoreRule {
  file: string
  line: number
  pattern: string
}

/** The checkout. `files` holds what git tracks, and a tracked file that was moved but not yet staged. */
export interface Workspace extends FileTree {
  /** Absolute, in the platform's own form. */
  readonly root: string
  /** These two kinds are listed in `files`, and what is in them is not. */
  readonly submodules: readonly string[]
  readonly linkedFolders: readonly string[]
  /** Files outside a sparse checkout are read from git. Of these, a partial clone lacks the content, so no search sees them. */
  readonly unfetched: readonly string[]
  readonly unmerged: readonly string[]
  /** Whether anything is at this path on disk, tracked or not, or would be but for a sparse checkout. */
  exists(path: string): boolean
  isReadOnly(path: string): boolean
  /** Whether the path, or a folder above it, is a symbolic link. */
  passesLink(path: string): boolean
  /** Where a symbolic link leads. Undefined for any other path, and for a link that leads out of the repository. */
  linkTarget(path: string): string | undefined
  /** Every file under a folder on disk, ignored ones included, and those that a sparse checkout leaves out. */
  filesOnDisk(folder: string): string[]
  /** A tracked file's text with only its ASCII right, to look for words and never to show. It takes half the time of `read`. */
  skim(path: string): string
  readBytes(path: string): Reading<Buffer>
  /** Searches tracked text files with one process. */
  search(patterns: readonly string[], options?: SearchOptions): Promise<SearchHit[]>
  /** The tracked text files that hold any of these literal strings. */
  filesHolding(strings: readonly string[]): Promise<string[]>
  /** Paths with changes that are not committed, untracked files included. */
  uncommitted(): Promise<string[]>
  /** Files that git neither tracks nor ignores. */
  untracked(): Promise<string[]>
  /** Those of the paths that a rule ignores, whether or not they exist or are tracked. A folder's ends in `/`. */
  ignored(paths: readonly string[]): Promise<Map<string, IgnoreRule>>
  /** Those of these paths at which a sparse checkout would hide an edit from git. */
  outsideCheckout(paths: readonly string[]): Promise<string[]>
}

/** The working tree's few write operations. Each is whole or throws; missing folders are made. */
export interface TreeWriter {
  /** An existing file keeps its mode. */
  write(path: string, bytes: Buffer): void
  rename(from: string, to: string): void
  remove(path: string): void
  /** Removes this folder and those above it, as far as they are empty. */
  prune(folder: string): void
}
