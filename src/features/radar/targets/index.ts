import { partition } from 'es-toolkit'
import type { Finding, Severity } from '../../../core/finding.js'
import { commentMatcher, ignoreMatcher } from '../../../core/ignore.js'
import { hasRun, type Signal } from '../../../core/signal.js'
import { groupBy } from '../../../lib/collections.js'
import { daysBetween } from '../../../lib/dates.js'
import { valueOf } from '../../../lib/reading.js'
import type { Config } from '../config.js'
import type { Candidate } from '../context.js'
import type { FollowPath } from '../fixes/renames.js'
import { SEAMS } from '../fixes/seams.js'
import type { GitContext } from '../git-context.js'
import { isQueuedTarget, type RadarMemory, type TrackedTarget } from '../memory.js'
import { finding } from '../rules.js'
import { factsOf, withCurrentState, withSighting } from './carry.js'
import { readCures } from './cures.js'
import { identify, ranked, type Identified } from './identity.js'
import { byProof, byUrgency, hasProof, levelOf, severityOf } from './level.js'
import { annotated, followed, formerly } from './notes.js'
import { messageOf } from './wording.js'

/** A struck or lapsed target is carried this many windows more, so that its return is seen. */
const WINDOWS_KEPT = 3

export interface Targets extends Pick<RadarMemory, 'targets' | 'retired' | 'lapsed'> {
  /** The urgent ones, then by kind and by how often they were fixed. `findings` and `targets` are in the queue's order. */
  shown: (Candidate & { id: string })[]
  more: Candidate[]
  findings: Finding[]
}

