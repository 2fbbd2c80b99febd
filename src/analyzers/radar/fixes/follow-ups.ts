import { gistOf } from '../../../evidence/commit-kind.js'
import { isProductPath, pathKind } from '../../../evidence/path-kind.js'
import { groupBy, unique } from '../../../model/collections.js'
import { daysBetween } from '../../../model/dates.js'
import type { PathChange } from '../../../model/history.js'
import { unavailable, type Unavailable } from '../../../model/reading.js'
import { ranSignal, unavailableSignal, type Signal } from '../../../model/signal.js'
import { clipped, listed, plural } from '../../../model/words.js'
import type { Candidate, WindowCommit } from '../context.js'
import { WHOLE_CLONE } from '../trunk-log.js'
import { unitName } from '../units.js'
import { mainAuthorOf } from './blame.js'
import { culpritFinder, type Outcome } from './culprits.js'
import { functionOf, MOST_FIXES_READ, readPatches } from './patches.js'
import { asEvidence, asFix, claimsToFix, editedFiles, isNarrow, unitsOf, type FixSources } from './qualify.js'

export const FOLLOW_UPS = 'radar-follow-ups'

const BLAMES_AT_ONCE = 4
const PROMPT_DAYS = 7
/** The gravest last. */
const OUTCOMES: Outcome[] = ['fixed', 'regression', 'reverted']

interface Pair {
  fix: WindowCommit
  origin: WindowCommit
  outcome: Outcome
  /** The product files of the fix, by their names today. */
  paths: string[]
  functions: string[]
}

function productFiles(changes: readonly PathChange[], { isExcluded }: FixSources): PathChange[] {
  return changes.filter(({ path }) => isProductPath(path) && !isExcluded(path))
}

/** A file that a revert deleted is still what it was about. */
function namesToday(paths: readonly string[], { sha }: WindowCommit, { follow }: FixSources): string[] {
  return paths.map((path) => follow(path, sha).path ?? path)
}

/** What a message says outranks blame. Only a revert or a stated regression reaches back past the window. */
function namedPairs(sources: FixSources): { pairs: Pair[]; explained: Set<string> } {
  const { frame, log } = sources
  const culpritOf = culpritFinder(log)
  const pairs: Pair[] = []
  const explained = new Set<string>()
  for (const fix of log.current) {
    const isFix = claimsToFix(fix)
    const files = productFiles(fix.changes, sources).map(({ path }) => path)
    const culprit = files.length > 0 && (isFix || fix.type === 'unclassified') ? culpritOf(fix) : undefined
    if (!culprit || (culprit.outcome === 'fixed' && !(isFix && isNarrow(fix)))) continue
    explained.add(fix.sha)
    const origin = log.describe(culprit.origin)
    const isOld = culprit.outcome === 'fixed' && origin.time < frame.window.start
    // Reverting a revert lands the work again.
    if (origin.unit === fix.unit || isOld || (fix.type === 'revert' && origin.type === 'revert')) continue
    pairs.push({ fix, origin, outcome: culprit.outcome, paths: namesToday(files, fix, sources), functions: [] })
  }
  return { pairs, explained }
}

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

async function blamedPairs(
  sources: FixSources,
  fixes: readonly WindowCommit[],
  origins: readonly WindowCommit[],
): Promise<{ pairs: Pair[]; failure?: Unavailable; cutOff?: string }> {
  const { frame, follow } = sources
  const originsBySha = new Map(origins.map((origin) => [origin.sha, origin]))
  const touches = origins.flatMap((origin) =>
    origin.changes.map(({ path }) => ({ path: follow(path, origin.sha).path, origin })),
  )
  const touchesByPath = groupBy(touches, ({ path }) => path)
  // Blame costs a process for each file, so it is asked only where it could name an origin.
  const mayFollow = (fix: WindowCommit, { path }: PathChange): boolean => {
    const today = follow(path, fix.sha).path
    const earlier = today === undefined ? [] : (touchesByPath.get(today) ?? [])
    return earlier.some(({ origin }) => origin.unit !== fix.unit && origin.time <= fix.time)
  }
  const wanted = fixes
    .map((fix) => ({ ...fix, files: productFiles(editedFiles(fix), sources) }))
    .filter((fix) => fix.files.some((file) => mayFollow(fix, file)))
  const patches = await readPatches(frame.sources.history, wanted)

  let { failure } = patches
  const pairOf = async (fix: (typeof wanted)[number]): Promise<Pair[]> => {
    const files = (patches.bySha.get(fix.sha) ?? []).filter(({ path }) => fix.files.some((file) => file.path === path))
    const author = await mainAuthorOf(frame, fix, files)
    if (!author.available) failure = unavailable(author.reason, WHOLE_CLONE)
    const origin = author.available ? originsBySha.get(author.value ?? '') : undefined
    if (!origin || origin.unit === fix.unit) return []
    const own = new Set(
      namesToday(
        origin.changes.map(({ path }) => path),
        origin,
        sources,
      ),
    )
    const [main, ...others] = files
      .map((file) => ({ ...file, path: follow(file.path, fix.sha).path ?? '' }))
      .filter(({ path }) => own.has(path))
      .map((file) => ({ ...file, size: file.hunks.reduce((sum, { removed }) => sum + removed.length, 0) }))
      .sort((a, b) => b.size - a.size)
    if (!main) return []
    const functions = main.hunks.flatMap((hunk) => (hunk.removed.length > 0 && functionOf(main.path, hunk)) || [])
    const outcome = /\bregress(ion|ed)\b(?! tests?)/i.test(fix.subject) ? 'regression' : 'fixed'
    return [{ fix, origin, outcome, paths: [main, ...others].map(({ path }) => path), functions }]
  }
  const pairs: Pair[] = []
  for (let start = 0; start < wanted.length; start += BLAMES_AT_ONCE)
    pairs.push(...(await Promise.all(wanted.slice(start, start + BLAMES_AT_ONCE).map(pairOf))).flat())
  const cutOff = wanted.length > MOST_FIXES_READ ? `only the newest ${MOST_FIXES_READ} fixes were traced` : undefined
  return { pairs, failure, cutOff }
}

