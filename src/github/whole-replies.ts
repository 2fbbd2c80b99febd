import type { GitHub } from '@actions/github/lib/utils'
import { IncompleteReply } from './failures.js'

type Reply = Partial<Record<'workflow_runs' | 'jobs' | 'errors', unknown> & { data: { repository?: unknown } | null }>

function isWhole(url: string, data: unknown): boolean {
  if (url.endsWith('/logs')) return true
  if (typeof data !== 'object' || data === null) return false
  const reply: Reply = data
  if (url.includes('per_page=')) return Array.isArray(reply.workflow_runs ?? reply.jobs ?? data)
  if (url.endsWith('/graphql')) return reply.errors !== undefined || Boolean(reply.data?.repository)
  return Object.keys(data).length > 0
}

/** Octokit hands on a reply that was cut short as text, which a caller would read as "there is none". */
export function wholeReplies(octokit: Pick<InstanceType<typeof GitHub>, 'hook' | 'request'>): void {
  octokit.hook.after('request', ({ data }, request) => {
    // The retry plugin looks for the request on the error.
    if (!isWhole(octokit.request.endpoint.parse(request).url, data))
      throw Object.assign(new IncompleteReply(), { request })
  })
}
