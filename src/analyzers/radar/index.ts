import { radarMemorySchema, type RadarMemory } from '../../model/radar-memory.js'
import { valueOf } from '../../model/reading.js'
import type { Analysis } from '../../model/report.js'
import { shareOf, type RadarSection, type RadarTarget } from '../../model/sections/radar.js'
import { ranSignal, unavailableSignal } from '../../model/signal.js'
import type { Sources } from '../../model/sources.js'
import type { Candidate } from './context.js'
import { degradations } from './degradation.js'
import { reviewDelivery, trunkHealth } from './delivery/index.js'
import { fixSignals } from './fixes/index.js'
import { pathFollower } from './fixes/renames.js'
import { readFlow, tally } from './flow.js'
import { radarContext } from './frame.js'
import { issueSignals } from './issues/index.js'
import { readProjectDocs } from './project-docs.js'
import { earlierRuns, withTodaysRun } from './runs.js'
import { reconcileTargets } from './targets/index.js'

export { radarContext }

function asTarget(candidate: Candidate & { id: string }): RadarTarget {
  const { id, kind, paths, fixes, members, functions, headline, reason, action, acceptance, age, origin, evidence } =
    candidate
  return { id, kind, paths, fixes, members, functions, headline, reason, action, acceptance, age, origin, evidence }
}

/** With its keys in the schema's order, so that equal memories are equal bytes. */
function canonical(memory: RadarMemory): RadarMemory {
  return radarMemorySchema.parse(JSON.parse(JSON.stringify(memory)))
}

export async function analyzeRadar(sources: Sources): Promise<Analysis<RadarSection>> {
  const frame = await radarContext(sources)
  const { window, log, past, today } = frame
  const docs = readProjectDocs(sources.workspace, sources.repository?.name)
  const { flow, mix } = log.available
    ? readFlow(log.value, docs.docs, sources.config.radar)
    : { flow: tally([]), mix: undefined }

  const follow = pathFollower(log.available ? [...log.value.prior, ...log.value.current] : [])
  const fixes = await fixSignals(frame, follow, mix?.usesPrefixes ?? true)
  const issues = await issueSignals(frame, docs, fixes.candidates)
  const ci = await trunkHealth(frame)
  const found = {
    candidates: [...ci.candidates, ...issues.candidates],
    signals: [...fixes.signals, ...issues.signals, ...ci.signals],
  }
  const { shown, more, findings, targets, retired } = await reconcileTargets(frame, found, follow)
  const delivery = await reviewDelivery(frame, {
    targets: shown,
    runShare: shareOf(flow, 'run'),
    runs: past.runs.filter(({ date }) => date < today),
    issues: issues.evidence,
  })

  const runs = withTodaysRun(frame, { flow, mix, targets, churnFired: delivery.churnFired, corpus: docs.corpus })
  const flowSignal = log.available ? ranSignal('radar', flow.commits) : unavailableSignal('radar', log)
  const signals = [flowSignal, ...found.signals, ...delivery.signals]
  return {
    findings: [...findings, ...issues.findings, ...ci.findings, ...delivery.findings],
    signals,
    skipped: [past, docs, issues, ci, delivery].flatMap(({ skipped }) => skipped),
    section: {
      window: { start: new Date(window.start).toISOString(), end: sources.now.toISOString(), days: window.days },
      trunk: valueOf(frame.trunk),
      flow,
      mix,
      targets: shown.map(asTarget),
      moreTargets: more.map(({ kind, paths, headline }) => ({ kind, paths, headline })),
      setAside: fixes.setAside,
      issues: issues.evidence,
      delivery: delivery.evidence,
      signals: signals.map(({ name }) => name),
      degraded: await degradations(frame, { mix, delivery: delivery.evidence }),
      earlier: earlierRuns(frame),
      memory: canonical({ targets, retired, umbrellas: issues.umbrellas, runs, churn: delivery.churn }),
    },
  }
}
