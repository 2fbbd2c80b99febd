import { memoize, minBy, uniq } from 'es-toolkit'
import { citationFinder } from '../../citations/about.js'
import type { Subject, Writing, Writings } from '../../core/why.js'
import type { FileTree, Workspace } from '../../core/workspace.js'
import { matchingPaths } from '../../lib/globs.js'
import { mapInTime } from '../../lib/time-limit.js'
import type { Sources } from './config.js'
import { guardedPaths, inScope, splitGlobs } from './guardian/match.js'
import { readGuardianFiles, type GuardianDecision } from './guardian/read.js'
import { citedIds, mayCiteIds, MOST_FILES_READ, type CitedId } from './pull-request/cited-ids.js'
import { declaredScope, type ScopePattern } from './pull-request/declared.js'
import { firstSentence, gistOf } from './pull-request/gist.js'
import { citingReach, ownText } from './pull-request/scope.js'
import { sideOf } from './pull-request/versions.js'
import { forgeBranchOf } from './read.js'
import type { Decision } from './reading/record.js'

type Match = Pick<Writing, 'line' | 'reason' | 'breadth'>
type ScopeFinder = (scope: readonly ScopePattern[], files: readonly string[]) => Match | undefined

interface Found {
  writings: Writing[]
  /** Those whose patterns ran too long. */
  late: { path: string }[]
}

/** Finds the narrowest of a decision's patterns that covers one of the files. */
function scopeFinder(tree: FileTree): ScopeFinder {
  const breadthOf = memoize((glob: string) => Math.max(matchingPaths(glob, tree.files).length, 1))
  return (scope, files) => {
    const { exclusions } = splitGlobs(scope)
    const matches = scope
      .filter(({ glob }) => !glob.startsWith('!') && inScope([glob], exclusions, files).length > 0)
      .map(({ glob, line }) => ({ line, reason: `governs \`${glob}\``, breadth: breadthOf(glob) }))
    return minBy(matches, ({ breadth }) => breadth)
  }
}

/** In a large folder, git finds the few files that are worth reading. */
async function idsIn({ files }: Subject, workspace: Workspace): Promise<CitedId[]> {
  const code = files.filter(mayCiteIds)
  const holding = code.length > MOST_FILES_READ && new Set(await workspace.filesHolding(['ADR', 'Adr', 'adr']))
  const paths = holding ? code.filter((path) => holding.has(path)) : code
  return citedIds(
    paths.map((path) => ({ path })),
    workspace,
  )
}

async function recordsAbout(
  subject: Subject,
  all: Decision[],
  { workspace: tree, repository }: Sources,
  scopeOf: ScopeFinder,
): Promise<Found> {
  const inForce = all.filter((record) => record.inForce)
  const citing = citingReach(all, all.length > 0 ? await idsIn(subject, tree) : [])
  const citationIn = citationFinder(subject, tree, { withFoldersAbove: true, repository })
  const { results, late } = mapInTime(inForce, (record) => {
    const scope = declaredScope(record)
    const isExcluded = inScope(splitGlobs(scope).exclusions, [], subject.files).length === subject.files.length
    return { declared: scopeOf(scope, subject.files), isExcluded }
  })
  const found = inForce.flatMap((record) => {
    const { declared, isExcluded } = results.get(record) ?? {}
    const [id] = citing.get(record) ?? []
    const named: Match | undefined = id && { reason: `is named in \`${id.file}:${id.line}\``, breadth: 1 }
    const cited = isExcluded ? undefined : citationIn(ownText(record))
    // A declared path is a citation too.
    const isNews = cited !== undefined && cited.breadth < (declared?.breadth ?? Infinity)
    const matches = [declared, named, isNews ? cited : undefined].filter((match) => match !== undefined)
    const closest = minBy(matches, ({ breadth }) => breadth)
    if (!closest) return []
    const { path, title } = record
    const reason = uniq(matches.map((match) => match.reason)).join(', and ')
    const writing = { path, id: record.id, title, sentence: gistOf(record), ...closest, reason }
    return { writing, isInferred: !declared && !named }
  })
  const bindingFirst = found.sort((a, b) => Number(a.isInferred) - Number(b.isInferred))
  return { writings: bindingFirst.map(({ writing }) => writing), late }
}

function guardsOf({ files }: Subject, decisions: readonly GuardianDecision[], scopeOf: ScopeFinder): Found {
  const unknownChange = { paths: files, hunksOf: () => undefined, linesOf: () => [] }
  const { results, late } = mapInTime(decisions, (decision): Writing[] => {
    const [file] = guardedPaths(decision, unknownChange)
    if (file === undefined) return []
    const { path, line, id, title = id, context, globs } = decision
    const match = scopeOf(globs, files) ?? { line, reason: `has rules for changes to \`${file}\``, breadth: 1 }
    return [{ path, id, title, sentence: firstSentence(context) || undefined, ...match }]
  })
  return { writings: [...results.values()].flat(), late }
}

/** The decisions in force that govern or cite each subject, or that its code names. */
export async function decisionsAbout(sources: Sources, subjects: readonly Subject[]): Promise<Writings> {
  const { workspace, config } = sources
  const { records, skipped } = sideOf(sources, workspace, await forgeBranchOf(sources))
  const guardian = readGuardianFiles(workspace, config)
  const guards = guardian.decisions.filter(({ inForce }) => inForce)
  const scopeOf = scopeFinder(workspace)
  const answers: Found[][] = []
  for (const subject of subjects)
    answers.push([await recordsAbout(subject, records, sources, scopeOf), guardsOf(subject, guards, scopeOf)])
  const late = answers.flat().flatMap((answer) => answer.late)
  return {
    found: answers.map((both) => both.flatMap(({ writings }) => writings)),
    skipped: [
      // The others were read, and are no records.
      ...skipped.filter(({ path }) => !workspace.read(path).available),
      ...guardian.skipped,
      ...late.map(({ path }) => ({ path, reason: 'its patterns took too long to match, and were stopped' })),
    ],
  }
}
