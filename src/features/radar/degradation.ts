import { valueOf } from '../../lib/reading.js'
import type { GitContext } from './git-context.js'
import type { RadarSection } from './section.js'

type Evidence = Pick<RadarSection, 'mix' | 'delivery'>

/** What was missing from this run, and what that cost its verdict. */
export async function degradations(
  context: GitContext,
  { mix, delivery }: Evidence,
): Promise<RadarSection['degraded']> {
  const { sources, log, commits } = context
  const issues = sources.tracker.available ? await sources.tracker.value.issues() : sources.tracker
  const unmeasured = delivery.churn.triggers.filter(({ fired }) => fired === 'unavailable').map(({ id }) => id)
  const rows: [applies: boolean, missing: string, cost: string][] = [
    [!log.available, 'git history', 'No mix of work, seams or follow-up fixes. Carried targets are left as they were.'],
    [
      log.available && !commits.available,
      'complete set of git objects',
      'No seams or follow-up fixes. The adjusted read rests on messages alone.',
    ],
    [
      !issues.available,
      'GitHub access',
      'No issue similarity, reopens, umbrellas, trunk CI, milestones, check of work in flight or live checklist.',
    ],
    [
      !delivery.trunkCi.available && unmeasured.length > 0,
      'CI data',
      `CI-churn triggers ${unmeasured.join(', ')} are unavailable, which is not the same as not fired.`,
    ],
    [
      !sources.workspace.hasFolder('PROJECT'),
      '`PROJECT/` documents',
      'No `related:` kinship or `rgt:` overrides, so Transform stays at zero. Reports are committed elsewhere.',
    ],
    [
      mix?.usesPrefixes === false,
      'conventional commits',
      'The mechanical read says little. The adjusted one goes by wording, and misses some features and fixes.',
    ],
    [valueOf(delivery.plan) === null, 'release plan', 'No check of work against a plan. That is a valid state.'],
    [
      issues.available && issues.value.items.every(({ state }) => state === 'open'),
      'closed issues',
      'No false closes or reopens: nothing has had time to recur.',
    ],
    [delivery.churn.procedure === undefined, 'CI-churn SOP', 'The default thresholds apply.'],
    [
      valueOf(log)?.isYoung === true,
      'full prior window',
      'No trend. In a history this young, most recurrence cannot be seen yet.',
    ],
  ]
  return rows.filter(([applies]) => applies).map(([, missing, cost]) => ({ missing, cost }))
}
