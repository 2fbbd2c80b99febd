import type { Severity } from '../../../core/finding.js'
import { wasMissed, type Signal } from '../../../core/signal.js'
import type { Config } from '../config.js'
import type { Candidate } from '../context.js'
import { SHARED_CAUSES } from '../fixes/shared-cause.js'
import { SIGNALS } from '../issues/links.js'
import type { TrackedTarget } from '../memory.js'
import type { Identified } from './identity.js'

type Level = NonNullable<TrackedTarget['level']>

type Test = (candidate: Candidate) => boolean

/** A red trunk hides every other failure, and a bug report means that users have met the fault. */
const URGENT: Test[] = [({ kind }) => kind === 'red-trunk', ({ isReported }) => isReported === true]
/** The reasons for a box, the strongest first. */
const PROOFS: Test[] = [...URGENT, ({ rewrites }) => rewrites !== undefined]

/** Orders by the first test that each passes. Equals keep their order. */
function byFirstOf(tests: readonly Test[]): (a: Identified, b: Identified) => number {
  const place = ({ candidate }: Identified): number => [...tests.map((test) => test(candidate)), true].indexOf(true)
  return (a, b) => place(a) - place(b)
}

export const byUrgency = byFirstOf(URGENT)
export const byProof = byFirstOf([...PROOFS, ({ word }) => word !== undefined])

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
