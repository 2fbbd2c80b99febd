import { contentDigest } from '../lib/digest.js'
import type { Splice } from '../lib/splice.js'

/** `basis` is the digest of the text that the edit was planned on. An edit of a file that has changed is refused. */
export type Edit =
  | { kind: 'create'; path: string; text: string }
  | { kind: 'change'; path: string; basis: string; splices: Splice[] }
  /** Without a basis the bytes move as they are, so the file may be binary. */
  | { kind: 'move'; path: string; to: string; basis?: string; splices: Splice[] }
  | { kind: 'delete'; path: string }

/** What a request comes to. No edits means that there is nothing left to do. */
export interface Plan {
  /** Imperative, as for a commit subject. */
  title: string
  edits: Edit[]
  /** Lines of plain text for the person who asked. */
  summary: string[]
  warnings: string[]
}

export function changeFile(path: string, text: string, splices: Splice[]): Edit {
  return { kind: 'change', path, basis: contentDigest(text), splices }
}

export function moveFile(path: string, to: string, changed?: { text: string; splices: Splice[] }): Edit {
  if (!changed) return { kind: 'move', path, to, splices: [] }
  return { kind: 'move', path, to, basis: contentDigest(changed.text), splices: changed.splices }
}

/** An edit resolved to bytes: what the working tree or a commit receives. */
export interface FileChange {
  /** Absent for a new file. */
  before?: { path: string; bytes: Buffer }
  /** Absent for a deleted file. */
  after?: { path: string; bytes: Buffer }
}
