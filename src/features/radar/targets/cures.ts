import type { Issue } from '../../../core/tracker.js'
import { valueOf } from '../../../lib/reading.js'
import { mergedIntoTrunk, readWorkflows } from '../delivery/runs.js'
import { standingReverts } from '../fixes/reverts.js'
import type { GitContext } from '../git-context.js'
import { isDocsOnly } from '../issues/files.js'
import { numbersClosedBy } from '../issues/references.js'
import { unitName } from '../units.js'

/** A change on trunk that may have cured a target. */
interface Change {
  /** `#12`, or a short sha. */
  cite: string
  time: number
  /** The target ids that its message names, in lower case. */
  names: string[]
  closes: number[]
  /** Empty when they could not be read. */
  files: string[]
}

export interface Cures {
  changes: Change[]
  /** The changes that were reverted in the window, as they are cited. */
  reverted: Set<string>
  /** By number; empty without GitHub. */
  issues: Map<number, Issue>
  /** By workflow path: the change that turned it green again. */
  recoveries: Map<string, Cure>
}

export type Cure = Pick<Change, 'cite' | 'time'>

function idsIn(text: string): string[] {
  return (text.match(/(?<!\w)RADAR-(?!REPORT-\d)[\w.-]{0,200}[a-z0-9]/gi) ?? []).map((id) => id.toLowerCase())
}

/** Reads the changes since `since` that name a target, and those of the window that close issues. */
export async function readCures(context: GitContext, since: number): Promise<Cures> {
  const { sources, log, window } = context
  const tracker = valueOf(sources.tracker)
  const issues = (tracker && valueOf(await tracker.issues())?.items) ?? []
  const cures: Cures = {
    changes: [],
    reverted: new Set(),
    recoveries: new Map(),
    issues: new Map(issues.map((issue) => [issue.number, issue])),
  }
  if (!log.available) return cures
  const { all, current, bySha } = log.value
  const repository = sources.repository?.name
  const citeOf = (sha: string): string => unitName(log.value.unitOf(sha))

  const naming = all.filter(
    ({ time, subject, body }) => time >= since && time < window.end && idsIn(`${subject}\n${body}`).length > 0,
  )
  const files = valueOf(await sources.history.changesOf(naming.map(({ sha }) => sha)))
  const commits = [...naming.map((commit) => log.value.describe(commit, files?.get(commit.sha))), ...current]
  for (const { sha, time, subject, body, type, changes } of commits) {
    const text = `${subject}\n${body}`
    const change = { cite: citeOf(sha), time, names: idsIn(text), closes: numbersClosedBy(text, repository) }
    if (type !== 'revert') cures.changes.push({ ...change, files: changes.map(({ path }) => path) })
  }

  const merged = valueOf(await mergedIntoTrunk(context))?.items ?? []
  for (const { number, title, body, mergedAt, mergeCommit, files: paths } of merged) {
    const time = bySha.get(mergeCommit ?? '')?.time ?? Date.parse(mergedAt ?? '')
    if (/^revert/i.test(title)) continue
    const text = `${title}\n${body}`
    cures.changes.push({
      cite: `#${number}`,
      time,
      names: idsIn(text),
      closes: numbersClosedBy(text, repository),
      files: paths,
    })
  }

  for (const { path, trunkRuns } of valueOf(await readWorkflows(context))?.all ?? []) {
    const lastRed = trunkRuns.findIndex(({ failed }) => failed)
    const { trunkCommit: sha, time = 0 } = trunkRuns[lastRed - 1] ?? {}
    // A pass on the very commit that failed shows a flake, not a fix.
    if (sha !== undefined && sha !== trunkRuns[lastRed]?.trunkCommit)
      cures.recoveries.set(path, { cite: citeOf(sha), time })
  }

  for (const { origin } of standingReverts(log.value)) cures.reverted.add(citeOf(origin.sha))
  cures.changes = cures.changes.filter(({ names, closes }) => names.length + closes.length > 0)
  return cures
}

interface Subject {
  id: string
  paths: readonly string[]
  members: readonly number[]
  /** Only a later change can be a cure by closing the members: an earlier one is among the symptoms. */
  seenThrough: number
}

/** For a red trunk: the change after which the last of its workflows passed again. */
export function recoveryOf(workflows: readonly string[], { recoveries }: Cures): Cure | undefined {
  const cures = workflows.flatMap((path) => recoveries.get(path) ?? [])
  return cures.length === workflows.length ? cures.sort((a, b) => b.time - a.time)[0] : undefined
}

/** The newest change that names the target's id, or that closes all of its issues and touches its files. */
export function cureOf({ id, paths, members, seenThrough }: Subject, { changes, reverted }: Cures): Cure | undefined {
  const isCode = (path: string): boolean => !isDocsOnly([path])
  const touches = ({ files }: Change): boolean =>
    files.some((file) => (paths.length > 0 ? paths.includes(file) : isCode(file)))
  // A note about a target is no fix for it.
  const names = (change: Change): boolean =>
    change.names.includes(id.toLowerCase()) &&
    (change.files.length === 0 || change.files.some(isCode) || touches(change))
  const closesAll = (change: Change): boolean =>
    members.length > 0 &&
    change.time > seenThrough &&
    touches(change) &&
    members.every((n) => change.closes.includes(n))
  const [newest] = changes
    .filter((change) => !reverted.has(change.cite) && (names(change) || closesAll(change)))
    .sort((a, b) => b.time - a.time)
  return newest && { cite: newest.cite, time: newest.time }
}
