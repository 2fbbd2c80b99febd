import type { Finding } from '../../../core/finding.js'
import { ignoreMatcher } from '../../../core/ignore.js'
import { hasRun, type Signal } from '../../../core/signal.js'
import { groupBy } from '../../../lib/collections.js'
import { daysBetween } from '../../../lib/dates.js'
import { nameOf } from '../../../lib/paths.js'
import { valueOf } from '../../../lib/reading.js'
import type { Candidate } from '../context.js'
import type { FollowPath } from '../fixes/renames.js'
import { SEAMS } from '../fixes/seams.js'
import type { GitContext } from '../git-context.js'
import type { RadarMemory, TrackedTarget } from '../memory.js'
import { finding } from '../rules.js'
import { factsOf, withCurrentState, withSighting } from './carry.js'
import { readCures } from './cures.js'
import { identify, ranked, type Identified } from './identity.js'
import { annotated, followed, formerly } from './notes.js'

/** A struck target is carried this many windows more, so that its return is seen. */
const WINDOWS_KEPT = 3

export interface Targets extends Pick<RadarMemory, 'targets' | 'retired'> {
  /** Ranked. */
  shown: (Candidate & { id: string })[]
  more: Candidate[]
  findings: Finding[]
}

function targetFinding({ id, candidate }: Identified): Finding {
  const { kind, paths, reason, action, signal, evidence, age, functions, members } = candidate
  const [path = ''] = paths
  const draft = finding({
    rule: 'radar-target',
    path: paths[0],
    message: `${reason} ${action}.`.replaceAll(`\`${path}\``, () => `\`${nameOf(path)}\``),
    facts: factsOf(candidate),
    data: { kind, paths, functions, members, age },
    signal,
    evidence,
  })
  return { ...draft, id }
}

/** Without a record of the signal that found it, a target is judged only when all that could have found it ran. */
function wasLookedFor({ signal, kind }: TrackedTarget, signals: readonly Signal[], hasIssues: boolean): boolean {
  const ran = (name: string): boolean => signals.some((known) => known.name === name && hasRun(known))
  return signal === undefined ? ran(SEAMS) && (kind === 'seam' || hasIssues) : ran(signal)
}

function exceptionsOf({ sources: { config } }: GitContext): (target: TrackedTarget) => boolean {
  const matchers = config.ignore.map(ignoreMatcher)
  return ({ id, paths: [path] }) =>
    config.rules['radar-target'] === 'off' || matchers.some((matches) => matches({ id, path, rule: 'radar-target' }))
}

/** Ranks what the signals found, and reconciles it with the targets carried from earlier runs. */
export async function reconcileTargets(
  context: GitContext,
  found: { candidates: readonly Candidate[]; signals: readonly Signal[] },
  follow: FollowPath,
): Promise<Targets> {
  const { sources, previous, window, today, log } = context
  if (found.candidates.length + previous.targets.length === 0)
    return { shown: [], more: [], findings: [], targets: [], retired: previous.retired }
  const newest = (valueOf(log)?.current.at(-1) ?? valueOf(log)?.prior.at(-1))?.sha
  const carried = previous.targets.map((target) => followed(target, (path) => follow(path, newest)))
  const cures = await readCures(
    context,
    Math.min(window.start, ...carried.map(({ firstSeen }) => Date.parse(firstSeen))),
  )
  const isIgnored = exceptionsOf(context)

  const sightings = identify(ranked(found.candidates), carried, sources.workspace).map((sighting) => {
    const target = withCurrentState(withSighting(sighting, context, cures), sighting.candidate, context, cures)
    const old = sighting.carried?.paths[0]
    const hasMoved = target.kind === 'seam' && old !== undefined && !target.paths.includes(old)
    return { ...sighting, target: hasMoved ? { ...target, notes: formerly(target, old) } : target }
  })
  const active = sightings.filter(({ target }) => target.state === 'active')
  const open = active.filter(({ target }) => !isIgnored(target))
  const byKind = [...groupBy(open, ({ candidate }) => candidate.kind).values()]
  const shown = new Set(byKind.flatMap((group) => group.slice(0, sources.config.radar.targetsShown)))

  const seen = new Set(sightings.map(({ id }) => id))
  const unseen = carried.filter(({ id }) => !seen.has(id))
  const unchanged = new Set(
    unseen.flatMap((target) => (wasLookedFor(target, found.signals, cures.issues.size > 0) ? [] : target.id)),
  )
  const tracked = [
    ...sightings.filter((sighting) => sighting.carried ?? shown.has(sighting)).map(({ target }) => target),
    ...unseen.map((target) =>
      unchanged.has(target.id) ? target : withCurrentState(target, undefined, context, cures),
    ),
  ].filter((target) => !isIgnored(target))

  const isSpent = ({ id, struckOn }: TrackedTarget): boolean =>
    struckOn !== undefined && !seen.has(id) && daysBetween(struckOn, today) > WINDOWS_KEPT * window.days
  const kept = tracked.filter((target) => !isSpent(target))
  const retired = [
    ...(previous.retired ?? []).filter((id) => !tracked.some((target) => target.id === id)),
    ...tracked.filter(isSpent).map(({ id }) => id),
  ]
  return {
    shown: [...shown].map(({ id, candidate }) => ({ id, ...candidate })),
    more: open.filter((sighting) => !shown.has(sighting)).map(({ candidate }) => candidate),
    // Ignored ones too, so that the report lists them among its exceptions.
    findings: active.filter((sighting) => shown.has(sighting) || isIgnored(sighting.target)).map(targetFinding),
    targets: annotated(kept, unchanged, context),
    retired: retired.length > 0 ? retired : undefined,
  }
}
