import { defaults, getOctokitOptions, GitHub } from '@actions/github/lib/utils'
import { retry } from '@octokit/plugin-retry'
import { throttling } from '@octokit/plugin-throttling'
import type { Repository } from '../core/tracker.js'
import { VERSION } from '../core/version.js'
import { wholeReplies } from './whole-replies.js'

export interface Connection {
  token: string
  apiUrl: string
  repository: Repository
}

export interface Client {
  octokit: InstanceType<typeof GitHub>
  /** Spread into the parameters of a request. */
  repo: { owner: string; repo: string }
  /** Whether a rate limit may be waited out. A yes is taken from the time that one run has for this. */
  mayWait(seconds: number): boolean
  /** How long a pause before asking again lasts. On loopback there is nothing to wait for. */
  secondMs: number
}

/** For a write that must not happen twice: one that timed out may have taken. */
export const ONE_TRY = { request: { retries: 0 } }

export const PAGE_SIZE = 100

const TIMEOUT_MS = 30_000
const MOST_WAITING_SECONDS = 65
const UNPACED = { key: () => ({ schedule: (_: unknown, job: () => Promise<void>) => job() }) }

function isLoopback(url: string): boolean {
  return /^(127\.\d+\.\d+\.\d+|\[::1\]|localhost)$/.test(new URL(url).hostname)
}

/** The throttling plugin paces GraphQL reads as if they were writes, so a client that only reads turns pacing off. */
export function createClient({ token, apiUrl, repository }: Connection, { readsOnly = false } = {}): Client {
  const proxied = defaults.request?.fetch as typeof fetch
  const retryAfterBaseValue = isLoopback(apiUrl) ? 1 : 1000
  let secondsLeft = MOST_WAITING_SECONDS
  const mayWait = (seconds: number): boolean => {
    if (seconds > secondsLeft) return false
    secondsLeft -= seconds
    return true
  }
  // After a wait, a new body for an issue would wipe the ticks made meanwhile: its caller reads again instead.
  const waitOnce = (
    seconds: number,
    { method, url }: { method: string; url: string },
    _: unknown,
    tries: number,
  ): boolean => tries < 1 && !(method === 'PATCH' && url.includes('/issues/{issue_number}')) && mayWait(seconds)
  const silent = (): void => undefined
  const octokit = new (GitHub.plugin(wholeReplies, retry, throttling))(
    getOctokitOptions(token, {
      baseUrl: apiUrl.replace(/\/+$/, ''),
      userAgent: `decay-radar/${VERSION}`,
      log: { debug: silent, info: silent, warn: silent, error: silent },
      request: {
        fetch: (url: string, init: RequestInit) => proxied(url, { ...init, signal: AbortSignal.timeout(TIMEOUT_MS) }),
      },
      retry: { retries: 2, retryAfterBaseValue, doNotRetry: [400, 401, 403, 404, 405, 409, 410, 422, 429, 451] },
      throttle: {
        onRateLimit: waitOnce,
        onSecondaryRateLimit: waitOnce,
        ...((readsOnly || isLoopback(apiUrl)) && ({ write: UNPACED, notifications: UNPACED } as object)),
      },
    }),
  )
  // A proxy may drop the header that names the next page.
  octokit.hook.after('request', ({ data, headers }, { url }) => {
    const page = data as { length?: number; workflow_runs?: unknown[] } | undefined
    if (headers.link || !url.includes('per_page=') || (page?.workflow_runs ?? page)?.length !== PAGE_SIZE) return
    const next = new URL(url)
    next.searchParams.set('page', String(Number(next.searchParams.get('page') ?? 1) + 1))
    headers.link = `<${next.href}>; rel="next"`
  })
  return { octokit, repo: { owner: repository.owner, repo: repository.name }, mayWait, secondMs: retryAfterBaseValue }
}
