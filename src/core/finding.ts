import { shortDigest } from '../lib/digest.js'
import type { EditRequest } from './edit-request.js'
import type { Rule } from './rule.js'

export const SEVERITIES = ['error', 'warning', 'notice'] as const
export type Severity = (typeof SEVERITIES)[number]

export type Evidence =
  | { kind: 'file'; path: string; line?: number; quote?: string }
  | { kind: 'commit'; sha: string; subject?: string; date?: string }
  /** An issue or a pull request; `repository` is `owner/name` when it is not this one. */
  | { kind: 'issue'; number: number; repository?: string; title?: string }
  | { kind: 'run'; url: string; name: string }

/** An edit that a person can approve. It holds the request only: the edits are computed on approval. */
export interface Proposal {
  /** Completes "open a pull request that …", as in `archives csv-export`. */
  action: string
  request: EditRequest & Record<string, unknown>
}

/** One way to end a finding from a terminal. */
export interface NextStep {
  /** As in `Still holds?`. */
  when?: string
  /** As typed, from `decay-radar` on. */
  command: string
}

export interface Finding {
  /** What it is about. The same across runs and line shifts. */
  id: string
  rule: string
  severity: Severity
  /** Plain text that says what and what to do; `path` and `line` say where. Backticks mark code. */
  message: string
  path?: string
  line?: number
  evidence: Evidence[]
  data?: Record<string, unknown>
  /** What the evidence is. An answer holds until this changes. */
  fingerprint: string
  /** The signal that must have run before this finding's absence means that it is gone. */
  signal: string
  proposal?: Proposal
  /** Other answers that a person can approve instead, such as rejecting in place of accepting. */
  alternatives?: Proposal[]
  next?: NextStep[]
  /** Findings that one act ends share this key, and are shown as one item. */
  group?: string
  /** As found: a notice that is worth attention all the same. In a report: it is in the queue, or opens a comment. */
  queued: boolean
  /** From CODEOWNERS. */
  owners?: string[]
  /** The id of another finding that asks for the same act. Only that one goes into the live issue. */
  sameAs?: string
}

export interface FindingDraft<Name extends string = string> extends Omit<
  Finding,
  'id' | 'severity' | 'fingerprint' | 'evidence' | 'signal' | 'queued'
> {
  rule: Name
  /** With `rule` and `path`, what makes the id. No line numbers. */
  about?: readonly (string | number)[]
  /** What makes the fingerprint. Nothing that moves by itself, such as line numbers or day counts. */
  facts: readonly (string | number | null)[]
  evidence: [Evidence, ...Evidence[]]
  severity?: Severity
  signal?: string
  queued?: boolean
}

export function findingId(rule: string, path: string | undefined, about: readonly (string | number)[]): string {
  return shortDigest(rule, path ?? null, ...about)
}

/** Makes the findings of these rules, which give the default severity and signal. */
export function findingsOf<Name extends string>(rules: Record<Name, Rule>): (draft: FindingDraft<Name>) => Finding {
  return ({ about = [], facts, ...draft }) => ({
    id: findingId(draft.rule, draft.path, about),
    ...draft,
    severity: draft.severity ?? rules[draft.rule].severity,
    fingerprint: shortDigest(...facts),
    signal: draft.signal ?? rules[draft.rule].signal,
    queued: draft.queued ?? rules[draft.rule].queued ?? false,
  })
}

export function isAtLeast(severity: Severity, floor: Severity): boolean {
  return SEVERITIES.indexOf(severity) <= SEVERITIES.indexOf(floor)
}

export function isQueued({ queued }: Finding): boolean {
  return queued
}

/** The first release stored no `queued`. Its live issue listed warnings, errors, and the notices of these rules. */
const FIRST_QUEUED_NOTICES = ['catalog-overlap', 'retirement-candidate']

export function wasQueued(stored: { queued?: boolean; severity: string; rule: string; sameAs?: string }): boolean {
  const { queued, severity, rule, sameAs } = stored
  return queued ?? (severity !== 'notice' || (FIRST_QUEUED_NOTICES.includes(rule) && sameAs === undefined))
}

/** Its own file, or else the first that its evidence names. */
export function placeOf({ path, line, evidence }: Finding): { path: string; line?: number } | undefined {
  return path === undefined ? evidence.find((entry) => entry.kind === 'file') : { path, line }
}
