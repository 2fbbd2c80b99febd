import { unavailableSignal, type Signal } from '../../../core/signal.js'
import { pathMatcher } from '../../../lib/globs.js'
import { isProductPath } from '../../../lib/path-kind.js'
import type { Unavailable } from '../../../lib/reading.js'
import type { Candidate } from '../context.js'
import type { GitContext } from '../git-context.js'
import type { RadarSection } from '../section.js'
import { findFollowUps, FOLLOW_UPS, possibleOrigins } from './follow-ups.js'
import { generatedAmong } from './generated.js'
import { claimsToFix } from './qualify.js'
import type { FollowPath } from './renames.js'
import { findSeams, SEAM_FUNCTIONS, SEAMS } from './seams.js'
import { SHARED_CAUSES, withSharedCauses } from './shared-cause.js'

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
export async function fixSignals(context: GitContext, follow: FollowPath, usesPrefixes: boolean): Promise<FixSignals> {
  if (!context.log.available) return notRead(context.log)
  if (!context.commits.available) return notRead(context.commits)
  const log = context.log.value
  const fixed = log.current
    .filter(claimsToFix)
    .flatMap(({ sha, changes }) => changes.flatMap(({ path }) => follow(path, sha).path ?? []))
  const generated = generatedAmong(fixed.filter(isProductPath), context.sources.workspace)
  const isListed = pathMatcher(context.sources.config.radar.exclude)
  const sources = { context, log, follow, isExcluded: (path: string) => generated.has(path) || isListed(path) }
  const seams = await findSeams(sources)
  const followUps = await findFollowUps(sources, possibleOrigins(sources, usesPrefixes, seams.candidates))
  const { candidates, failure } = await withSharedCauses(sources, [...seams.candidates, ...followUps.candidates])
  return {
    candidates,
    signals: [...seams.signals, ...followUps.signals, ...(failure ? [unavailableSignal(SHARED_CAUSES, failure)] : [])],
    setAside: seams.setAside,
  }
}
