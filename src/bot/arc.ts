import { readArc } from '../analyzers/radar/arc.js'
import type { Contents } from '../markdown/nodes.js'
import type { Sources } from '../model/sources.js'
import { arcReport } from '../render/radar-arc.js'

/** The reply to `/radar arc`. */
export function arcReply(sources: Sources): Contents {
  return arcReport(readArc(sources))
}
