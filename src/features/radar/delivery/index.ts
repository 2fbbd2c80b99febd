import type { Results } from '../../../core/report.js'
import { ranSignal, unavailableSignal, type Signal } from '../../../core/signal.js'
import type { Listing, PullRequest } from '../../../core/tracker.js'
import type { FileTree } from '../../../core/workspace.js'
import { available, mapReading, unavailable, valueOf, type Reading } from '../../../lib/reading.js'
import type { Candidate, RadarContext } from '../context.js'
import type { IssueEvidence } from '../issues/section.js'
import type { RadarMemory, RunSummary } from '../memory.js'
import { reviewChurn } from './churn/index.js'
import { workInFlight, type Target } from './collisions.js'
import { reviewGuards } from './guards.js'
import { reviewPlan } from './plan/index.js'
import { redTrunk, TRUNK_CI_SIGNAL } from './red-trunk.js'
import { mergedIntoTrunk, readWorkflows, trunkName } from './runs.js'
import type { DeliveryEvidence } from './section.js'
import { readTrunkCi } from './trunk-ci.js'

export interface DeliveryInput {
  targets: Target[]
  /** This run's mechanical Run share, in percent. */
  runShare: number | undefined
  /** Earlier runs, oldest first. */
  runs: RunSummary[]
  issues: IssueEvidence
}

export interface DeliveryReview extends Results {
  evidence: DeliveryEvidence
  churn: RadarMemory['churn']
  churnFired: string[]
}

function signalOf<T>(name: string, reading: Reading<T>, yieldOf: (value: T) => number, reason?: string): Signal {
  return reading.available ? ranSignal(name, yieldOf(reading.value), reason) : unavailableSignal(name, reading)
}

function itemsOf<T>(listing: Reading<Listing<T>>): Reading<T[]> {
  return mapReading(listing, ({ items }) => items)
}

/** The checkout stands for trunk when it is at trunk, or when trunk cannot be read. */
async function trunkFiles({ sources, trunk }: RadarContext): Promise<FileTree> {
  if (!trunk.available || trunk.value.sha === sources.history.head) return sources.workspace
  return valueOf(await sources.history.treeAt(trunk.value.sha)) ?? sources.workspace
}

async function openPullRequests(context: RadarContext): Promise<Reading<Listing<PullRequest> & { trunk: string }>> {
  const { tracker, now } = context.sources
  if (!tracker.available) return tracker
  const trunk = await trunkName(context)
  if (!trunk.available) return trunk
  return mapReading(await tracker.value.openPullRequests(), ({ items, cutOff }) => ({
    items: items.filter(({ createdAt }) => Date.parse(createdAt) <= now.getTime()),
    cutOff,
    trunk: trunk.value,
  }))
}

/** A trunk that stays red is a target. Runs before the ranking. */
export async function trunkHealth(context: RadarContext): Promise<Results & { candidates: Candidate[] }> {
  const ci = await readTrunkCi(context)
  const { workflows = [], cutOff } = valueOf(ci) ?? {}
  const candidates = redTrunk(workflows)
  const signals = [signalOf(TRUNK_CI_SIGNAL, ci, () => candidates.length, cutOff)]
  const logs = workflows[0]?.red?.persisting
  if (logs) signals.push(signalOf('trunk-ci-logs', logs, ({ failures }) => failures.length))
  return { candidates, signals, findings: [], skipped: [] }
}

/** What is in flight for the ranked targets, whether CI churns, and whether the plan still holds. */
export async function reviewDelivery(context: RadarContext, input: DeliveryInput): Promise<DeliveryReview> {
  const { tracker } = context.sources
  const { targets, runShare, runs } = input
  const issueListing = tracker.available ? await tracker.value.issues() : tracker
  const issues = itemsOf(issueListing)
  const open = await openPullRequests(context)

  const guards = reviewGuards(context, valueOf(open)?.items)
  const guardFailures = valueOf(guards.evidence.reruns)?.failures ?? []
  const inFlight = mapReading(open, ({ items, trunk }) =>
    workInFlight(context, targets, { open: items, trunk, guardFailures }),
  )
  const unmeasured = issues.available ? unavailable('classes of defect were not measured') : issues
  const churn = await reviewChurn(context, {
    tree: await trunkFiles(context),
    workflows: await readWorkflows(context),
    open: mapReading(open, ({ items, trunk }) => items.filter(({ baseBranch }) => baseBranch === trunk)),
    merged: itemsOf(await mergedIntoTrunk(context)),
    classes: input.issues.classes ? available(input.issues.classes) : unmeasured,
    issues,
    runShare,
    runs,
  })
  const plan = await reviewPlan(context, targets, issues)
  const trunkCi = mapReading(await readTrunkCi(context), ({ workflows }) => workflows)

  const planNote = valueOf(plan) === null ? 'there is no release plan' : valueOf(issueListing)?.cutOff
  return {
    findings: guards.findings,
    signals: [
      signalOf(
        'open-pull-requests',
        inFlight,
        (work) => work.filter(({ state }) => state !== 'none').length,
        valueOf(open)?.cutOff,
      ),
      guards.signal,
      churn.signal,
      signalOf('release-plan', plan, (found) => found?.releases.length ?? 0, planNote),
    ],
    skipped: [],
    evidence: { sop: churn.sop, trunkCi, inFlight, guards: guards.evidence, churn: churn.evidence, plan },
    churn: churn.memory,
    churnFired: churn.fired,
  }
}
