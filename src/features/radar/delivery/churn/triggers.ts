import type { PullRequest } from '../../../../core/tracker.js'
import type { FileTree } from '../../../../core/workspace.js'
import { nameOf } from '../../../../lib/paths.js'
import { valueOf, type Reading } from '../../../../lib/reading.js'
import { plural } from '../../../../lib/words.js'
import type { RadarContext } from '../../context.js'
import type { DefectClass } from '../../issues/section.js'
import type { RunSummary } from '../../memory.js'
import type { Workflows } from '../runs.js'
import type { ChurnTrigger } from '../section.js'
import type { Measure } from './measure.js'
import type { Procedure } from './procedure.js'
import { fragileGates, laneOf, recurringFailures, tightTimeouts } from './run-triggers.js'
import { TRIGGER_IDS, type TriggerId } from './thresholds.js'
import { crowdedOut, repeatFixes, sharedFile, slowMerges, suiteGrowth } from './work-triggers.js'

export interface ChurnInputs {
  /** Trunk's files. */
  tree: FileTree
  workflows: Reading<Workflows>
  /** Those aimed at trunk. */
  open: Reading<PullRequest[]>
  merged: Reading<PullRequest[]>
  classes: Reading<DefectClass[]>
  runShare: number | undefined
  /** The runs of earlier days, oldest first. */
  earlier: RunSummary[]
}

type Row = Pick<ChurnTrigger, 'name' | 'threshold' | 'source' | 'notMeasured'> & { measure: Measure }

export async function measureTriggers(
  context: RadarContext,
  procedure: Procedure,
  { tree, workflows, open, merged, classes, runShare, earlier }: ChurnInputs,
): Promise<ChurnTrigger[]> {
  const { E1, E2, E3, E4, E5, E6, E7, E8 } = procedure.thresholds
  const { sources, window } = context
  const lane = laneOf(workflows, sources.config.radar.ciWorkflow ?? procedure.lane)
  const laneRuns = lane.available ? `runs of \`${nameOf(lane.value.path)}\`` : 'workflow runs'
  const rows: Record<TriggerId, Row> = {
    E1: {
      name: 'Recurring CI failures',
      threshold: `≥ ${E1.percent}% of the last ${E1.runs} runs fail, or ≥ ${E1.straight} in a row`,
      source: laneRuns,
      measure: recurringFailures(lane, E1),
    },
    E2: {
      name: 'Slow merges',
      threshold: `median from ready to merged > ${plural(E2.days, 'day')}, or ≥ ${E2.waiting} ready and waiting`,
      source: 'pull requests',
      measure: slowMerges(merged, open, E2),
    },
    E3: {
      name: 'One file in many pull requests',
      threshold: `≥ ${E3.percent}% of open pull requests`,
      source: 'files of open pull requests',
      notMeasured: 'pull requests parked at a repair cap',
      measure: sharedFile(open, E3),
    },
    E4: {
      name: 'Suite growth',
      threshold: `> ${E4.perDay} a day over ${E4.days} days`,
      source: 'trunk at two commits',
      notMeasured: 'growth during a freeze',
      measure: await suiteGrowth(context, E4),
    },
    E5: {
      name: 'Repeat fixes',
      threshold: `≥ ${E5.fixes} in one class in 14 days, or churn score ≥ ${E5.score}`,
      source: 'defect classes and umbrellas',
      measure: repeatFixes(classes, E5),
    },
    E6: {
      name: 'Fragile gates',
      threshold: `≥ ${E6.reds} red runs on trunk in ${E6.days} days, or ≥ ${E6.rescues} of the last ${E6.gates} pass on a rerun`,
      source: laneRuns,
      notMeasured: 'suites rerun outside GitHub Actions',
      measure: fragileGates(lane, E6, { since: valueOf(workflows)?.since ?? window.start, end: window.end }),
    },
    E7: {
      name: 'Tight timeouts',
      threshold: `cap < ${E7.factor} × the longest of ${E7.runs} runs`,
      source: '`timeout-minutes` and run times',
      notMeasured: 'waits in other tools',
      measure: tightTimeouts(workflows, tree, E7),
    },
    E8: {
      name: 'Upkeep crowds out other work',
      threshold: `Run ≥ ${E8.percent}% in two radar runs in a row`,
      source: 'this run and the last',
      notMeasured: 'a release that slips on CI work',
      measure: crowdedOut(runShare, earlier.at(-1), E8),
    },
  }
  const isDraft = procedure.source !== undefined && 'issue' in procedure.source && procedure.source.isDraft
  return TRIGGER_IDS.map((id) => {
    const { measure, threshold, ...row } = rows[id]
    return {
      id,
      ...row,
      threshold: isDraft ? `${threshold} (draft)` : threshold,
      fired: measure.available ? (measure.value.fired ? 'yes' : 'no') : 'unavailable',
      value: measure.available ? measure.value.value : measure.reason,
    }
  })
}
