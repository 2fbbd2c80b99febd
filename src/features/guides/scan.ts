import { uniqBy } from 'es-toolkit'
import { partlyRead } from '../../core/partly-read.js'
import type { Analysis } from '../../core/report.js'
import { ranSignal, unavailableSignal } from '../../core/signal.js'
import { groupBy } from '../../lib/collections.js'
import type { Sources } from './config.js'
import { faultsIn } from './faults.js'
import { readGuides, type Guides } from './files.js'
import { faultFindings, symbolFinding } from './findings.js'
import { pagesOf } from './page.js'
import { SIGNALS } from './rules.js'
import type { GuidesSection } from './section.js'
import { surveyHistory } from './survey.js'

function sectionOf({ guides, links }: Guides): GuidesSection {
  const files = [...groupBy(guides, ({ text }) => text).values()].map((twins) => {
    const [path = '', ...copies] = [
      twins.map(({ path }) => path),
      ...twins.map(({ path }) => links.get(path) ?? []),
    ].flat()
    return copies.length > 0 ? { path, copies } : { path }
  })
  return { files }
}

export async function analyzeGuides(sources: Sources): Promise<Analysis<GuidesSection>> {
  const found = readGuides(sources, sources.workspace)
  const section = sectionOf(found)
  const pages = pagesOf(sources, found.guides)
  const skipped = [...found.skipped, ...pages.flatMap(partlyRead)]
  const withSymbols = sources.config.guides.identifiers
  const names = [SIGNALS.paths, SIGNALS.commands, ...(withSymbols ? [SIGNALS.symbols] : [])]
  if (found.guides.length === 0)
    return { findings: [], signals: names.map((name) => ranSignal(name, 0)), skipped, section }

  const reading = await surveyHistory(sources, pages, { withSymbols })
  if (!reading.available)
    return { findings: [], signals: names.map((name) => unavailableSignal(name, reading)), skipped, section }
  const survey = reading.value
  const originals = new Set(uniqBy(pages, ({ text }) => text))
  const symbols = survey.symbols.filter(({ page }) => originals.has(page))
  return {
    findings: [
      ...faultFindings(faultsIn(survey, pages), survey.past),
      ...symbols.map((symbol) => symbolFinding(symbol, survey.past)),
    ],
    signals: survey.signals,
    skipped: [...skipped, ...survey.skipped],
    section,
  }
}
