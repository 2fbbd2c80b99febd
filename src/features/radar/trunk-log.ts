import type { Branch, Commit, PathChange } from '../../core/history.js'
import { isReportFile } from '../../core/report-files.js'
import { dayOf, daysToMs } from '../../lib/dates.js'
import { isProductPath } from '../../lib/path-kind.js'
import { available, unavailable, valueOf, type Reading, type Unavailable } from '../../lib/reading.js'
import { commitType, isBot } from './commit-kind.js'
import type { Sources } from './config.js'
import type { Window, WindowCommit } from './context.js'
import { titleOf } from './forge-titles.js'
import { changeUnits } from './units.js'

const REPORT_SUBJECT = /^Add the Decay Radar report for \d{4}-\d\d-\d\d/
export const WHOLE_CLONE = 'Use a clone made without `--filter`.'

/** Trunk's history. Our own report commits are in neither window: the radar must not measure itself. */
export interface TrunkLog {
  /** Newest first, merges included. */
  all: readonly Commit[]
  bySha: ReadonlyMap<string, Commit>
  /** Oldest first. */
  current: WindowCommit[]
  prior: WindowCommit[]
  ownReports: number
  /** Whether trunk began after the prior window did. */
  isYoung: boolean
  /** Why the commits come without their files. */
  withoutChanges?: Unavailable
  unitOf(sha: string): string
  describe(commit: Commit, changes?: PathChange[]): WindowCommit
}

/** Oldest first, without merges. `git log --since` would stop at the first commit with a wrong date. */
export function commitsBetween(all: readonly Commit[], start: number, end: number): Commit[] {
  return all
    .filter(({ time, parents }) => time >= start && time < end && parents.length < 2)
    .reverse()
    .sort((a, b) => a.time - b.time)
}

export function isOwnReport({ subject, changes }: Pick<WindowCommit, 'subject' | 'changes'>): boolean {
  return REPORT_SUBJECT.test(subject) && changes.every(({ path }) => isReportFile(path))
}

export async function readTrunkLog(sources: Sources, trunk: Branch, window: Window): Promise<Reading<TrunkLog>> {
  const { history, config } = sources
  const listing = await history.commits(trunk.sha)
  if (!listing.available) return listing
  const all = listing.value
  const bySha = new Map<string, Commit>()
  for (const commit of all) bySha.set(commit.sha, commit)
  // A cut list would still add up, and give a confident, wrong distribution.
  if (!bySha.has(trunk.sha) || all.some(({ parents }) => parents.some((parent) => !bySha.has(parent))))
    return unavailable('git listed only a part of the history', 'Check that no wrapper cuts the output of `git log`.')

  const units = changeUnits(bySha, trunk.sha)
  const unitOf = (sha: string): string => units.get(sha) ?? sha
  const describe = (commit: Commit, changes: PathChange[] = []): WindowCommit => ({
    ...commit,
    subject: titleOf(commit),
    writtenSubject: commit.subject,
    day: dayOf(commit.time),
    unit: unitOf(commit.sha),
    isBot: isBot(commit),
    type: commitType(commit, {
      sparesProduct: changes.length > 0 && !changes.some(({ path }) => isProductPath(path)),
      prefixes: config.radar.prefixes,
    }),
    changes,
  })

  const priorStart = window.start - daysToMs(window.days)
  const recent = commitsBetween(all, priorStart, window.end)
  const changes = await history.changesOf(recent.map(({ sha }) => sha))
  const described = recent.map((commit) => describe(commit, valueOf(changes)?.get(commit.sha)))
  const inWindow = described.filter(({ time }) => time >= window.start)
  const current = inWindow.filter((commit) => !isOwnReport(commit))
  return available({
    all,
    bySha,
    current,
    prior: described.filter((commit) => commit.time < window.start && !isOwnReport(commit)),
    ownReports: inWindow.length - current.length,
    isYoung: !all.some(({ time }) => time <= priorStart),
    withoutChanges: changes.available ? undefined : unavailable(changes.reason, WHOLE_CLONE),
    unitOf,
    describe,
  })
}
