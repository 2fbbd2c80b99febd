import { messageOf } from '../lib/errors.js'
import { available, unavailable, type Reading, type Unavailable } from '../lib/reading.js'
import { clipped } from '../lib/words.js'

const GAVE_UP = /resource.limits|timeout|timedout|went wrong while executing/i

/** A cap of ours was reached before the end of a list that must be whole. */
export class TooManyPages extends Error {}

/** A reply that was cut short or empty. It counts as the server's failure, which may pass. */
export class IncompleteReply extends Error {
  readonly status = 502
  override readonly message = 'its reply was cut short or empty'
}

export function statusOf(error: unknown): number | undefined {
  const status = (error as { status?: unknown } | null)?.status
  return typeof status === 'number' ? status : undefined
}

/** How long GitHub asks us to wait, if it says so. */
export function secondsToWait(error: unknown): number | undefined {
  const headers = (error as { response?: { headers?: Record<string, string> } } | null)?.response?.headers
  const seconds = Number(headers?.['retry-after'])
  return seconds >= 0 ? seconds : undefined
}

export function isRateLimit(error: unknown): boolean {
  const status = statusOf(error)
  return (
    status === 429 || (status === 403 && secondsToWait(error) !== undefined) || /rate limit/i.test(messageOf(error))
  )
}

/** GraphQL gives up on a heavy query with a 200, an error and perhaps a part of the data. */
function isTooHeavy(error: unknown): boolean {
  const { errors } = error as { errors?: { type?: string; message?: string }[] }
  return Array.isArray(errors) && errors.some(({ type, message }) => GAVE_UP.test(`${type ?? ''} ${message ?? ''}`))
}

/** Whether the same request may well succeed later. Octokit reports a broken connection as 500; 501 is for good. */
export function isTransient(error: unknown): boolean {
  const status = statusOf(error) ?? 0
  const isTimeout = /^(Abort|Timeout)Error$/.test((error as Error).name)
  return isRateLimit(error) || (status >= 500 && status !== 501) || isTimeout || isTooHeavy(error)
}

/** Whether the token may not do this. */
export function isForbidden(error: unknown): boolean {
  return !isRateLimit(error) && (statusOf(error) === 403 || /not accessible by/i.test(messageOf(error)))
}

/** Whether it came from talking to GitHub, and is no fault of our own code. */
export function isApiFailure(error: unknown): boolean {
  return statusOf(error) !== undefined || isTransient(error) || error instanceof TooManyPages
}

/** Stands for the permission to read an issue of another repository, which no workflow can grant. */
export const ELSEWHERE = 'another repository'

const CURES: Partial<Record<string, string>> = {
  [ELSEWHERE]: "A workflow's own token reaches no other private repository: give a token that can read that one.",
  'contents: write':
    'Grant `contents: write`. If a workflow file has changed since this checkout, GitHub also asks for the `workflows` permission: try again from a new run.',
}

/** `permission` is what the workflow must grant, as in `issues: write`. */
export function explainFailure(error: unknown, permission: string): Unavailable {
  const status = statusOf(error)
  const said = clipped(messageOf(error).replace(/ - https?:\S+$/, ''), 200)
  if (error instanceof TooManyPages) return unavailable(said)
  if (isRateLimit(error)) return unavailable("GitHub's rate limit was reached", 'Run again later.')
  if (status === 401) return unavailable('GitHub refused the token', 'Give a valid one.')
  if (status === 410 && /deleted/i.test(said)) return unavailable('the issue was deleted')
  if (status === 403 && /locked/i.test(said)) return unavailable('the conversation is locked', 'Unlock it.')
  if (status === 403 && /commenting is disabled/i.test(said)) return unavailable(`GitHub refused it (${said})`)
  if (status === 410) return unavailable('issues are turned off for this repository', 'Turn them on in its settings.')
  if (isForbidden(error))
    return unavailable('the token lacks a permission', CURES[permission] ?? `Grant \`${permission}\`.`)
  if (status === 404) {
    const cure = CURES[permission] ?? `Check that it has \`${permission}\`.`
    return unavailable('GitHub does not show it to this token', cure)
  }
  if (isTransient(error)) return unavailable(`GitHub did not answer (${said})`, 'Run again later.')
  return unavailable(`GitHub answered with an error (${said})`)
}

export async function attempt<T>(permission: string, work: () => Promise<T>): Promise<Reading<T>> {
  try {
    return available(await work())
  } catch (error) {
    return explainFailure(error, permission)
  }
}

/** Undefined where GitHub says that there is no such thing. */
export async function unlessMissing<T>(request: Promise<{ data: T }>): Promise<T | undefined> {
  try {
    return (await request).data
  } catch (error) {
    if (statusOf(error) === 404) return undefined
    throw error
  }
}
