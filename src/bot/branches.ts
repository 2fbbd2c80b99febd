import { statusOf } from '../github/failures.js'
import { branchHead } from '../github/git-data.js'
import type { BotClient } from './trust.js'

const FOLDER = 'decay-radar'

/** Git has no room for `decay-radar/x` beside a branch `decay-radar`. There, ours is `decay-radar-x`. */
export async function onOurBranch<T>(
  client: BotClient,
  name: string,
  work: (branch: string) => Promise<T>,
): Promise<T> {
  try {
    return await work(`${FOLDER}/${name}`)
  } catch (error) {
    const mayBeBlocked = statusOf(error) === 422 || statusOf(error) === 409
    if (!mayBeBlocked || (await branchHead(client, FOLDER)) === undefined) throw error
    return work(`${FOLDER}-${name}`)
  }
}
