import type { History } from '../core/history.js'
import { isTransient } from '../github/failures.js'
import { branchHead } from '../github/git-data.js'
import type { BotClient } from './trust.js'

interface Run {
  client: BotClient
  history: History
  branch: string
  isRerun?: boolean
}

/**
 * Whether writing from this checkout could turn the live issue back. A first attempt may be a little behind its
 * branch, as long as it holds `written`, the commit that the issue was written from.
 */
export async function isOutdated({ client, history, branch, isRerun }: Run, written?: string): Promise<boolean> {
  const { head } = history
  if (head === null) return false
  const common = written === undefined || written === head ? written : await history.mergeBase(written, head)
  if (!isRerun && common === written) return false
  const tip = await branchHead(client, branch).catch((error: unknown) => {
    if (isTransient(error)) throw error
  })
  // The branch itself may have been set back.
  return tip === undefined ? common === head && written !== head : tip !== head
}
