import { findLabelled, UnwritableIssue } from '../bot/find-issue.js'
import { memoryOf, readLiveIssue } from '../bot/read-issue.js'
import { botClient } from '../bot/trust.js'
import type { Sources } from '../features/index.js'
import { createClient, type Connection } from '../github/client.js'
import { explainFailure } from '../github/failures.js'
import { createTracker } from '../github/tracker.js'
import { available, unavailable } from '../lib/reading.js'

async function readMemory(connection: Connection, local: Sources): Promise<Sources['memory']> {
  const client = botClient(createClient(connection, { readsOnly: true }))
  try {
    const issue = await findLabelled(client, local.config.issue.label)
    return issue
      ? available(memoryOf(issue.number, (await readLiveIssue(client, issue, local)).state))
      : unavailable('there is no live issue')
  } catch (error) {
    return error instanceof UnwritableIssue
      ? unavailable(error.message.replace(/\.$/, ''))
      : explainFailure(error, 'issues: read')
  }
}

/** What a token adds to the sources. It writes nothing. */
export async function remoteSources(
  connection: Connection,
  local: Sources,
  { withMemory = true } = {},
): Promise<Pick<Sources, 'tracker' | 'memory'>> {
  return {
    tracker: available(createTracker(connection)),
    memory: withMemory ? await readMemory(connection, local) : local.memory,
  }
}
