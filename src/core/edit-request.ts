import type { Command } from 'commander'
import { Refusal } from '../lib/errors.js'

/** What a person asks for: on the command line, in a comment, or by ticking a proposal. */
export interface EditRequest {
  command: string
}

/** Each turns a path as a person typed it into one from the repository's root. */
export interface TypedPaths {
  file: (typed: string) => string
  fileOrFolder: (typed: string) => string
  newFile: (typed: string) => string
  /** A file or a folder. A bare word stays as it is. */
  scope: (typed: string | undefined) => string | undefined
}

/** One command's grammar, shared by the CLI and by comments on the live issue. */
export interface EditCommand<Request extends EditRequest> {
  name: string
  examples: readonly string[]
  /** Gives the command its arguments, its options and an action that calls `handle`. */
  define(command: Command, handle: (request: Request | ScanRequest) => void | Promise<void>): void
  withRootPaths?(request: Request, paths: TypedPaths): Request
}

/** An edit command that was given nothing to do but look. */
export interface ScanRequest {
  command: 'scan'
  only: string
  scope?: string
}

/** A reason as one line. A flag that follows in its place is a reason left out. */
export function statedReason(flag: string, typed: string | undefined): string | undefined {
  const reason = typed?.replace(/\s+/g, ' ').trim()
  if (reason === undefined || !/^(--[a-z-]+)?$/.test(reason)) return reason
  throw new Refusal(`--${flag} needs a reason, which is recorded: --${flag} "why".`)
}
