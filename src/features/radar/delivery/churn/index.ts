import { upperFirst } from 'es-toolkit'
import { ranSignal, unavailableSignal, type Signal } from '../../../../core/signal.js'
import type { Issue } from '../../../../core/tracker.js'
import { dayOf, daysBetween, type Day } from '../../../../lib/dates.js'
import { shortDigest } from '../../../../lib/digest.js'
import { unavailable, valueOf, type Reading } from '../../../../lib/reading.js'
import { listed, plural } from '../../../../lib/words.js'
import type { RadarContext } from '../../context.js'
import type { RadarMemory, RunSummary } from '../../memory.js'
import { greenCiCaveat, isFailingCi, type ChurnEvidence, type ChurnTrigger } from '../section.js'
import { findProcedure, type Procedure } from './procedure.js'
import { openRecovery } from './recovery.js'
import type { TriggerId } from './thresholds.js'
import { measureTriggers, type ChurnInputs } from './triggers.js'
import { mostFixed } from './work-triggers.js'

export interface ChurnReview {
  sop: string
  evidence: ChurnEvidence
  memory: RadarMemory['churn']
  fired: string[]
  signal: Signal
}

const SIGNAL = 'ci-churn'
/** A tight timeout is mended in a minute, and calls for no recovery by itself. */
const NEVER_ALONE = 'E7'
const MOST_CLASSES = 3
const IN_PLAIN_WORDS: Record<TriggerId, string> = {
  E1: 'CI keeps failing',
  E2: 'pull requests wait long to merge',
  E3: 'many open pull requests change one file',
  E4: 'the test suite is growing fast',
  E5: 'the same bugs are fixed again and again',
  E6: 'the default branch is often red or needs reruns',
  E7: 'jobs run close to their time limits',
  E8: 'fixes and upkeep take most commits',
}

/** The days for which a trigger has fired in every run. */
function daysFired(id: string, earlier: readonly RunSummary[], today: Day): number {
  const first = earlier[earlier.findLastIndex(({ churnFired }) => !churnFired.includes(id)) + 1]
  return first ? daysBetween(first.date, today) : 0
}

function howRuleIsMet(
  fired: readonly string[],
  { rule, counted }: Procedure,
  earlier: RunSummary[],
  today: Day,
): string | undefined {
  // A high share of fixes with green CI is normal, unless the repository's own procedure counts it.
  const weighty = fired.filter((id) => isFailingCi(id) || (counted.includes(id) && id !== NEVER_ALONE))
  if (weighty.length === 0) return undefined
  if (fired.length >= rule.triggers)
    return `${plural(fired.length, 'trigger')} fired${fired.length > 1 ? ' together' : ''}`
  const lasting = weighty.find((id) => daysFired(id, earlier, today) >= rule.days)
  return lasting && `${lasting} has fired in every run for ${daysFired(lasting, earlier, today)} days`
}

/** Without values, which move with every CI run; the report has them. */
function standingProposal(fired: readonly ChurnTrigger[], { source }: Procedure, since: Day): RadarMemory['churn'] {
  const signs = upperFirst(listed(fired.map(({ id }) => IN_PLAIN_WORDS[id as TriggerId])))
  const procedure = source && ('path' in source ? `\`${source.path}\`` : `#${source.issue}`)
  const proposal = procedure
    ? `${signs}. By your own rule in ${procedure}, it is time to pause other work and start the recovery that it describes.`
    : `${signs}. Consider pausing other work for one short cycle, with an end date, to find out why.`
  // One answer holds for the whole episode, whichever triggers come and go in it.
  return {
    since,
    proposal: [proposal, greenCiCaveat(fired)].filter(Boolean).join(' '),
    fingerprint: shortDigest(SIGNAL, since),
  }
}

/** Whether a trigger behind the standing proposal could not be measured for want of an input. */
function isBlind(since: Day, triggers: readonly ChurnTrigger[], inputs: ChurnInputs, runs: RunSummary[]): boolean {
  const { workflows, open, merged, classes, runShare } = inputs
  if (runShare !== undefined && [workflows, open, merged, classes].every(({ available }) => available)) return false
  const behind = runs.filter(({ date }) => date >= since).flatMap(({ churnFired }) => churnFired)
  return triggers.some(({ id, fired }) => fired === 'unavailable' && (behind.length === 0 || behind.includes(id)))
}

function signalOf(triggers: readonly ChurnTrigger[], { workflows, open, merged }: ChurnInputs): Signal {
  const missing = triggers.filter(({ fired }) => fired === 'unavailable').map(({ id }) => id)
  const lost = [workflows, open, merged].find((reading) => !reading.available)
  if (lost) return unavailableSignal(SIGNAL, unavailable(lost.reason, lost.cure))
  const gaps = [missing.length > 0 && `${listed(missing)} could not be measured`, valueOf(workflows)?.cutOff]
  const reason = gaps.filter(Boolean).join('; ') || undefined
  return ranSignal(SIGNAL, triggers.filter(({ fired }) => fired === 'yes').length, reason)
}

/** Measures the triggers and applies the declaration rule. It proposes; only a person declares. */
export async function reviewChurn(
  context: RadarContext,
  { issues, runs, ...rest }: Omit<ChurnInputs, 'earlier'> & { issues: Reading<Issue[]>; runs: RunSummary[] },
): Promise<ChurnReview> {
  const today = dayOf(context.sources.now)
  const inputs = { ...rest, earlier: runs.filter(({ date }) => date < today) }
  const procedure = findProcedure(inputs.tree, issues)
  const triggers = await measureTriggers(context, procedure, inputs)
  const firing = triggers.filter(({ fired }) => fired === 'yes')
  const fired = firing.map(({ id }) => id)
  const recovery = openRecovery(valueOf(issues) ?? [], procedure.gates, today)
  const ruleMet = recovery ? undefined : howRuleIsMet(fired, procedure, inputs.earlier, today)

  const standing = recovery ? undefined : context.previous.churn
  const carried = standing && isBlind(standing.since, triggers, inputs, runs) ? standing : undefined
  const memory = carried ?? (ruleMet ? standingProposal(firing, procedure, standing?.since ?? today) : undefined)
  const declined = valueOf(context.sources.memory)?.churnDeclined
  const evidence: ChurnEvidence = {
    procedure: procedure.source,
    notes: procedure.notes,
    triggers,
    ruleMet,
    carriedSince: ruleMet ? undefined : carried?.since,
    declined: standing && memory && declined !== undefined && declined >= standing.since ? declined : undefined,
    topClasses: mostFixed(valueOf(inputs.classes) ?? [])
      .slice(0, MOST_CLASSES)
      .map(({ name, issues: members }) => ({ name, issues: members })),
    recovery,
  }
  return { sop: procedure.label, evidence, memory, fired, signal: signalOf(triggers, inputs) }
}
