import { failsAt } from '../core/report.js'
import type { Report } from '../features/index.js'
import type { SharedOptions } from './options.js'
import { print, printJson } from './output.js'

interface Views {
  text(): Promise<string>
  markdown(): Promise<string>
  /** Those of the checkout, for SARIF to place a finding that has no file of its own. */
  files?: readonly string[]
}

/** Prints findings in the format asked for, and gives the exit status. */
export async function printReport({ format, failOn }: SharedOptions, report: Report, views: Views): Promise<number> {
  if (format === 'json') printJson(report)
  else if (format === 'sarif') printJson((await import('../render/sarif.js')).toSarif(report, views.files))
  else if (format === 'html') print(await (await import('../render/page/repository.js')).repositoryPage(report))
  else print(await views[format]())
  return failsAt(report.findings, failOn) ? 1 : 0
}
