import * as z from 'zod'
import { oneOrMany } from '../../../../core/config-values.js'
import type { FileTree } from '../../../../core/workspace.js'
import { dayOf, daysToMs } from '../../../../lib/dates.js'
import { loadYaml } from '../../../../lib/markdown/yaml.js'
import { nameOf, stemOf } from '../../../../lib/paths.js'
import { available, mapReading, unavailable, valueOf, type Reading } from '../../../../lib/reading.js'
import { plural } from '../../../../lib/words.js'
import { noRuns, type Workflow, type Workflows } from '../runs.js'
import { percent, rounded, type Measure } from './measure.js'
import type { Thresholds } from './thresholds.js'

/** Below this, one bad push is a high rate. */
const LEAST_RUNS_FOR_A_RATE = 10
const GITHUB_JOB_MINUTES = 360
const OVERHEAD_MINUTES = 5

const workflowFile = z.object({
  jobs: z.record(
    z.string(),
    z.object({
      needs: oneOrMany(z.string()).catch([]),
      'timeout-minutes': z.number().positive().catch(GITHUB_JOB_MINUTES),
    }),
  ),
})

/** The workflow that qualifies a change: the one named, else the busiest on trunk. */
export function laneOf(workflows: Reading<Workflows>, named: string | undefined): Reading<Workflow> {
  if (!workflows.available) return workflows
  const lane = workflows.value.all.find(({ name, path, runs, trunkRuns }) =>
    named === undefined
      ? trunkRuns.length > 0
      : runs.length > 0 && [name, path, nameOf(path), stemOf(path)].includes(named),
  )
  if (lane) return available(lane)
  if (named === undefined) return noRuns(workflows.value)
  return unavailable(`\`${named}\` has no finished run in the window`, 'Name the workflow in `radar.ciWorkflow`.')
}

export function recurringFailures(lane: Reading<Workflow>, limits: Thresholds['E1']): Measure {
  return mapReading(lane, ({ runs: all }) => {
    const runs = all.slice(0, limits.runs)
    const failed = runs.filter((run) => run.failed).length
    let [straight, longest] = [0, 0]
    for (const run of runs) longest = Math.max(longest, (straight = run.failed ? straight + 1 : 0))
    const rate = percent(failed, runs.length)
    const isEnough = runs.length >= Math.min(LEAST_RUNS_FOR_A_RATE, limits.runs)
    const note = isEnough ? `${Math.round(rate)}%` : 'too few for a rate'
    return {
      fired: (isEnough && rate >= limits.percent) || longest >= limits.straight,
      value: `${failed} of the last ${plural(runs.length, 'run')} failed (${note})${longest > 1 ? `, ${longest} in a row` : ''}`,
    }
  })
}

export function fragileGates(
  lane: Reading<Workflow>,
  limits: Thresholds['E6'],
  read: { since: number; end: number },
): Measure {
  const since = Math.max(read.end - daysToMs(limits.days), read.since)
  return mapReading(lane, ({ runs, trunkRuns }) => {
    const reds = trunkRuns.filter(({ failed, time }) => failed && time >= since).length
    const gates = runs.slice(0, limits.gates)
    const rescued = gates.filter(({ failed, attempt }) => !failed && attempt > 1).map(({ headSha }) => headSha)
    const which = rescued.length > 0 ? ` (at ${rescued.map((sha) => `\`${sha.slice(0, 7)}\``).join(', ')})` : ''
    return {
      fired: reds >= limits.reds || rescued.length >= limits.rescues,
      value: `${plural(reds, 'red run')} on trunk since ${dayOf(since)}; ${rescued.length} of the last ${gates.length} passed only on a rerun${which}`,
    }
  })
}

/** The longest that a run may take: the caps of its jobs, added up along `needs`. */
function minutesAllowed(text: string): number | undefined {
  let jobs: z.output<typeof workflowFile>['jobs']
  try {
    jobs = workflowFile.parse(loadYaml(text)).jobs
  } catch {
    return undefined
  }
  const finish = new Map<string, number>()
  // Each pass settles at least one more job of any chain. GitHub runs at most 256.
  const entries = Object.entries(jobs).slice(0, 256)
  for (let pass = 0; pass < entries.length; pass++) {
    for (const [name, { needs, 'timeout-minutes': minutes }] of entries) {
      finish.set(name, minutes + Math.max(0, ...needs.slice(0, 256).map((need) => finish.get(need) ?? 0)))
    }
  }
  return finish.size === 0 ? undefined : Math.max(...finish.values())
}

/** The odd run that far outlasts its caps spent that time in a queue or on an approval, which no cap counts. */
function longestRun(minutes: readonly number[], cap: number): number {
  const withinCap = minutes.filter((time) => time <= cap + OVERHEAD_MINUTES)
  return Math.max(...(withinCap.length * 2 > minutes.length ? withinCap : minutes))
}

/** Only whole runs are timed, so one job's cap is never held against the time that the others took. */
export function tightTimeouts(workflows: Reading<Workflows>, tree: FileTree, limits: Thresholds['E7']): Measure {
  if (!workflows.available) return workflows
  const { all } = workflows.value
  if (all.length === 0) return noRuns(workflows.value)
  const texts = tree.readAll(all.map(({ path }) => path).filter((path) => tree.hasFile(path)))
  const margins = all.flatMap(({ path, minutes }) => {
    const text = texts.get(path)
    const cap = minutesAllowed((text && valueOf(text)) ?? '')
    const times = minutes.slice(0, limits.runs)
    return cap === undefined ? [] : { path, cap, longest: longestRun(times, cap) }
  })
  const [tightest] = margins.sort((a, b) => b.longest / b.cap - a.longest / a.cap)
  if (!tightest) return unavailable('no workflow on trunk has both a readable file and a timed run')
  const { path, cap, longest } = tightest
  return available({
    fired: cap < limits.factor * longest,
    value: `\`${nameOf(path)}\` may run ${plural(cap, 'minute')} and took up to ${rounded(longest)}`,
  })
}