function advice(
  outcome: Outcome,
  change: string,
  place: string,
  fixes: readonly WindowCommit[],
): Pick<Candidate, 'action' | 'acceptance'> {
  if (outcome === 'reverted')
    return {
      action: `Decide whether ${change} comes back to ${place}`,
      acceptance: 'it lands again with a test for what went wrong, or is dropped on purpose',
    }
  const hasTest = ({ changes }: WindowCommit): boolean => changes.some(({ path }) => pathKind(path) === 'test')
  const untested = unitsOf(fixes).filter((unit) => !fixes.some((fix) => fix.unit === unit && hasTest(fix)))
  return untested.length > 0
    ? {
        action: `Check that a test covers what ${listed(untested.map(unitName), 3)} mended in ${place}, since no test file changed there`,
        acceptance: 'undoing the fix makes a test fail',
      }
    : {
        action: `Look through the rest of ${change}, starting at ${place}, for gaps like the one already fixed`,
        acceptance: 'each gap found has a test',
      }
}

/** `pairs` share an origin's change, and are oldest first. */
function toCandidate([first, ...rest]: readonly Pair[]): Candidate[] {
  if (!first) return []
  const pairs = [first, ...rest]
  const { origin, outcome, fix } = pairs.reduce((a, b) =>
    OUTCOMES.indexOf(b.outcome) > OUTCOMES.indexOf(a.outcome) ? b : a,
  )
  const fixes = pairs.map((pair) => pair.fix)
  const count = unitsOf(fixes).length
  const lag = Math.max(daysBetween(origin.day, fix.day), 0)
  const when = lag === 0 ? 'the same day' : `${plural(lag, 'day')} later`
  const what = {
    reverted: `was reverted ${when}`,
    regression: `caused a regression, fixed ${when}`,
    fixed: count === 1 ? `needed a follow-up fix ${when}` : `needed ${count} follow-up fixes, the first ${when}`,
  }[outcome]
  const change = unitName(origin.unit)
  const gist = clipped(gistOf(origin.subject), 100)
  const paths = unique(pairs.flatMap((pair) => pair.paths))
  const functions = unique(first.functions)
  const file = `\`${paths[0] ?? ''}\``
  const place = functions[0] === undefined ? file : `\`${functions[0]}\` of ${file}`
  return [
    {
      kind: 'follow-up',
      name: change.replace('#', 'pr-'),
      signal: FOLLOW_UPS,
      paths,
      fixes: fixes.map(asFix),
      members: [],
      functions,
      origin: { sha: origin.sha, unit: origin.unit, gist, outcome },
      headline: `${change} ${what}`,
      reason: `${change} (“${gist}”) ${what}, in ${file}.`,
      ...advice(outcome, change, place, fixes),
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
  const fixes = sources.log.current.filter((fix) => claimsToFix(fix) && isNarrow(fix) && !named.explained.has(fix.sha))
  const { pairs, failure, cutOff } = await blamedPairs(sources, fixes, origins)
  const all = [...named.pairs, ...pairs].sort((a, b) => a.fix.time - b.fix.time)
  const candidates = [...groupBy(all, ({ origin }) => origin.unit).values()].flatMap(toCandidate)
  return {
    candidates,
    signals: [failure ? unavailableSignal(FOLLOW_UPS, failure) : ranSignal(FOLLOW_UPS, candidates.length, cutOff)],
  }
}
