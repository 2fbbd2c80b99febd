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
  /** The id of another finding that asks for the same act. Only that one goes into the live issue. */
  sameAs?: string
}

export interface FindingDraft<Name extends string = string> extends Omit<
  Finding,
  'id' | 'severity' | 'fingerprint' | 'evidence' | 'signal'
> {
  rule: Name
  /** With `rule` and `path`, what makes the id. No line numbers. */
  about?: readonly (string | number)[]
  /** What makes the fingerprint. Nothing that moves by itself, such as line numbers or day counts. */
  facts: readonly (string | number | null)[]
  evidence: [Evidence, ...Evidence[]]
  severity?: Severity
  signal?: string
}

/** Makes the findings of these rules, which give the default severity and signal. */
export function findingsOf<Name extends string>(rules: Record<Name, Rule>): (draft: FindingDraft<Name>) => Finding {
  return ({ about = [], facts, ...draft }) => ({
    id: shortDigest(draft.rule, draft.path ?? null, ...about),
    ...draft,
    severity: draft.severity ?? rules[draft.rule].severity,
    fingerprint: shortDigest(...facts),
    signal: draft.signal ?? rules[draft.rule].signal,
  })
}

export function isAtLeast(severity: Severity, floor: Severity): boolean {
  return SEVERITIES.indexOf(severity) <= SEVERITIES.indexOf(floor)
}
