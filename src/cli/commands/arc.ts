import { readArc } from '../../features/radar/arc.js'
import { arcReport } from '../../features/radar/view/arc.js'
import type { SharedOptions } from '../options.js'
import { printResult, rejectSarif } from '../output.js'
import { findCheckout, openSources } from '../sources.js'

export async function runArc(options: SharedOptions): Promise<void> {
  rejectSarif(options)
  const arc = readArc(await openSources(options, await findCheckout(options)))
  await printResult(options, { schemaVersion: 1, ...arc }, arcReport(arc))
}
