import type { Connection } from '../github/client.js'
import { createTracker } from '../github/tracker.js'
import { available, unavailable } from '../model/reading.js'
import type { Sources } from '../model/sources.js'

/** What a token adds to the sources. It writes nothing. */
export async function remoteSources(connection: Connection): Promise<Pick<Sources, 'tracker' | 'memory'>> {
  return { tracker: available(createTracker(connection)), memory: unavailable('there is no live issue') }
}
