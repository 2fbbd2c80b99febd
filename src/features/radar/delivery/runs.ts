import type { Listing, PullRequest, WorkflowRun } from '../../../core/tracker.js'
import { groupBy } from '../../../lib/collections.js'
import { daysToMs } from '../../../lib/dates.js'
import { pathMatcher } from '../../../lib/globs.js'
import { nameOf } from '../../../lib/paths.js'
import {
  available,
  inapplicable,
  mapReading,
  unavailable,
  valueOf,
  type Reading,
  type Unavailable,
} from '../../../lib/reading.js'
import { compareText } from '../../../lib/words.js'
import type { RadarContext } from '../context.js'

/** A run that passed or failed. One that was cancelled or skipped, or still runs, says nothing. */
export interface DecisiveRun extends WorkflowRun {
  time: number
  failed: boolean
  /** The commit of trunk that it judged; absent for a run on another branch. */
  trunkCommit?: string
}

export interface Workflow {
  name: string
  path: string
  /** Both newest first. */
  runs: DecisiveRun[]
  trunkRuns: DecisiveRun[]
  /** How long its runs took, newest first. Cancelled ones count, since a job that times out is cancelled. */
  minutes: number[]
}

export interface Workflows {
  /** The busiest on trunk first. */
  all: Workflow[]
  /** The start of the time that was read. */
  since: number
  cutOff?: string
}

const FAILURES = new Set(['failure', 'timed_out', 'startup_failure'])
// Other events, such as a comment or the end of another workflow, run on trunk without testing it.
const TRUNK_EVENTS = new Set(['push', 'schedule', 'workflow_dispatch'])
const LEAST_DAYS_READ = 7
const CLOSE_RUN_DELAY_MS = 10 * 60_000

/** Where a cap cut the list, finding none is no proof that there is none. */
export function noRuns({ cutOff }: Workflows): Unavailable {
  return cutOff === undefined
    ? inapplicable('GitHub Actions has no finished run on trunk in the window')
    : unavailable(`${cutOff}, and none of them tested trunk`)
}

export async function trunkName({ trunk, sources }: RadarContext): Promise<Reading<string>> {
  const name = trunk.available && trunk.value.name !== 'HEAD' ? trunk.value.name : sources.config.radar.trunk
  if (name !== undefined) return available(name)
  return sources.tracker.available ? sources.tracker.value.defaultBranch() : sources.tracker
}

export async function mergedIntoTrunk(context: RadarContext): Promise<Reading<Listing<PullRequest>>> {
  const { sources, window } = context
  if (!sources.tracker.available) return sources.tracker
  const trunk = await trunkName(context)
  if (!trunk.available) return trunk
  const isLanded = ({ baseBranch, mergedAt }: PullRequest): boolean => {
    const time = Date.parse(mergedAt ?? '')
    return baseBranch === trunk.value && time >= window.start && time < window.end
  }
  const merged = await sources.tracker.value.mergedPullRequests(new Date(window.start))
  return mapReading(merged, (listing) => ({ ...listing, items: listing.items.filter(isLanded) }))
}

/** A run that a merge sets off carries the pull request's branch, though it tests trunk. */
function trunkCommitOf(run: WorkflowRun, trunk: string, mergedByHead: Map<string, PullRequest>): string | undefined {
  if (TRUNK_EVENTS.has(run.event)) return run.branch === trunk ? run.headSha : undefined
  const merged = run.event.startsWith('pull_request') ? mergedByHead.get(run.headSha) : undefined
  const delay = Date.parse(run.createdAt) - Date.parse(merged?.mergedAt ?? '')
  return delay >= 0 && delay <= CLOSE_RUN_DELAY_MS ? (merged?.mergeCommit ?? undefined) : undefined
}

/** Workflows that trunk no longer has. Their last run would stay red for ever. */
function removedPaths({ commits }: RadarContext): Set<string> {
  const removed = new Set<string>()
  for (const { kind, path, from } of (valueOf(commits) ?? []).flatMap(({ changes }) => changes)) {
    if (from !== undefined) removed.add(from)
    if (kind === 'deleted') removed.add(path)
    else removed.delete(path)
  }
  return removed
}

function toWorkflow([path, ended]: [string, DecisiveRun[]]): Workflow {
  const runs = ended.filter(({ conclusion }) => conclusion !== 'cancelled')
  const minutes = ended.map(({ startedAt, updatedAt }) => (Date.parse(updatedAt) - Date.parse(startedAt)) / 60_000)
  const onTrunk = runs.filter(({ trunkCommit }) => trunkCommit !== undefined)
  // A workflow that only people start is a tool, not a check.
  const isCheck = onTrunk.some(({ event }) => event !== 'workflow_dispatch')
  return { name: ended[0]?.workflowName ?? path, path, runs, minutes, trunkRuns: isCheck ? onTrunk : [] }
}

export async function readWorkflows(context: RadarContext): Promise<Reading<Workflows>> {
  const { sources, window } = context
  if (!sources.tracker.available) return sources.tracker
  const trunk = await trunkName(context)
  if (!trunk.available) return trunk
  const since = Math.min(window.start, window.end - daysToMs(LEAST_DAYS_READ))
  const listing = await sources.tracker.value.workflowRuns(new Date(since), trunk.value)
  if (!listing.available) return listing

  const merged = valueOf(await mergedIntoTrunk(context))?.items ?? []
  const mergedByHead = new Map(merged.map((pullRequest) => [pullRequest.headSha, pullRequest]))
  const isIgnored = pathMatcher(sources.config.radar.ignoredWorkflows)
  const removed = removedPaths(context)
  const runs = listing.value.items
    .filter(
      ({ conclusion }) => conclusion === 'success' || conclusion === 'cancelled' || FAILURES.has(conclusion ?? ''),
    )
    .filter(({ workflowPath: path }) => !isIgnored(nameOf(path)) && !isIgnored(path) && !removed.has(path))
    .map((run) => ({
      ...run,
      time: Date.parse(run.createdAt),
      failed: FAILURES.has(run.conclusion ?? ''),
      trunkCommit: trunkCommitOf(run, trunk.value, mergedByHead),
    }))
    .filter(({ time }) => time < window.end)
    .sort((a, b) => b.time - a.time || b.id - a.id)
  const all = [...groupBy(runs, ({ workflowPath }) => workflowPath)]
    .map(toWorkflow)
    .sort((a, b) => b.trunkRuns.length - a.trunkRuns.length || compareText(a.path, b.path))
  return available({ all, since, cutOff: listing.value.cutOff })
}
