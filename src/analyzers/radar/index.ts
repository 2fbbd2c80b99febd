import { valueOf } from '../../model/reading.js'
import type { Analysis } from '../../model/report.js'
import type { RadarSection } from '../../model/sections/radar.js'
import { ranSignal, unavailableSignal } from '../../model/signal.js'
import type { Sources } from '../../model/sources.js'
import { readFlow, tally } from './flow.js'
import { radarContext } from './frame.js'
import { readProjectDocs } from './project-docs.js'

export { radarContext }

export async function analyzeRadar(sources: Sources): Promise<Analysis<RadarSection>> {
  const { window, trunk, log, past, previous } = await radarContext(sources)
  const docs = readProjectDocs(sources.workspace, sources.repository?.name)
  const lens = log.available ? readFlow(log.value, docs.docs, sources.config.radar) : { flow: tally([]) }
  return {
    findings: [],
    signals: [log.available ? ranSignal('radar', lens.flow.commits) : unavailableSignal('radar', log)],
    skipped: [...past.skipped, ...docs.skipped],
    section: {
      window: { start: new Date(window.start).toISOString(), end: sources.now.toISOString(), days: window.days },
      trunk: valueOf(trunk),
      ...lens,
      targets: [],
      moreTargets: [],
      setAside: { concentrated: [], ci: [] },
      degraded: [],
      memory: previous,
    },
  }
}
