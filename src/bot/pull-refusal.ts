import type { RepositoryLinks } from '../core/links.js'
import { isForbidden } from '../github/failures.js'
import { messageOf } from '../lib/errors.js'

const SETTING = 'turn on “Allow GitHub Actions to create and approve pull requests” under Settings › Actions › General'

/** What to tell a person when we may not open a pull request. Any other failure is thrown on. */
export function whyNoPull(error: unknown): string {
  if (/not permitted to create/i.test(messageOf(error))) return `To have it opened for you, ${SETTING}.`
  if (isForbidden(error)) return `To have it opened for you, grant \`pull-requests: write\`, and ${SETTING}.`
  throw error
}

export function compareLink({ repository }: RepositoryLinks, base: string, branch: string): string {
  return `${repository?.url ?? ''}/compare/${encodeURIComponent(base)}...${branch}?expand=1`
}
