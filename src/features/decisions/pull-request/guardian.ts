import { isDeepStrictEqual } from 'node:util'
import { uniq } from 'es-toolkit'
import { SEVERITIES, type Evidence, type Finding } from '../../../core/finding.js'
import type { FilePatch } from '../../../core/history.js'
import type { Results } from '../../../core/report.js'
import { groupBy } from '../../../lib/collections.js'
import { available, valueOf, type Reading } from '../../../lib/reading.js'
import { mapInTime } from '../../../lib/time-limit.js'
import { clipped } from '../../../lib/words.js'
import { guardedPaths, type ChangedFiles } from '../guardian/match.js'
import { duplicateGuardianIds, malformedDecisions, tooSlow } from '../guardian/problems.js'
import { readGuardianFiles, type GuardianDecision, type GuardianFiles } from '../guardian/read.js'
import { finding } from '../rules.js'
import { firstSentence } from './gist.js'
import { governsMessage, MOST_EVIDENCE } from './governs.js'
import type { Versions } from './versions.js'

const SEVERITY_WORDS = { error: ', critical', warning: ', warning', notice: '' }
/** Only these can hold decisions or their rules, or say where they are. */
const MAY_DEFINE = /\.(md|markdown|json|ya?ml)$/i

/** One decision that matches: as the base has it, as the pull request leaves it, or both. */
interface Match {
  /** The stricter of the two. */
  decision: GuardianDecision
  files: string[]
  isRelaxed: boolean
}

function changedFiles({ changed, change }: Versions, patches: Reading<FilePatch[]>): ChangedFiles {
  const byPath = new Map(
    valueOf(patches)?.flatMap((patch) => [patch.path, patch.oldPath].map((path) => [path, patch.hunks] as const)),
  )
  const unknown = new Set(change.withoutPatch)
  const lines = new Map<string, string[]>()
  return {
    paths: [...changed],
    hunksOf: (path) => (patches.available && !unknown.has(path) ? (byPath.get(path) ?? []) : undefined),
    linesOf(path) {
      if (!lines.has(path)) lines.set(path, valueOf(change.head.read(path))?.split('\n') ?? [])
      return lines.get(path) ?? []
    },
  }
}

function nameOf({ id, title }: GuardianDecision): string {
  return title ? `${id} “${clipped(title, 80)}”` : id
}

function governs({ decision, files, isRelaxed }: Match): Finding {
  const { path, line, id, title, status, severity, context } = decision
  const gist = firstSentence(context)
  const message = governsMessage({
    name: nameOf(decision),
    status: clipped(status, 30) + SEVERITY_WORDS[severity],
    files,
    gist,
    note: isRelaxed ? 'This pull request removes or relaxes it.' : undefined,
  })
  const matched = files.slice(0, MOST_EVIDENCE).map((file): Evidence => ({ kind: 'file', path: file }))
  return finding({
    rule: 'decision-governs',
    severity,
    queued: true,
    path,
    line,
    about: [id],
    facts: files,
    message,
    evidence: [{ kind: 'file', path, line }, ...matched],
    data: { id, title, status, decision: gist, files, ...(isRelaxed && { onBase: true }) },
  })
}

/** `results` has the pull request's version of a decision before the base's. */
function matchesIn(results: Map<GuardianDecision, string[]>, head: GuardianFiles, versions: Versions): Match[] {
  const inHead = new Set(head.decisions)
  const movedTo = new Map(versions.change.changes.map(({ from, path }) => [from, path]))
  const matching = [...results.keys()].filter((decision) => results.get(decision)?.length)
  const rank = ({ severity }: GuardianDecision): number => SEVERITIES.indexOf(severity)
  return [...groupBy(matching, ({ path, id }) => `${movedTo.get(path) ?? path} ${id}`).values()].map((both) => {
    const decision = both.reduce((stricter, other) => (rank(other) < rank(stricter) ? other : stricter))
    return { decision, files: uniq(both.flatMap((one) => results.get(one) ?? [])), isRelaxed: !inHead.has(decision) }
  })
}

