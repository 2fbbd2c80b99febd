import * as z from 'zod'
import { guardName, MOST_GUARDS } from './config.js'

// The job that writes this file runs code from pull requests, so every field is bounded and is only ever shown as text.

export const GUARD_RESULT_LIMITS = { bytes: 4 * 1024 * 1024, pullRequests: 300, files: 100, detailChars: 300 } as const

const sha = z.string().regex(/^([0-9a-f]{40}|[0-9a-f]{64})$/)
const detail = z.string().max(GUARD_RESULT_LIMITS.detailChars)

const rerun = z.object({
  guard: guardName,
  outcome: z.enum(['passed', 'failed', 'unavailable']),
  /** The branch left trunk before the guard took its present form. */
  predates: z.boolean(),
  /** The failing line, or why it could not run. */
  detail: detail.optional(),
})

const pullRequest = z.object({
  number: z.int().positive(),
  headSha: sha,
  /** Why no guard applies: it comes from a fork, aims at another branch, or conflicts with trunk. */
  skipped: z.enum(['fork', 'other-base', 'conflict']).optional(),
  reruns: z.array(rerun).max(MOST_GUARDS),
})

export const guardResultsSchema = z.object({
  schemaVersion: z.literal(1),
  /** The commit that each pull request was merged with. */
  trunk: sha.nullable(),
  /** Why nothing was rerun. */
  unavailable: z.object({ reason: detail, cure: detail.optional() }).optional(),
  /** Every configured guard. Only those that changed in the window are rerun. */
  guards: z.array(z.object({ name: guardName, changed: z.boolean() })).max(MOST_GUARDS),
  pullRequests: z.array(pullRequest).max(GUARD_RESULT_LIMITS.pullRequests),
  /** What a cap left out of the list of pull requests. */
  cutOff: detail.optional(),
  /** With no guard configured: CI and lint files that changed in the window. */
  notRerun: z.array(detail).max(GUARD_RESULT_LIMITS.files).default([]),
})

export type GuardResults = z.output<typeof guardResultsSchema>
export type GuardedPullRequest = z.output<typeof pullRequest>
export type GuardRerun = z.output<typeof rerun>
