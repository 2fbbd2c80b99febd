import { guardsSummary } from '../../features/radar/view/guards.js'
import { defaultConfig } from '../../setup/config.js'
import { rerunGuards } from '../../setup/rerun-guards.js'
import type { SharedOptions } from '../options.js'
import { printResult, rejectSarif } from '../output.js'
import { findCheckout, namedFile, openSources } from '../sources.js'

export interface GuardsFlags {
  window?: number
}

/** A failed guard is a warning to `--fail-on`. */
export async function runGuards(options: SharedOptions, flags: GuardsFlags): Promise<number> {
  rejectSarif(options)
  const checkout = await findCheckout(options)
  // The configuration that counts is trunk's, which is read later.
  const sources = await openSources({ ...options, config: undefined }, checkout, { config: defaultConfig() })
  const results = await rerunGuards(sources, {
    configFile: options.config === undefined ? undefined : namedFile(options, options.config),
    windowDays: flags.window,
    dryRun: options.dryRun,
  })
  const links = { repository: sources.repository, ref: results.trunk ?? 'HEAD' }
  await printResult(options, results, guardsSummary(results, links))
  const hasFailure = results.pullRequests.some(({ reruns }) => reruns.some(({ outcome }) => outcome === 'failed'))
  return hasFailure && options.failOn === 'warning' ? 1 : 0
}
