import type { PullRequest } from '../core/tracker.js'
import type { Sources } from '../features/index.js'
import type { Guard } from '../features/radar/delivery/config.js'
import { failureOn, logLines } from '../features/radar/delivery/failure-lines.js'
import { guardFilesIn } from '../features/radar/delivery/guard-files.js'
import {
  GUARD_RESULT_LIMITS,
  type GuardedPullRequest,
  type GuardRerun,
  type GuardResults,
} from '../features/radar/delivery/guard-results.js'
import { tipBefore } from '../features/radar/tip-before.js'
import { daysToMs } from '../lib/dates.js'
import { unavailable, valueOf, type Reading, type Unavailable } from '../lib/reading.js'
import { clipped } from '../lib/words.js'
import { withMergeClone, type MergeClone } from '../repo/merge-clone.js'
import { readTrunkGuards, type TrunkGuards } from './changed-guards.js'

export interface RerunOptions {
  configFile?: string
  windowDays?: number
  dryRun?: boolean
}

type Verdict = Pick<GuardRerun, 'outcome' | 'detail'>
type Clone = Reading<MergeClone | 'conflict'>

const NOT_FETCHED = 'its head commit is not in this clone; check out with `fetch-depth: 0`'

function noVerdict(reason: string): Verdict {
  return { outcome: 'unavailable', detail: clipped(reason, GUARD_RESULT_LIMITS.detailChars) }
}

function failingLine(output: string): string {
  const lines = logLines(output)
  const line =
    lines.find((text) => failureOn(text) !== undefined) ??
    lines.find((text) => /^[^\s:]+:\d+\b|\b(?:error|fail(?:ed|ure)?)\b/i.test(text)) ??
    lines.at(-1)
  return clipped(line ?? 'it failed without printing anything', GUARD_RESULT_LIMITS.detailChars)
}

async function verdictOf(clone: Clone, guard: Guard, seconds: number): Promise<Verdict> {
  if (!clone.available) return noVerdict(clone.reason)
  if (clone.value === 'conflict') return noVerdict('it does not merge with trunk')
  const result = await clone.value.run(guard.run, seconds)
  if (!result.available) return noVerdict(result.reason)
  return result.value.passed ? { outcome: 'passed' } : { outcome: 'failed', detail: failingLine(result.value.output) }
}

/** A guard that trunk itself does not pass would fail every pull request, through no fault of theirs. */
function brokenOnTrunk(
  sources: Sources,
  { trunk, settings }: TrunkGuards,
  guards: Guard[],
): Promise<Map<Guard, Verdict>> {
  return withMergeClone(sources.workspace.root, { trunk }, async (clone) => {
    const broken = new Map<Guard, Verdict>()
    for (const guard of guards) {
      sources.progress(`Running ${guard.name} on ${trunk.name}`)
      const { outcome, detail = '' } = await verdictOf(clone, guard, settings.guardSeconds)
      if (outcome !== 'passed') broken.set(guard, noVerdict(`it does not pass on trunk alone: ${detail}`))
    }
    return broken
  })
}

/** `settled` holds the guards whose verdict is known without running them. */
async function rerunOn(
  sources: Sources,
  { number, headSha, isFork, baseBranch }: PullRequest,
  { source, guards, settled }: { source: TrunkGuards; guards: Guard[]; settled: Map<Guard, Verdict> },
): Promise<GuardedPullRequest> {
  const { trunk, settings } = source
  if (isFork || baseBranch !== trunk.name)
    return { number, headSha, skipped: isFork ? 'fork' : 'other-base', reruns: [] }
  const base = await sources.history.mergeBase(trunk.sha, headSha)
  const newer = await source.changedSince(base)
  const collect = async (judge: (guard: Guard) => Verdict | Promise<Verdict>): Promise<GuardedPullRequest> => {
    const reruns: GuardRerun[] = []
    for (const guard of guards) {
      sources.progress(`Running ${guard.name} on #${number}`)
      reruns.push({
        guard: guard.name,
        predates: newer.includes(guard),
        ...(settled.get(guard) ?? (await judge(guard))),
      })
    }
    return { number, headSha, reruns }
  }
  if (base === undefined || settled.size === guards.length) return collect(() => noVerdict(NOT_FETCHED))
  return withMergeClone(sources.workspace.root, { trunk, head: headSha }, async (clone) =>
    valueOf(clone) === 'conflict'
      ? { number, headSha, skipped: 'conflict', reruns: [] }
      : collect((guard) => verdictOf(clone, guard, settings.guardSeconds)),
  )
}

function stopped(results: GuardResults, { reason, cure }: Unavailable): GuardResults {
  const short = (text: string): string => clipped(text, GUARD_RESULT_LIMITS.detailChars)
  return { ...results, unavailable: { reason: short(reason), cure: cure && short(cure) } }
}

async function changedGuardFiles({ history }: Sources, start: string | undefined, tip: string): Promise<string[]> {
  const all = async (): Promise<string[]> => [...(valueOf(await history.treeAt(tip))?.files ?? [])]
  const changes =
    start === undefined
      ? (await all()).map((path) => ({ kind: 'added' as const, path }))
      : (valueOf(await history.changesBetween(start, tip)) ?? [])
  return guardFilesIn(changes)
    .filter(({ length }) => length <= GUARD_RESULT_LIMITS.detailChars)
    .slice(0, GUARD_RESULT_LIMITS.files)
}

/** Runs each guard that is new or changed in the window on each open pull request, merged with trunk. */
export async function rerunGuards(
  sources: Sources,
  { configFile, windowDays, dryRun }: RerunOptions,
): Promise<GuardResults> {
  const { history, tracker, workspace, now } = sources
  const results: GuardResults = { schemaVersion: 1, trunk: null, guards: [], pullRequests: [], notRerun: [] }
  const defaultBranch = tracker.available ? valueOf(await tracker.value.defaultBranch()) : undefined
  const found = await readTrunkGuards(workspace.root, history, { defaultBranch, configFile })
  if (!found.available) return stopped(results, found)
  const source = found.value
  const { trunk, settings } = source
  results.trunk = trunk.sha
  const commits = await history.commits(trunk.sha)
  if (!commits.available) return stopped(results, commits)

  const start = tipBefore(commits.value, trunk.sha, now.getTime() - daysToMs(windowDays ?? settings.windowDays))
  if (settings.guards.length === 0) {
    results.notRerun = await changedGuardFiles(sources, start, trunk.sha)
    return stopped(results, unavailable('trunk configures no guard', 'List them under `radar.guards`.'))
  }
  const guards = await source.changedSince(start)
  results.guards = settings.guards.map((guard) => ({ name: guard.name, changed: guards.includes(guard) }))
  if (guards.length === 0) return results

  const open = tracker.available ? await tracker.value.openPullRequests() : tracker
  if (!open.available) return stopped(results, open)
  const pullRequests = open.value.items.slice(0, GUARD_RESULT_LIMITS.pullRequests).sort((a, b) => a.number - b.number)
  const isIdle = dryRun === true || pullRequests.every(({ isFork, baseBranch }) => isFork || baseBranch !== trunk.name)
  const settled = isIdle
    ? new Map(guards.map((guard) => [guard, noVerdict('this is a dry run')]))
    : await brokenOnTrunk(sources, source, guards)
  for (const pullRequest of pullRequests) {
    results.pullRequests.push(await rerunOn(sources, pullRequest, { source, guards, settled }))
  }
  return { ...results, cutOff: open.value.cutOff }
}
