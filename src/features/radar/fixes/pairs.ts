import { chunk } from 'es-toolkit'
import type { PathChange } from '../../../core/history.js'
import { groupBy } from '../../../lib/collections.js'
import { isProductPath, pathKind } from '../../../lib/path-kind.js'
import { unavailable, valueOf, type Unavailable } from '../../../lib/reading.js'
import type { WindowCommit } from '../context.js'
import { WHOLE_CLONE } from '../trunk-log.js'
import { mainAuthorOf } from './blame.js'
import { culpritFinder, type Outcome } from './culprits.js'
import { functionOf, liesPastHeader, MOST_FIXES_READ, readPatches } from './patches.js'
import { claimsToFix, editedFiles, isNarrow, type FixSources } from './qualify.js'
import { standingReverts } from './reverts.js'

const BLAMES_AT_ONCE = 4
const INLINE_TEST = /^\s{0,40}#\[(\w+::)?test\b/

/** A fix, and the earlier change that it repairs. */
export interface Pair {
  fix: WindowCommit
  origin: WindowCommit
  outcome: Outcome
  /** Where the two meet, by the files' names today. */
  paths: string[]
  /** In the first of `paths`. */
  functions: string[]
  hasTest: boolean
}

function productFiles(changes: readonly PathChange[], { isExcluded }: FixSources): PathChange[] {
  return changes.filter(({ path }) => isProductPath(path) && !isExcluded(path))
}

function changesTests({ changes }: WindowCommit): boolean {
  return changes.some(({ path }) => pathKind(path) === 'test')
}

function outcomeOf({ type, subject }: WindowCommit): Outcome {
  if (type === 'revert') return 'reverted'
  return /\bregress(ion|ed)\b(?! tests?)/i.test(subject) ? 'regression' : 'fixed'
}

function commonestFirst(names: readonly string[]): string[] {
  return [...groupBy(names, (name) => name)].sort((a, b) => b[1].length - a[1].length).map(([name]) => name)
}

/** Pairs by what a message says. `explained` holds the fixes that need no blame. */
export function namedPairs(sources: FixSources): { pairs: Pair[]; explained: Set<string> } {
  const { log, follow } = sources
  const culpritOf = culpritFinder(log)
  // A file that a revert deleted is still what it was about.
  const filesOf = ({ sha, changes }: WindowCommit): string[] =>
    productFiles(changes, sources).map(({ path }) => follow(path, sha).path ?? path)
  const byUnit = groupBy(log.current, ({ unit }) => unit)
  const stillOut = new Set(standingReverts(log).flatMap(({ revert, isRedone }) => (isRedone ? [] : revert.sha)))
  const pairs: Pair[] = []
  const explained = new Set<string>()
  for (const fix of log.current) {
    const isFix = claimsToFix(fix)
    const files = filesOf(fix)
    const culprit = files.length > 0 && (isFix || fix.type === 'unclassified') ? culpritOf(fix) : undefined
    if (!culprit) continue
    const { outcome } = culprit
    const origin = log.describe(culprit.origin)
    const own = new Set(byUnit.get(origin.unit)?.flatMap(filesOf))
    const shared = files.filter((path) => own.has(path))
    // A follow-up may only continue the work. It counts as a fix of a change in the window, in that change's files.
    if (outcome === 'fixed' && !(isFix && isNarrow(fix) && shared.length > 0)) continue
    explained.add(fix.sha)
    if (origin.unit === fix.unit || (outcome === 'reverted' && !stillOut.has(fix.sha))) continue
    if (fix.type === 'revert' && origin.type === 'revert') continue
    pairs.push({
      fix,
      origin,
      outcome,
      paths: shared.length > 0 ? shared : files,
      functions: [],
      hasTest: changesTests(fix),
    })
  }
  return { pairs, explained }
}

/** Pairs by who wrote the lines that a fix changed. */
export async function blamedPairs(
  sources: FixSources,
  fixes: readonly WindowCommit[],
  origins: readonly WindowCommit[],
): Promise<{ pairs: Pair[]; failure?: Unavailable; cutOff?: string }> {
  const { context, follow } = sources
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
  const suspects = fixes
    .map((fix) => ({ ...fix, files: productFiles(editedFiles(fix), sources) }))
    .filter((fix) => fix.files.some((file) => mayFollow(fix, file)))
  const wanted = suspects.slice(-MOST_FIXES_READ)
  const patches = await readPatches(context.sources.history, wanted)

  let { failure } = patches
  const pairOf = async (fix: (typeof wanted)[number]): Promise<Pair[]> => {
    const files = (patches.bySha.get(fix.sha) ?? []).filter(({ path }) => fix.files.some((file) => file.path === path))
    const author = await mainAuthorOf(context, fix, files, originsBySha)
    if (!author.available) failure = unavailable(author.reason, WHOLE_CLONE)
    const { sha = '', lines = [] } = valueOf(author) ?? {}
    const origin = originsBySha.get(sha)
    const living = commonestFirst(lines.map(({ path }) => path)).filter((path) => follow(path, fix.sha).path)
    if (!origin || living.length === 0) return []
    const addsTest = files.some(({ hunks }) => hunks.some(({ added }) => added.some((line) => INLINE_TEST.test(line))))
    return [
      {
        fix,
        origin,
        outcome: outcomeOf(fix),
        paths: living.flatMap((path) => follow(path, fix.sha).path ?? []),
        functions: commonestFirst(
          lines.flatMap(({ path, hunk }) =>
            path === living[0] && !liesPastHeader(hunk) ? (functionOf(path, hunk) ?? []) : [],
          ),
        ),
        hasTest: addsTest || changesTests(fix),
      },
    ]
  }
  const pairs: Pair[] = []
  for (const batch of chunk(wanted, BLAMES_AT_ONCE)) pairs.push(...(await Promise.all(batch.map(pairOf))).flat())
  const cutOff = suspects.length > wanted.length ? `only the newest ${MOST_FIXES_READ} fixes were traced` : undefined
  return { pairs, failure, cutOff }
}
