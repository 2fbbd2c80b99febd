import { groupBy, unique } from '../../../model/collections.js'
import { finding, type Finding } from '../../../model/finding.js'
import type { FilePatch } from '../../../model/history.js'
import { valueOf, type Reading } from '../../../model/reading.js'
import type { Results } from '../../../model/report.js'
import { mapInTime } from '../../../model/time-limit.js'
import { clipped } from '../../../model/words.js'
import { guardedPaths, type ChangedFiles } from '../guardian/match.js'
import { duplicateGuardianIds, malformedDecisions, tooSlow } from '../guardian/problems.js'
import { guardianPaths, readGuardianFiles, type GuardianDecision } from '../guardian/read.js'
import { firstSentence } from './gist.js'
import { governsMessage } from './governs.js'
import type { Versions } from './versions.js'

function changedFiles({ changed, change }: Versions, patches: Reading<FilePatch[]>): ChangedFiles {
  const byPath = new Map(
    valueOf(patches)?.flatMap((patch) => [patch.path, patch.oldPath].map((path) => [path, patch.hunks] as const)),
  )
  const unknown = new Set(change.withoutPatch)
  return {
    paths: [...changed],
    hunksOf: (path) => (patches.available && !unknown.has(path) ? (byPath.get(path) ?? []) : undefined),
    textOf: (path) => valueOf(change.head.read(path)) ?? '',
  }
}

function governs(decision: GuardianDecision, files: readonly string[], isDeleted: boolean): Finding {
  const { path, line, id, title, status, severity, context } = decision
  const name = `${id}${title ? ` “${clipped(title, 80)}”` : ''}`
  const state = `${clipped(status, 30)}${{ error: ', critical', warning: ', warning', notice: '' }[severity]}`
  return finding({
    rule: 'decision-governs',
    severity,
    path,
    line,
    about: [id],
    facts: files,
    message: governsMessage(
      name,
      state,
      files,
      firstSentence(context),
      isDeleted ? 'This pull request removes or relaxes it.' : undefined,
    ),
    evidence: [
      { kind: 'file', path, line },
      ...files.slice(0, 20).map((file) => ({ kind: 'file' as const, path: file })),
    ],
    data: { id, title, status, files, ...(isDeleted && { onBase: true }) },
  })
}

/** Decision Guardian files are read in place, from the base too: removing an entry does not lift it. */
export async function guardianFindings(versions: Versions): Promise<Results> {
  const { sources, change, after, changed } = versions
  const base = readGuardianFiles(change.base, sources.config)
  const mayDiffer =
    [...changed].some((path) => path.endsWith('.json') || base.paths.includes(path)) ||
    guardianPaths(after.tree, sources.config).some((path) => changed.has(path))
  const head = mayDiffer ? readGuardianFiles(after.tree, sources.config) : base
  const decisions = unique([...base.decisions, ...head.decisions]).filter(({ inForce }) => inForce)
  if (decisions.length + head.decisions.length === 0) return { findings: [], signals: [], skipped: head.skipped }

  const needsLines = decisions.some(({ condition }) => condition)
  const files = changedFiles(versions, needsLines ? await change.patches() : { available: true, value: [] })
  const { results, late } = mapInTime(decisions, (decision) => guardedPaths(decision, files))
  const inHead = new Set(head.decisions)
  const matches = [
    ...groupBy(
      [...results].filter(([, paths]) => paths.length > 0),
      ([{ path, id }]) => `${path} ${id}`,
    ).values(),
  ]
  const governing = matches.flatMap(([first, ...rest]) =>
    first
      ? governs(
          first[0],
          unique([first, ...rest].flatMap(([, paths]) => paths)),
          ![first, ...rest].some(([decision]) => inHead.has(decision)),
        )
      : [],
  )

  const problemsOf = (all: readonly GuardianDecision[]): Finding[] => [
    ...duplicateGuardianIds(all),
    ...malformedDecisions(all),
  ]
  const old = new Set(mayDiffer ? problemsOf(base.decisions).map(({ id }) => id) : [])
  const caused = mayDiffer ? problemsOf(head.decisions).filter(({ id }) => !old.has(id)) : []
  const ofMatched = malformedDecisions(matches.flatMap((group) => group.slice(-1).map(([decision]) => decision)))
  return {
    findings: [...governing, ...caused, ...ofMatched, ...late.map(tooSlow)],
    signals: [],
    skipped: head.skipped.filter(({ path }) => changed.has(path) || base.paths.includes(path)),
  }
}
