import { uniq } from 'es-toolkit'
import { addDays } from '../../../lib/dates.js'
import { shortDigest } from '../../../lib/digest.js'
import { valueOf } from '../../../lib/reading.js'
import { listed } from '../../../lib/words.js'
import type { Candidate, WindowCommit } from '../context.js'
import { editedFiles, isQualifyingFix } from '../fixes/qualify.js'
import type { GitContext } from '../git-context.js'
import type { TrackedTarget } from '../memory.js'
import { unitName } from '../units.js'
import { cureOf, recoveryOf, type Cure, type Cures } from './cures.js'
import type { Identified } from './identity.js'
import { changesOf, sentenceOf } from './wording.js'

const MOST_NAMED = 8
const MOST_LINKED = 12

function issueNumbers({ members }: Pick<TrackedTarget, 'members'>): number[] {
  return members.flatMap((member) => (/^#\d+$/.test(member) ? Number(member.slice(1)) : []))
}

/** What a tick or an answer holds for: nothing here changes as the window slides. */
export function factsOf({ kind, fixes, members }: Candidate): (string | number | null)[] {
  if (kind === 'red-trunk') return [kind]
  const newestIssue = members.reduce((highest, member) => Math.max(highest, member), 0)
  return [kind === 'class' && newestIssue > 0 ? newestIssue : (fixes.at(-1)?.sha ?? newestIssue)]
}

/** A newest fix that was known already is no news, though a later one may have dropped out. */
function fingerprintOf({ candidate, carried }: Identified): string {
  const newest = candidate.kind === 'class' ? undefined : candidate.fixes.at(-1)?.sha
  const kept = carried?.fixes?.some(({ sha }) => sha === newest) ? carried.fingerprint : undefined
  return kept ?? shortDigest(...factsOf(candidate))
}

function itemsOf({ id, candidate }: Identified, fingerprint: string, { issues }: Cures): TrackedTarget['items'] {
  const { action, acceptance, members } = candidate
  const open = members.filter((member) => issues.get(member)?.state === 'open').map((member) => `#${member}`)
  const naming = candidate.kind === 'red-trunk' ? '' : `; the change names \`${id}\``
  const fix = { key: 'fix', text: `${action} — acceptance: ${acceptance}${naming}`, fingerprint }
  const close = `Close ${listed(open, MOST_NAMED)} with that change — acceptance: none is closed by a change to documents alone`
  return open.length === 0 ? [fix] : [fix, { key: 'close', text: close, fingerprint }]
}

/** The target with what this run saw of it. Its state is settled afterwards. */
export function withSighting(sighting: Identified, { today, log }: GitContext, cures: Cures): TrackedTarget {
  const { id, candidate, carried } = sighting
  const { kind, paths, headline, signal, name, age, word } = candidate
  const fingerprint = fingerprintOf(sighting)
  const members = uniq([...issueNumbers(carried ?? { members: [] }), ...candidate.members]).sort((a, b) => a - b)
  const newest = valueOf(log)?.current.at(-1)?.time ?? 0
  return {
    ...(carried ?? { firstSeen: today, runs: 1, lastCounted: today, state: 'active', notes: [] }),
    ...{ id, kind, paths, headline, signal, name, age, word, fingerprint },
    sentence: sentenceOf(candidate),
    fixes: changesOf(candidate)
      .slice(-MOST_LINKED)
      .map(({ sha, unit }) => ({ sha, pullRequest: unit.startsWith('#') ? Number(unit.slice(1)) : undefined })),
    members: members.map((member) => `#${member}`),
    items: itemsOf(sighting, fingerprint, cures),
    seenThrough: members.length === carried?.members.length ? (carried.seenThrough ?? newest) : newest,
  }
}

/** The window's fixes to a seam's main file, enough for a target or not. */
export function fixesTo({ kind, paths: [main] }: TrackedTarget, { commits }: GitContext): WindowCommit[] {
  if (kind !== 'seam') return []
  const touches = (commit: WindowCommit): boolean => editedFiles(commit).some(({ path }) => path === main)
  return (valueOf(commits) ?? []).filter((commit) => touches(commit) && isQualifyingFix(commit))
}

function recursAfter(
  cure: Cure,
  target: TrackedTarget,
  candidate: Candidate | undefined,
  context: GitContext,
  cures: Cures,
): boolean {
  if (candidate?.kind === 'red-trunk' || cures.reverted.has(cure.cite)) return true
  // One later fix keeps a target from being struck; to undo a strike, it must be a target again.
  const shas = new Set(candidate?.fixes.map(({ sha }) => sha))
  const own = (valueOf(context.commits) ?? []).filter(({ sha }) => shas.has(sha))
  const fixes = target.state === 'struck' ? own : [...own, ...fixesTo(target, context)]
  const reports = (candidate?.members ?? []).flatMap((member) => {
    const issue = cures.issues.get(member)
    return issue ? [issue.createdAt, ...issue.reopenedAt].map((time) => Date.parse(time)) : []
  })
  return (
    fixes.some(({ time, unit }) => time > cure.time && unitName(unit) !== cure.cite) ||
    reports.some((time) => time > cure.time && time < context.window.end)
  )
}

/** Struck on a citable fix with no recurrence after it; otherwise active while its signal finds it, else quiet. */
export function withCurrentState(
  target: TrackedTarget,
  candidate: Candidate | undefined,
  context: GitContext,
  cures: Cures,
): TrackedTarget {
  const { today } = context
  const wasStruck = target.state === 'struck'
  const seenThrough = target.seenThrough ?? Date.parse(target.firstSeen)
  const named = cureOf({ ...target, members: issueNumbers(target), seenThrough }, cures)
  // A fix for a red trunk counts once CI has had its say.
  const found = target.kind !== 'red-trunk' ? named : candidate ? undefined : (recoveryOf(target.paths, cures) ?? named)
  const isNews = found !== undefined && found.time > (target.fix?.time ?? -Infinity)
  const fix = isNews ? found : target.fix
  // A person's strike cites nothing, and holds from the end of the day on which it was last seen.
  const strike = fix ?? { cite: '', time: Date.parse(addDays(target.lastCounted, 1)) }
  const isStruck = (isNews || wasStruck) && !recursAfter(strike, target, candidate, context, cures)
  const isCounted = target.lastCounted >= today || (wasStruck && isStruck)
  return {
    ...target,
    ...(!isCounted && { runs: target.runs + 1, lastCounted: today }),
    state: isStruck ? 'struck' : candidate ? 'active' : 'quiet',
    quietSince: isStruck || candidate ? undefined : (target.quietSince ?? today),
    fix: wasStruck && !isStruck ? strike : fix,
    struckOn: isStruck ? (wasStruck ? (target.struckOn ?? target.lastCounted) : today) : undefined,
  }
}
