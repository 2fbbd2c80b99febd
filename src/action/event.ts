import fs from 'node:fs'
import * as z from 'zod'
import { UsageError } from '../lib/errors.js'

const side = z.object({
  sha: z.string(),
  ref: z.string().optional(),
  repo: z.object({ full_name: z.string().optional() }).nullish(),
})

// A scan reads the issue afresh, so it can do without any part of its event that it does not understand.
const payloadSchema = z.object({
  repository: z.object({ default_branch: z.string().optional() }).optional().catch(undefined),
  merge_group: z.object({ base_sha: z.string(), head_sha: z.string(), head_ref: z.string().default('') }).optional(),
  pull_request: z
    .object({
      number: z.int(),
      changed_files: z.int().optional(),
      user: z.object({ login: z.string() }).optional().catch(undefined),
      base: side,
      head: side,
    })
    .optional(),
  issue: z
    .object({
      number: z.int(),
      body: z.string().nullish(),
      labels: z
        .array(z.object({ name: z.string() }))
        .optional()
        .catch(undefined),
      pull_request: z.unknown().optional(),
    })
    .optional()
    .catch(undefined),
  changes: z
    .object({ body: z.object({ from: z.string().nullish() }).optional() })
    .optional()
    .catch(undefined),
})

export type Payload = z.output<typeof payloadSchema>

/** The parts of the event that we read. */
export function readPayload(): Payload {
  const file = process.env.GITHUB_EVENT_PATH
  if (!file || !fs.existsSync(file)) return {}
  const result = payloadSchema.safeParse(JSON.parse(fs.readFileSync(file, 'utf8')))
  if (!result.success)
    throw new UsageError(
      `The event is not as GitHub sends it, at ${result.error.issues[0]?.path.join('.') ?? 'its top'}.`,
    )
  return result.data
}
