import { Refusal } from './errors.js'

// What a person asks for: on the command line, in a comment, or by ticking a proposal.

export interface RetireRequest {
  command: 'retire'
  /** Ids or paths. */
  targets: string[]
  by?: string
  reason?: string
  inPlace?: boolean
}

export type CatalogRequest =
  | { command: 'catalog'; action: 'fix'; scope?: string }
  | { command: 'catalog'; action: 'consolidate'; paths: string[]; into?: string }
  | { command: 'catalog'; action: 'replace'; path: string; successor: string }
  | { command: 'catalog'; action: 'archive'; path: string }

export interface ArchiveRequest {
  command: 'archive'
  name?: string
  force?: string
  abandoned?: string
  allowUncommitted?: boolean
  /** The knowledge file that takes the change's lessons. */
  domain?: string
}

/** Rewrites the safe renames in the named documents. The one way that citations in a decision record are edited. */
export interface MendRequest {
  command: 'mend'
  paths: string[]
}

export type EditRequest = RetireRequest | CatalogRequest | ArchiveRequest | MendRequest

/** A reason as one line. A flag that follows in its place is a reason left out. */
export function statedReason(flag: string, typed: string | undefined): string | undefined {
  const reason = typed?.replace(/\s+/g, ' ').trim()
  if (reason === undefined || !/^(--[a-z-]+)?$/.test(reason)) return reason
  throw new Refusal(`--${flag} needs a reason, which is recorded: --${flag} "why".`)
}
