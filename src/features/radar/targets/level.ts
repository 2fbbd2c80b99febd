import type { Severity } from '../../../core/finding.js'
import { wasMissed, type Signal } from '../../../core/signal.js'
import type { Config } from '../config.js'
import type { Candidate } from '../context.js'
import { SHARED_CAUSES } from '../fixes/shared-cause.js'
import { SIGNALS } from '../issues/links.js'
import type { TrackedTarget } from '../memory.js'
import type { Identified } from './identity.js'

type Level = NonNullable<TrackedTarget['level']>

/** The reasons for a box, the strongest first. A red trunk hides every other failure. */
const PROOFS: ((candidate: Candidate) => boolean)[] = [
  ({ kind }) => kind === 'red-trunk',
  ({ isReported }) => isReported === true,
  ({ rewrites }) => rewrites !== undefined,
]

/** Those with proof, then those with a shared word, then the rest. Equals keep their order. */
export function byProof({ candidate: a }: Identified, { candidate: b }: Identified): number {
  const place = (candidate: Candidate): number =>
    [...PROOFS.map((proves) => proves(candidate)), candidate.word !== undefined, true].indexOf(true)
  return place(a) - place(b)
}

/** A box stays while what it rested on cannot be read. */
export function hasProof({ candidate, carried }: Identified, signals: readonly Signal[]): boolean {
  if (PROOFS.some((proves) => proves(candidate))) return true
  if (carried?.level !== 'queue') return false
  const isUnread = (name: string): boolean => signals.some((signal) => signal.name === name && wasMissed(signal))
  return (
    (candidate.word !== undefined && isUnread(SHARED_CAUSES)) ||
    (candidate.kind === 'follow-up' && carried.members.length > 0 && isUnread(SIGNALS.fastFollows))
  )
}

/** Before `rules:` has its say. */
export function severityOf(isProven: boolean, { radar }: Config): Severity {
  return isProven || radar.checklist === 'all' ? 'warning' : 'notice'
}

/** `severity` is that of the target's finding, if it has one. The queue holds it exactly when it holds that finding. */
export function levelOf({ kind }: TrackedTarget, severity: Severity | undefined, config: Config): Level {
  const setting = config.rules['radar-target']
  const isQueued =
    severity === undefined
      ? config.radar.checklist === 'all' && setting !== 'notice'
      : (setting ?? severity) !== 'notice'
  return isQueued ? 'queue' : kind === 'class' ? 'report' : 'watching'
}
