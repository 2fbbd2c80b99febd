import { uniq } from 'es-toolkit'
import { dayOf, type Day } from '../../../lib/dates.js'
import { shortDigest } from '../../../lib/digest.js'
import { valueOf } from '../../../lib/reading.js'
import type { RadarContext } from '../context.js'
import { isStruckByHand, QUIET_RUNS, type TrackedUmbrella } from '../memory.js'
import type { Identified } from '../targets/identity.js'
import { ACTIVE_SCORE } from './churn.js'
import type { IssueIndex } from './issue-index.js'
import type { UmbrellaScore } from './section.js'
import type { Signature } from './signature.js'
import type { Observation } from './umbrellas.js'

const VERDICTS = { holding: 'holding', survived: 'class survived — recommend reopening', solved: 'solved' } as const
const BASELINES: Record<Signature['baseline'], string> = {
  observed: 'observed',
  legacy: 'legacy — no signature (reconstructed)',
  custom: 'filed-custom (non-comparable)',
}

function basisOf({ signature, cutoff }: Observation): string {
  const { weights, paths = [], errors = [], issues = [], elsewhere = [], commits = [] } = valueOf(signature) ?? {}
  const lists = [paths, errors, issues.map(String), elsewhere.map((ref) => JSON.stringify(ref)), commits]
  return shortDigest(
    valueOf(cutoff)?.pullRequest ?? null,
    weights ?? null,
    ...lists.map((list) => JSON.stringify([...list].sort())),
  )
}

function caveatOf({ signature, churn, logVeto }: Observation): string | undefined {
  if (!churn.available) return churn.reason
  return valueOf(signature)?.baseline === 'legacy' ? 'it needs a cluster signature' : logVeto
}

function streakOf(observation: Observation, before: TrackedUmbrella | undefined, today: Day): Day[] {
  const { cutoff, churn } = observation
  const isQuiet = valueOf(cutoff) && churn.available && churn.value.score < ACTIVE_SCORE && !caveatOf(observation)
  if (!isQuiet) return []
  const earlier = before?.basis === basisOf(observation) ? before.quietDays.filter((day) => day <= today) : []
  return uniq([...earlier, today]).slice(0, QUIET_RUNS)
}

function stateOf({ issue, cutoff, churn }: Observation, quietDays: readonly Day[]): TrackedUmbrella['state'] {
  if (quietDays.length >= QUIET_RUNS) return 'solved'
  const isAlive = churn.available && churn.value.score >= ACTIVE_SCORE
  return isAlive && issue.state === 'closed' && valueOf(cutoff) ? 'survived' : 'holding'
}

function scoreLine({ signature, cutoff, churn }: Observation, { window }: RadarContext): string {
  const { filed } = valueOf(signature) ?? {}
  const fix = valueOf(cutoff)
  const then = filed ? `${filed.score} (${filed.run})` : signature.available ? 'legacy' : 'unavailable'
  const now = churn.available ? `${churn.value.score} (${dayOf(window.start)}..${dayOf(window.end)})` : 'unavailable'
  const merged = fix ? `${dayOf(fix.time)} PR \`#${fix.pullRequest}\`` : cutoff.available ? 'not yet' : 'unknown'
  return `filed at ${then}, now ${now}, fix merged ${merged}`
}

/** The id of the target that shares issues with its class: one of this run, else one that is still carried. */
function targetOf(
  { previous }: RadarContext,
  { membership }: Observation,
  targets: readonly Identified[],
): string | undefined {
  const own = new Set(valueOf(membership)?.cases.map(({ number }) => `#${number}`))
  const found = targets.find(({ candidate }) => candidate.members.some((member) => own.has(`#${member}`)))
  const carried = previous.targets.find(
    ({ state, members }) => state !== 'struck' && members.some((member) => own.has(member)),
  )
  return (found ?? carried)?.id
}

export function umbrellaRow(
  context: RadarContext,
  observation: Observation,
  targets: readonly Identified[],
): { tracked: TrackedUmbrella; score: UmbrellaScore } {
  const { issue, signature, cutoff, churn } = observation
  const before = context.previous.umbrellas.find(({ number }) => number === issue.number)
  const isByHand = before !== undefined && isStruckByHand(before)
  // A failure to look is no reason to take back a strike, or to make it look like a person's.
  const isKept = before?.state === 'solved' && !isByHand && !churn.available && signature.available
  const quietDays = isByHand ? [] : streakOf(observation, before, dayOf(context.window.end))
  const state = isByHand || isKept ? 'solved' : stateOf(observation, quietDays)
  const caveat = caveatOf(observation)
  const detail = [
    `cluster ${valueOf(signature)?.cluster ?? 'none'}`,
    `baseline ${signature.available ? BASELINES[signature.value.baseline] : 'unreadable'}`,
    `quiet ${quietDays.length}/${QUIET_RUNS}${quietDays.length > 0 ? ` (${quietDays.join(', ')})` : ''}`,
    `class ${targetOf(context, observation, targets) ?? 'none'}`,
    isByHand ? 'struck by a person' : caveat,
  ]
  const fix = valueOf(cutoff)
  return {
    tracked: isKept
      ? before
      : {
          number: issue.number,
          state,
          row: `${scoreLine(observation, context)} → ${VERDICTS[state]}`,
          detail: detail.filter(Boolean).join(' · '),
          quietDays,
          basis: basisOf(observation),
        },
    score: {
      number: issue.number,
      title: issue.title,
      verdict: isByHand ? 'struck by a person' : VERDICTS[state],
      ...(churn.available ? { measured: churn.value } : {}),
      ...(fix ? { fix: { pullRequest: fix.pullRequest, date: dayOf(fix.time) } } : {}),
      ...(caveat === undefined ? {} : { caveat: `No quiet credit: ${caveat.replace(/\.$/, '')}.` }),
    },
  }
}

/** A carried row whose issue could not be read: it loses its score and its streak, and keeps a strike. */
function unobservedRow(before: TrackedUmbrella): TrackedUmbrella {
  if (before.state === 'solved') return before
  const filed = /filed at [^,]{1,200}/.exec(before.row)?.[0] ?? 'filed at unavailable'
  const merged = /fix merged [^→]{0,200}[^→ ]/.exec(before.row)?.[0] ?? 'fix merged unknown'
  return {
    ...before,
    state: 'holding',
    row: `${filed}, now unavailable, ${merged} → ${VERDICTS.holding}`,
    detail: before.detail.replace(/quiet \d\/\d(?: \([^)]*\))?/, `quiet 0/${QUIET_RUNS}`),
    quietDays: [],
  }
}

/** A row whose issue is gone, or no longer an umbrella, is dropped; one that could not be looked at is carried. */
export function carriedRows(
  { context, listing, umbrellas }: IssueIndex,
  observations: readonly Observation[],
): TrackedUmbrella[] {
  const isWhole = listing.available && listing.value.cutOff === undefined
  const isUnseen = (number: number): boolean =>
    umbrellas.some((issue) => issue.number === number) ||
    (!isWhole && !valueOf(listing)?.items.some((issue) => issue.number === number))
  return context.previous.umbrellas
    .filter(({ number }) => !observations.some(({ issue }) => issue.number === number) && isUnseen(number))
    .map(unobservedRow)
}