function deletedDecisions(base: GuardianFiles, head: GuardianFiles, { changed }: Versions): Finding[] {
  const kept = new Set(head.decisions.map(({ id }) => id))
  const unread = new Set(head.skipped.map(({ path }) => path))
  return base.decisions
    .filter(({ id, inForce, path }) => inForce && changed.has(path) && !kept.has(id) && !unread.has(path))
    .map((decision) => {
      const { path, line, id } = decision
      return finding({
        rule: 'record-deleted',
        path,
        line,
        about: [id],
        facts: [],
        message: `This deletes ${nameOf(decision)}. Keep it, and set its status to Deprecated or Superseded.`,
        evidence: [{ kind: 'file', path, line }],
        data: { id, onBase: true },
      })
    })
}

/** An entry is a record too, and its rules are a part of it wherever they are kept. `told` have a finding already. */
function changedDecisions(base: GuardianFiles, head: GuardianFiles, told: ReadonlySet<string>): Finding[] {
  const earlier = groupBy(base.decisions, ({ id }) => id)
  return head.decisions.flatMap((decision) => {
    const { path, line, id, status, text, condition } = decision
    const namesakes = earlier.get(id) ?? []
    if (told.has(id) || namesakes.some((old) => old.text === text && isDeepStrictEqual(old.condition, condition)))
      return []
    const was = (namesakes.find((old) => old.path === path) ?? namesakes[0])?.status
    const message =
      was === undefined || was === status
        ? `${was === undefined ? 'Adds' : 'Edits'} ${nameOf(decision)} (${clipped(status, 30)}).`
        : `${nameOf(decision)} goes from ${clipped(was, 30)} to ${clipped(status, 30)}.`
    return finding({
      rule: 'record-changed',
      path,
      line,
      about: [id],
      facts: [message],
      message,
      evidence: [{ kind: 'file', path, line }],
      data: { id, status, was: was ?? null },
      ...(was === status && { group: 'edited' }),
    })
  })
}

function causedProblems(base: GuardianFiles, head: GuardianFiles): Finding[] {
  const problemsOf = ({ decisions }: GuardianFiles): Finding[] => [
    ...duplicateGuardianIds(decisions),
    ...malformedDecisions(decisions),
  ]
  const old = new Set(problemsOf(base).map(({ id }) => id))
  return problemsOf(head).filter(({ id }) => !old.has(id))
}

/** Decision Guardian files are read in place, from the base too: removing an entry does not lift it. */
export async function guardianFindings(versions: Versions): Promise<Results> {
  const { sources, change, after, changed } = versions
  const base = readGuardianFiles(change.base, sources.config)
  const mayDiffer = [...changed].some((path) => MAY_DEFINE.test(path))
  const head = mayDiffer ? readGuardianFiles(after.tree, sources.config, base) : base
  const decisions = uniq([...head.decisions, ...base.decisions]).filter(({ inForce }) => inForce)

  const needsLines = decisions.some(({ condition }) => condition)
  const files = changedFiles(versions, needsLines ? await change.patches() : available([]))
  const { results, late } = mapInTime(decisions, (decision) => guardedPaths(decision, files))
  const matches = matchesIn(results, head, versions)
  const matchedAsItStands = matches.filter(({ isRelaxed }) => !isRelaxed).map(({ decision }) => decision)
  const problems = causedProblems(base, head)
  const entryAt = ({ path, line = 0 }: Finding): GuardianDecision[] =>
    head.decisions.filter((one) => one.path === path && one.line <= line).slice(-1)
  const relaxed = matches.filter(({ isRelaxed }) => isRelaxed).map(({ decision }) => decision)
  const told = new Set([...relaxed, ...problems.flatMap(entryAt)].map(({ id }) => id))
  return {
    findings: [
      ...matches.map(governs),
      ...deletedDecisions(base, head, versions),
      ...changedDecisions(base, head, told),
      ...problems,
      ...malformedDecisions(matchedAsItStands),
      ...late.map(tooSlow),
    ],
    signals: [],
    skipped: head.skipped,
  }
}
