import { uniq } from 'es-toolkit'
import { why } from '../../scan/why.js'
import type { SharedOptions } from '../options.js'
import { printResult, rejectSarif } from '../output.js'
import { findCheckout, openSources } from '../sources.js'
import { subjectFromRoot } from '../subject-path.js'
import { whyTree } from '../../render/why.js'

export async function runWhy(options: SharedOptions, typed: readonly string[]): Promise<void> {
  rejectSarif(options)
  const checkout = await findCheckout(options)
  const sources = await openSources(options, checkout)
  const report = await why(
    sources,
    uniq(typed.map((path) => subjectFromRoot(sources.workspace, checkout.prefix, path))),
  )
  await printResult(options, report, whyTree(report, { repository: sources.repository, ref: checkout.head ?? 'HEAD' }))
}
