import { uniq, words } from 'es-toolkit'
import type { FilePatch } from '../../../core/history.js'
import { groupBy } from '../../../lib/collections.js'
import type { Unavailable } from '../../../lib/reading.js'
import { termsOf } from '../../../lib/terms.js'
import { gistOf } from '../commit-kind.js'
import type { Candidate, WindowCommit } from '../context.js'
import type { Rewrites } from '../section.js'
import { readPatches } from './patches.js'
import { unitsOf, type FixSources } from './qualify.js'

export const SHARED_CAUSES = 'radar-shared-causes'

const SAID_OF_ANY_FIX =
  'fix bug issue correct correctly properly handle prevent avoid ensure make add don doesn instead'
const LONGEST_TRIVIAL_LINE = 12
const COMMENT_OR_IMPORT = /^(\/\/|\/\*|\*|#|--|<!--|(import|from|use|require)\b)/
const SHARE_THAT_REWRITES = 1 / 4

function stemsOf(text: string): string[] {
  return uniq(termsOf(text).map((term) => term.replace(/(?<=...)(ing|ed|e)$/u, '')))
}

/** A word, as one of them spells it, that at least two and at least half of the fixes' subjects share. */
export function sharedWord(subjects: readonly string[], path: string): string | undefined {
  const gists = subjects.filter((subject) => !/^revert/i.test(subject)).map(gistOf)
  const dropped = new Set(stemsOf(`${path} ${SAID_OF_ANY_FIX}`))
  const stems = gists.flatMap(stemsOf).filter((stem) => !dropped.has(stem))
  const [commonest] = [...groupBy(stems, (stem) => stem)]
    .filter(([, { length }]) => length >= 2 && 2 * length >= gists.length)
    .sort((a, b) => b[1].length - a[1].length || b[0].length - a[0].length)
  if (!commonest) return undefined
  const [stem] = commonest
  const spellings = gists.flatMap((gist) => words(gist)).filter((word) => stemsOf(word).includes(stem))
  return spellings.sort((a, b) => a.length - b.length)[0]?.toLowerCase() ?? stem
}

function tellingLines({ path, hunks }: FilePatch, side: 'added' | 'removed'): string[] {
  return hunks
    .flatMap((hunk) => hunk[side].map((line) => line.trim()))
    .filter((line) => line.length > LONGEST_TRIVIAL_LINE && !COMMENT_OR_IMPORT.test(line))
    .map((line) => `${path}\0${line}`)
}

/** The changes that removed a line which an earlier fix had added, if they are at least a quarter of all. */
function rewritesAmong(
  fixes: readonly WindowCommit[],
  patchesOf: (fix: WindowCommit) => FilePatch[],
): Rewrites | undefined {
  const addedBy = new Map<string, Set<string>>()
  const rewritten: { unit: string; line: string }[] = []
  for (const fix of fixes) {
    const { unit } = fix
    const files = patchesOf(fix)
    for (const line of new Set(files.flatMap((file) => tellingLines(file, 'removed'))))
      if ([...(addedBy.get(line) ?? [])].some((author) => author !== unit)) rewritten.push({ unit, line })
    for (const line of files.flatMap((file) => tellingLines(file, 'added')))
      addedBy.set(line, (addedBy.get(line) ?? new Set<string>()).add(unit))
  }
  const by = uniq(rewritten.map(({ unit }) => unit))
  const isEnough = by.length > 0 && by.length >= SHARE_THAT_REWRITES * unitsOf(fixes).length
  return isEnough ? { by, lines: uniq(rewritten.map(({ line }) => line)).length } : undefined
}

/** Adds the two signs that a target's fixes have one cause. Lines are read only where the subjects share a word. */
export async function withSharedCauses(
  { context, log, follow }: FixSources,
  found: readonly Candidate[],
): Promise<{ candidates: Candidate[]; failure?: Unavailable }> {
  const bySha = new Map(log.current.map((commit) => [commit.sha, commit]))
  const pathToday = (path: string, sha: string): string => follow(path, sha).path ?? path
  const worded = found.map((candidate) => ({
    ...candidate,
    word: sharedWord(
      candidate.fixes.map(({ subject }) => subject),
      candidate.paths[0] ?? '',
    ),
  }))
  const suspects = worded.filter(({ word }) => word !== undefined)
  const paths = new Set(suspects.flatMap((candidate) => candidate.paths))
  const shas = new Set(suspects.flatMap(({ fixes }) => fixes.map(({ sha }) => sha)))
  const wanted = log.current
    .filter(({ sha }) => shas.has(sha))
    .map(({ sha, changes }) => ({ sha, files: changes.filter(({ path }) => paths.has(pathToday(path, sha))) }))
  const patches = await readPatches(context.sources.history, wanted, { linesOnly: true })

  const candidates = worded.map((candidate) => {
    if (candidate.word === undefined) return candidate
    const fixes = candidate.fixes.flatMap(({ sha }) => bySha.get(sha) ?? [])
    const patchesOf = ({ sha }: WindowCommit): FilePatch[] =>
      (patches.bySha.get(sha) ?? [])
        .map((file) => ({ ...file, path: pathToday(file.path, sha) }))
        .filter(({ path }) => candidate.paths.includes(path))
    return { ...candidate, rewrites: rewritesAmong(fixes, patchesOf) }
  })
  return { candidates, failure: patches.failure }
}
