import type { Sources } from '../features/index.js'
import { readArc } from '../features/radar/arc.js'
import { arcReport } from '../features/radar/view/arc.js'
import type { Contents } from '../lib/markdown/nodes.js'

/** The reply to `/radar arc`. */
export function arcReply(sources: Sources): Contents {
  return arcReport(readArc(sources))
}
