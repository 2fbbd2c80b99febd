import { parseFeatureNames, scan } from '../../scan/scan.js'
import { requireGuardResults } from '../../setup/guard-results.js'
import type { SharedOptions } from '../options.js'
import { terminalColours } from '../output.js'
import { printReport } from '../print-report.js'
import { findCheckout, namedFile, openSources } from '../sources.js'
import { scopeFromRoot } from '../typed-paths.js'

export interface ScanFlags {
  only?: string
  window?: number
  quiet?: boolean
  guardsResults?: string
  /** Of the catalog. */
  scope?: string
}

export async function runScan(options: SharedOptions, flags: ScanFlags): Promise<number> {
  const only = parseFeatureNames(flags.only ?? '')
  const checkout = await findCheckout(options)
  const sources = await openSources(options, checkout)
  const { config } = sources
  config.radar.windowDays = flags.window ?? config.radar.windowDays
  if (flags.guardsResults !== undefined)
    sources.guardResults = requireGuardResults(namedFile(options, flags.guardsResults))
  if (flags.quiet) sources.progress = () => undefined

  const report = await scan(sources, {
    only,
    scope: scopeFromRoot(sources.workspace, checkout.prefix, flags.scope),
  })
  return printReport(options, report, {
    text: async () =>
      (await import('../../render/text.js'))[flags.quiet ? 'quietText' : 'reportText'](report, terminalColours()),
    markdown: async () => (await import('../../render/report.js')).reportDocument(report),
  })
}
