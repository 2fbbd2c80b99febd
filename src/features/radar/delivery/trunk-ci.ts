import { uniq, uniqBy } from 'es-toolkit'
import type { FailedJob } from '../../../core/tracker.js'
import { dayOf, daysBetween, type Day } from '../../../lib/dates.js'
import { available, mapReading, unavailable, valueOf, type Reading } from '../../../lib/reading.js'
import { pullRequestOf } from '../commit-kind.js'
import type { RadarContext } from '../context.js'
import { failuresIn } from './failure-lines.js'
import { mergedIntoTrunk, noRuns, readWorkflows, type DecisiveRun, type Workflow } from './runs.js'
import type { WorkflowHealth } from './section.js'

type Red = NonNullable<WorkflowHealth['red']>

interface Streak {
  workflow: Workflow
  /** The failed runs since the last green one, newest first. */
  runs: DecisiveRun[]
  latest: DecisiveRun
  first: DecisiveRun
  days: number
}

/** Each costs a request for its jobs and more for their logs. */
const MOST_RUNS_READ = 3
const MOST_FAILURES_KEPT = 20
const LOGS_NOT_READ = unavailable(`logs are read for ${MOST_RUNS_READ} runs at most`)

/** A day is red when its last run failed, and a day without runs is as the day before. */
function redDays(runs: readonly DecisiveRun[], lastDay: Day): number {
  let days = 0
  for (const run of uniqBy(runs, ({ time }) => dayOf(time))) {
    if (!run.failed) break
    days = daysBetween(dayOf(run.time), lastDay) + 1
  }
  return days
}

function streakOf(workflow: Workflow, lastDay: Day): Streak | undefined {
  const green = workflow.trunkRuns.findIndex(({ failed }) => !failed)
  const runs = workflow.trunkRuns.slice(0, green < 0 ? undefined : green)
  const [latest, first] = [runs[0], runs.at(-1)]
  return latest && first && { workflow, runs, latest, first, days: redDays(workflow.trunkRuns, lastDay) }
}

/** Both ends of the longest streak show what persists; then the latest run of each other. */
function runsToRead(streaks: readonly Streak[]): DecisiveRun[] {
  const [longest, ...others] = streaks
  if (!longest) return []
  const wanted = [longest.latest, longest.first, ...others.flatMap(({ latest, first }) => [latest, first])]
  return uniq([...wanted, ...longest.runs.slice(longest.runs.length >> 1)]).slice(0, MOST_RUNS_READ)
}

function inAll([first = [], ...rest]: readonly string[][]): string[] {
  const others = rest.map((names) => new Set(names))
  return uniq(first)
    .filter((name) => others.every((names) => names.has(name)))
    .slice(0, MOST_FAILURES_KEPT)
}

function persisting(samples: readonly Reading<FailedJob[]>[]): Red['persisting'] {
  const problems = samples.flatMap((jobs) => (jobs.available ? jobs.value.map(({ log }) => log) : [jobs]))
  const readable = samples.flatMap((jobs) =>
    jobs.available && jobs.value.some(({ log }) => log.available) ? [jobs.value] : [],
  )
  if (readable.length === 0) {
    const noJob = samples.length === 0 ? LOGS_NOT_READ : unavailable('the run failed before any job did')
    return problems.find((problem) => !problem.available) ?? noJob
  }
  return available({
    runsRead: readable.length,
    jobs: inAll(readable.map((jobs) => jobs.map(({ name }) => name))),
    failures: inAll(readable.map((jobs) => jobs.flatMap(({ log }) => failuresIn(valueOf(log) ?? '')))),
  })
}

async function firstCommit(context: RadarContext, run: DecisiveRun): Promise<Red['firstCommit']> {
  const { trunk, commits, sources } = context
  const sha = run.trunkCommit ?? run.headSha
  const history = trunk.available ? valueOf(await sources.history.commits(trunk.value.sha)) : undefined
  const subject = history?.find((commit) => commit.sha === sha)?.subject
  const merged = valueOf(await mergedIntoTrunk(context))?.items.find(({ mergeCommit }) => mergeCommit === sha)
  const unit = valueOf(commits)?.find((commit) => commit.sha === sha)?.unit ?? pullRequestOf(subject ?? '')
  const pullRequest = merged?.number ?? (unit?.startsWith('#') ? Number(unit.slice(1)) : undefined)
  return { sha, day: dayOf(run.time), subject: subject ?? merged?.title, pullRequest }
}

/** Every workflow that ran on trunk in the window, the longest red first. */
export async function readTrunkCi(
  context: RadarContext,
): Promise<Reading<{ workflows: WorkflowHealth[]; cutOff?: string }>> {
  const { sources, window } = context
  const read = await readWorkflows(context)
  if (!read.available) return read
  if (!sources.tracker.available) return sources.tracker
  const workflows = read.value.all
    .map((workflow) => ({ ...workflow, trunkRuns: workflow.trunkRuns.filter(({ time }) => time >= window.start) }))
    .filter(({ trunkRuns }) => trunkRuns.length > 0)
  if (workflows.length === 0) return noRuns(read.value)

  const streaks = workflows
    .flatMap((workflow) => streakOf(workflow, dayOf(window.end - 1)) ?? [])
    .sort((a, b) => b.days - a.days)
  const jobs = new Map<DecisiveRun, Reading<FailedJob[]>>()
  for (const run of runsToRead(streaks)) jobs.set(run, await sources.tracker.value.failedJobs(run.id))

  const reds = new Map<Workflow, Red>()
  for (const { workflow, runs, latest, first, days } of streaks) {
    reds.set(workflow, {
      days,
      runs: runs.length,
      mayBeOlder: runs.length === workflow.trunkRuns.length,
      firstCommit: await firstCommit(context, first),
      latestUrl: latest.url,
      persisting: persisting(runs.flatMap((run) => jobs.get(run) ?? [])),
    })
  }
  return mapReading(read, ({ cutOff }) => ({
    cutOff,
    workflows: uniq([...reds.keys(), ...workflows]).map((workflow) => ({
      name: workflow.name,
      path: workflow.path,
      runs: workflow.trunkRuns.length,
      failed: workflow.trunkRuns.filter(({ failed }) => failed).length,
      red: reds.get(workflow),
    })),
  }))
}
