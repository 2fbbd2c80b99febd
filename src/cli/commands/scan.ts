import { FEATURES, type Report } from '../../features/index.js'
import { unreadLine } from '../../render/gaps.js'
import { printable } from '../../render/terminal.js'
import { fullText, queueText, quietText } from '../../render/text.js'
import { parseFeatureNames, scan } from '../../scan/scan.js'
import type { SharedOptions } from '../options.js'
import { printError, terminalScreen } from '../output.js'
import { printReport } from '../print-report.js'
import type { FilterFlags } from '../scan-filter.js'
import { findCheckout, namedFile, openSources } from '../sources.js'
import { scopeFromRoot } from '../typed-paths.js'

export interface ScanFlags extends FilterFlags {
  only?: string
  window?: number
  quiet?: boolean
  full?: boolean
  guardsResults?: string
  /** Of the catalog. */
  scope?: string
  /** A feature's own command asked, so its account is printed. */
  isAudit?: boolean
}

async function scanText(report: Report, { quiet, full, isAudit }: ScanFlags, root: string): Promise<string> {
  const screen = await terminalScreen(root)
  if (full || isAudit) return fullText(report, screen, { withFolds: full === true })
  if (!quiet) return queueText(report, screen)
  const unread = unreadLine(report)
  if (unread !== undefined) printError(`Decay Radar: ${printable(unread)}`)
  return quietText(report, screen)
}

export async function runScan(options: SharedOptions, flags: ScanFlags): Promise<number> {
  const only = parseFeatureNames(flags.only ?? '')
  // The features' code loads while git answers.
  for (const feature of FEATURES) if (only.includes(feature.name)) void feature.scan()
  const checkout = await findCheckout(options)
  const sources = await openSources(options, checkout)
  const { config, workspace } = sources
  config.radar.windowDays = flags.window ?? config.radar.windowDays
  if (flags.guardsResults !== undefined) {
    const { requireGuardResults } = await import('../../setup/guard-results.js')
    sources.guardResults = requireGuardResults(namedFile(options, flags.guardsResults))
  }
  if (flags.quiet) sources.progress = () => undefined
  const isFiltered = [flags.paths?.[0], flags.owner, flags.since].some((flag) => flag !== undefined)
  const narrow =
    isFiltered && (await (await import('../scan-filter.js')).reportFilter(options, flags, sources, checkout.prefix))

  const whole = await scan(sources, { only, scope: scopeFromRoot(workspace, checkout.prefix, flags.scope) })
  const report = narrow ? await narrow(whole) : whole
  return printReport(options, report, {
    text: () => scanText(report, flags, checkout.root),
    markdown: async () => {
      const { withStoredReport } = await import('../../scan/earlier-report.js')
      return (await import('../../render/report.js')).reportDocument(withStoredReport(report, workspace))
    },
    files: workspace.files,
  })
}
