import { pathMatcher } from '../../../model/globs.js'
import type { Unavailable } from '../../../model/reading.js'
import type { RadarSection } from '../../../model/sections/radar.js'
import { unavailableSignal, type Signal } from '../../../model/signal.js'
import type { Candidate } from '../context.js'
import type { Frame } from '../frame.js'
import { findFollowUps, FOLLOW_UPS, possibleOrigins } from './follow-ups.js'
import type { FollowPath } from './renames.js'
import { findSeams, SEAM_FUNCTIONS, SEAMS } from './seams.js'

interface FixSignals {
  candidates: Candidate[]
  signals: Signal[]
  setAside: RadarSection['setAside']
}

function notRead(cause: Unavailable): FixSignals {
  const signals = [SEAMS, SEAM_FUNCTIONS, FOLLOW_UPS].map((name) => unavailableSignal(name, cause))
  return { candidates: [], signals, setAside: { concentrated: [], ci: [] } }
}

/** The signals that need git alone. */
export async function fixSignals(frame: Frame, follow: FollowPath, usesPrefixes: boolean): Promise<FixSignals> {
  if (!frame.log.available) return notRead(frame.log)
  if (!frame.commits.available) return notRead(frame.commits)
  const sources = { frame, log: frame.log.value, follow, isExcluded: pathMatcher(frame.sources.config.radar.exclude) }
  const seams = await findSeams(sources)
  const followUps = await findFollowUps(sources, possibleOrigins(sources, usesPrefixes, seams.candidates))
  return {
    candidates: [...seams.candidates, ...followUps.candidates],
    signals: [...seams.signals, ...followUps.signals],
    setAside: seams.setAside,
  }
}