function targetFinding({ id, candidate }: Identified, severity: Severity): Finding {
  const { kind, paths, signal, evidence, age, functions, members, word, rewrites } = candidate
  const draft = finding({
    rule: 'radar-target',
    path: paths[0],
    severity,
    message: messageOf(candidate),
    facts: factsOf(candidate),
    data: { kind, paths, functions, members, age, word, rewrites },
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

/** The same that the findings get, so that the memory agrees with them. */
function exceptionsOf(
  { sources: { config, workspace } }: GitContext,
  subjects: readonly { paths: string[] }[],
): (target: TrackedTarget) => boolean {
  const mains = subjects.flatMap(({ paths }) => paths.slice(0, 1))
  const matchers = [...config.ignore.map(ignoreMatcher), commentMatcher(mains, workspace)]
  return ({ id, paths: [path] }) =>
    config.rules['radar-target'] === 'off' || matchers.some((matches) => matches({ id, path, rule: 'radar-target' }))
}

/** The first of each kind, and the first of those with proof, which busier files must not crowd out. */
function firstOfEachKind<T extends Identified>(
  open: readonly T[],
  isProven: (one: T) => boolean,
  { targetsShown: most, checklist }: Config['radar'],
): Set<T> {
  const byKind = [...groupBy(open, ({ candidate }) => candidate.kind).values()]
  const first = byKind.flatMap((group) => [
    ...group.slice(0, most),
    ...(checklist === 'all' ? [] : group.filter(isProven).sort(byProof).slice(0, most)),
  ])
  return new Set(first.sort(byUrgency))
}

/** Quiet for a window, a target lapses: it leaves Watching, and only what identifies it and its age are kept. */
function withoutLapsed(
  targets: readonly TrackedTarget[],
  { sources, today, window }: GitContext,
): Pick<RadarMemory, 'targets' | 'lapsed'> {
  const windowsQuiet = ({ state, quietSince = today }: TrackedTarget): number =>
    state === 'quiet' && sources.config.radar.checklist !== 'all' ? daysBetween(quietSince, today) / window.days : 0
  const [gone, kept] = partition(targets, (target) => windowsQuiet(target) >= 1)
  const lapsed = gone
    .filter((target) => windowsQuiet(target) <= 1 + WINDOWS_KEPT)
    .map((target) => ({ ...target, items: [], notes: [], guesses: undefined }))
  return { targets: kept, lapsed: lapsed.length > 0 ? lapsed : undefined }
}

/** Ranks what the signals found, and reconciles it with the targets carried from earlier runs. */
export async function reconcileTargets(
  context: GitContext,
  found: { candidates: readonly Candidate[]; signals: readonly Signal[] },
  follow: FollowPath,
): Promise<Targets> {
  const { sources, previous, window, today, log } = context
  const { config } = sources
  const remembered = [...previous.targets, ...(previous.lapsed ?? [])]
  if (found.candidates.length + remembered.length === 0)
    return { shown: [], more: [], findings: [], targets: [], retired: previous.retired }
  const newest = (valueOf(log)?.current.at(-1) ?? valueOf(log)?.prior.at(-1))?.sha
  const carried = remembered.map((target) => followed(target, (path) => follow(path, newest)))
  const cures = await readCures(
    context,
    Math.min(window.start, ...carried.map(({ firstSeen }) => Date.parse(firstSeen))),
  )
  const isIgnored = exceptionsOf(context, [...found.candidates, ...carried])

  const sightings = identify(ranked(found.candidates), carried, sources.workspace).map((sighting) => {
    const target = withCurrentState(withSighting(sighting, context, cures), sighting.candidate, context, cures)
    const old = sighting.carried?.paths[0]
    const hasMoved = target.kind === 'seam' && old !== undefined && !target.paths.includes(old)
    return { ...sighting, target: hasMoved ? { ...target, notes: formerly(target, old) } : target }
  })
  const active = sightings.filter(({ target }) => target.state === 'active')
  const open = active.filter(({ target }) => !isIgnored(target))
  const isProven = (sighting: Identified): boolean => hasProof(sighting, found.signals)
  const shown = firstOfEachKind(open, isProven, config.radar)
  // Ignored ones too, so that the report lists them among its exceptions.
  const findings = [...shown, ...active.filter(({ target }) => isIgnored(target))]
    .sort(byProof)
    .map((sighting) => targetFinding(sighting, severityOf(isProven(sighting), config)))

  const seen = new Set(sightings.map(({ id }) => id))
  const unseen = carried.filter(({ id }) => !seen.has(id))
  const unchanged = new Set(
    unseen.flatMap((target) => (wasLookedFor(target, found.signals, cures.issues.size > 0) ? [] : target.id)),
  )
  const tracked = [
    ...sightings
      .filter((sighting) => sighting.carried ?? shown.has(sighting))
      .sort(byProof)
      .map(({ target }) => target),
    ...unseen.map((target) =>
      unchanged.has(target.id) ? target : withCurrentState(target, undefined, context, cures),
    ),
  ].filter((target) => !isIgnored(target))

  const isSpent = ({ id, struckOn }: TrackedTarget): boolean =>
    struckOn !== undefined && !seen.has(id) && daysBetween(struckOn, today) > WINDOWS_KEPT * window.days
  const withLevel = (target: TrackedTarget): TrackedTarget => {
    const { id, kind, state } = target
    const isHeld = unchanged.has(id) && kind !== 'class' && state === 'active' && isQueuedTarget(target)
    const severity = isHeld ? 'warning' : findings.find((one) => one.id === id)?.severity
    return { ...target, level: levelOf(target, severity, config) }
  }
  const { targets, lapsed } = withoutLapsed(tracked.filter((target) => !isSpent(target)).map(withLevel), context)
  const retired = [
    ...(previous.retired ?? []).filter((id) => !tracked.some((target) => target.id === id)),
    ...tracked.filter(isSpent).map(({ id }) => id),
  ]
  return {
    shown: [...shown].map(({ id, candidate }) => ({ id, ...candidate })),
    more: open.filter((sighting) => !shown.has(sighting)).map(({ candidate }) => candidate),
    findings,
    targets: annotated(targets, unchanged, context),
    lapsed,
    retired: retired.length > 0 ? retired : undefined,
  }
}
