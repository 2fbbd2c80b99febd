import { uniq } from 'es-toolkit'
import { ranSignal, unavailableSignal, type Signal } from '../../../core/signal.js'
import { groupBy } from '../../../lib/collections.js'
import { daysBetween } from '../../../lib/dates.js'
import { clipped, listed, plural } from '../../../lib/words.js'
import { gistOf } from '../commit-kind.js'
import type { Candidate, WindowCommit } from '../context.js'
import { cited, unitName } from '../units.js'
import type { Outcome } from './culprits.js'
import { blamedPairs, namedPairs, type Pair } from './pairs.js'
import { isMarkdown } from './patches.js'
import { asEvidence, asFix, isQualifyingFix, unitsOf, type FixSources } from './qualify.js'

export const FOLLOW_UPS = 'radar-follow-ups'

const PROMPT_DAYS = 7
/** The gravest last. */
const OUTCOMES: Outcome[] = ['fixed', 'regression', 'reverted']

/**
 * Features and refactorings. Where few commits have a prefix, those cannot be told by their subjects, so any change
 * will do but the first, and a fix that a seam already counts.
 */
export function possibleOrigins(
  { log }: FixSources,
  usesPrefixes: boolean,
  seams: readonly Candidate[],
): WindowCommit[] {
  const inSeams = new Set(seams.flatMap(({ fixes }) => fixes.map(({ sha }) => sha)))
  return log.current.filter(
    ({ sha, type, isBot, parents }) =>
      !isBot && (type === 'feat' || type === 'refactor' || (!usesPrefixes && parents.length > 0 && !inSeams.has(sha))),
  )
}

function advice(
  { origin, outcome }: Pair,
  place: string,
  pairs: readonly Pair[],
): Pick<Candidate, 'action' | 'acceptance'> {
  const change = cited(origin)
  if (outcome === 'reverted')
    return {
      action: `Decide whether the work of ${change} on ${place} comes back`,
      acceptance: 'it lands again with a test for what went wrong, or is dropped on purpose',
    }
  const untested = [...groupBy(pairs, ({ fix }) => fix.unit)]
    .filter(([, own]) => own.every(({ hasTest, paths }) => !hasTest && !paths.every(isMarkdown)))
    .map(([unit]) => unitName(unit))
  return untested.length > 0
    ? {
        action: `Check that a test covers what ${listed(untested, 3)} mended, starting at ${place}`,
        acceptance: `undoing ${untested.length > 1 ? 'any of those fixes' : 'that fix'} makes a test fail`,
      }
    : {
        action: `Look through the rest of ${change} for the same kind of gap, starting at ${place}`,
        acceptance: 'each gap found is fixed or filed',
      }
}

/** `pairs` share an origin's change, and are oldest first. */
function toCandidate([first, ...rest]: readonly Pair[]): Candidate[] {
  if (!first) return []
  const pairs = [first, ...rest]
  const gravest = pairs.reduce((a, b) => (OUTCOMES.indexOf(b.outcome) > OUTCOMES.indexOf(a.outcome) ? b : a))
  const { origin, outcome, fix } = gravest
  const fixes = pairs.map((pair) => pair.fix)
  const count = unitsOf(fixes).length
  const lag = Math.max(daysBetween(origin.day, fix.day), 0)
  const when = ['the same day', 'the next day'][lag] ?? `${lag} days later`
  const what = {
    reverted: `was reverted ${when}`,
    regression: `caused a regression, fixed ${when}`,
    fixed: count === 1 ? `needed a follow-up fix ${when}` : `needed ${count} follow-up fixes, the first ${when}`,
  }[outcome]
  const change = cited(origin)
  const gist = clipped(gistOf(origin.subject), 100)
  const paths = uniq(pairs.flatMap((pair) => pair.paths))
  const functions = first.functions
  const file = `\`${paths[0] ?? ''}\``
  const place = functions[0] === undefined ? file : `\`${functions[0]}\` in ${file}`
  return [
    {
      kind: 'follow-up',
      name: unitName(origin.unit).replace('#', 'pr-'),
      signal: FOLLOW_UPS,
      paths,
      fixes: fixes.map(asFix),
      members: [],
      functions,
      origin: { sha: origin.sha, unit: origin.unit, gist, outcome },
      headline: `${change} ${what}`,
      reason: `${change} (“${gist}”) ${what}, in ${file}.`,
      ...advice(gravest, place, pairs),
      age: 'recent',
      // A refactoring often only moved the faulty line, and a late fix is less often the origin's fault.
      score:
        (outcome === 'fixed' ? 0 : 100) +
        count +
        (origin.type === 'refactor' ? 0 : 0.5) +
        (lag > PROMPT_DAYS ? 0 : 0.25),
      evidence: [asEvidence(origin), ...fixes.map(asEvidence)],
    },
  ]
}

/** Changes that another change soon had to repair or undo. */
export async function findFollowUps(
  sources: FixSources,
  origins: readonly WindowCommit[],
): Promise<{ candidates: Candidate[]; signals: Signal[] }> {
  const named = namedPairs(sources)
  const fixes = sources.log.current.filter((fix) => isQualifyingFix(fix) && !named.explained.has(fix.sha))
  const { pairs, failure, cutOff } = await blamedPairs(sources, fixes, origins)
  const all = [...named.pairs, ...pairs].sort((a, b) => a.fix.time - b.fix.time)
  const candidates = [...groupBy(all, ({ origin }) => origin.unit).values()].flatMap(toCandidate)
  const yielded = [`${plural(candidates.length, 'change')} repaired or undone`, cutOff].filter(Boolean).join('; ')
  return {
    candidates,
    signals: [failure ? unavailableSignal(FOLLOW_UPS, failure) : ranSignal(FOLLOW_UPS, candidates.length, yielded)],
  }
}
