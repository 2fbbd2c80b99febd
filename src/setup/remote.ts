import { findLabelled, Standstill } from '../bot/find-issue.js'
import { memoryOf, recall } from '../bot/recall.js'
import { hubOf } from '../bot/trust.js'
import { createClient, type Connection } from '../github/client.js'
import { explainFailure } from '../github/failures.js'
import { createTracker } from '../github/tracker.js'
import { available, unavailable } from '../model/reading.js'
import type { Sources } from '../model/sources.js'

async function readMemory(connection: Connection, local: Sources): Promise<Sources['memory']> {
  const hub = hubOf(createClient(connection, { readsOnly: true }))
  try {
    const issue = await findLabelled(hub, local.config.issue.label)
    return issue
      ? available(memoryOf(issue.number, (await recall(hub, issue, local)).state))
      : unavailable('there is no live issue')
  } catch (error) {
    return error instanceof Standstill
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
