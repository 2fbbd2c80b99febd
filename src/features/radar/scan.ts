import { omit } from 'es-toolkit'
import type { Analysis } from '../../core/report.js'
import { ranSignal, unavailableSignal } from '../../core/signal.js'
import { valueOf } from '../../lib/reading.js'
import type { Sources } from './config.js'
import type { Candidate } from './context.js'
import { degradations } from './degradation.js'
import { reviewDelivery, trunkHealth } from './delivery/index.js'
import { fixSignals } from './fixes/index.js'
import { pathFollower } from './fixes/renames.js'
import { readFlow, tally } from './flow.js'
import { radarContext } from './git-context.js'
import { issueSignals } from './issues/index.js'
import { radarMemorySchema, type RadarMemory } from './memory-schema.js'
import { readProjectDocs } from './project-docs.js'
import { earlierRuns, withTodaysRun } from './runs.js'
import { shareOf, type RadarSection, type RadarTarget } from './section.js'
import { reconcileTargets } from './targets/index.js'

export { radarContext }

function asTarget(candidate: Candidate & { id: string }): RadarTarget {
  return omit(candidate, ['name', 'signal', 'score'])
}

/** With its keys in the schema's order, so that equal memories are equal bytes. */
function canonical(memory: RadarMemory): RadarMemory {
  return radarMemorySchema.parse(JSON.parse(JSON.stringify(memory)))
}

export async function analyzeRadar(sources: Sources): Promise<Analysis<RadarSection>> {
  const context = await radarContext(sources)
  const { window, log, past, today } = context
  const docs = readProjectDocs(sources.workspace, sources.repository?.name)
  const { flow, mix } = log.available
    ? readFlow(log.value, docs.docs, sources.config.radar, window)
    : { flow: tally([]), mix: undefined }

  const follow = pathFollower(log.available ? [...log.value.prior, ...log.value.current] : [])
  const fixes = await fixSignals(context, follow, mix?.usesPrefixes ?? true)
  const issues = await issueSignals(context, docs, fixes.candidates)
  const ci = await trunkHealth(context)
  const found = {
    candidates: [...ci.candidates, ...issues.candidates],
    signals: [...fixes.signals, ...issues.signals, ...ci.signals],
  }
  const { shown, more, findings, targets, retired, lapsed } = await reconcileTargets(context, found, follow)
  const delivery = await reviewDelivery(context, {
    targets: shown,
    runShare: shareOf(flow, 'run'),
    runs: past.runs.filter(({ date }) => date < today),
    issues: issues.evidence,
  })

  const runs = withTodaysRun(context, { flow, mix, targets, churnFired: delivery.churnFired, corpus: docs.corpus })
  const flowSignal = log.available ? ranSignal('radar', flow.commits) : unavailableSignal('radar', log)
  const signals = [flowSignal, ...found.signals, ...delivery.signals]
  return {
    findings: [...findings, ...issues.findings, ...ci.findings, ...delivery.findings],
    signals,
    skipped: [past, docs, issues, ci, delivery].flatMap(({ skipped }) => skipped),
    section: {
      window: { start: new Date(window.start).toISOString(), end: sources.now.toISOString(), days: window.days },
      trunk: valueOf(context.trunk),
      flow,
      mix,
      targets: shown.map(asTarget),
      moreTargets: more.map(({ kind, paths, headline }) => ({ kind, paths, headline })),
      setAside: fixes.setAside,
      issues: issues.evidence,
      delivery: delivery.evidence,
      signals: signals.map(({ name }) => name),
      degraded: await degradations(context, { mix, delivery: delivery.evidence }),
      earlier: earlierRuns(context),
      memory: canonical({ targets, retired, lapsed, umbrellas: issues.umbrellas, runs, churn: delivery.churn }),
    },
  }
}
