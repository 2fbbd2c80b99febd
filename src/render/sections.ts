import { isQueued } from '../core/finding.js'
import { linksOf } from '../core/links.js'
import { FEATURES, type Report } from '../features/index.js'
import type { Contents } from '../lib/markdown/nodes.js'

export interface Sections {
  /** What comes before the findings. */
  opening: Contents
  body: Contents
}

/** Each feature's own account, for those that ran. */
export async function featureSections(report: Report): Promise<Sections> {
  const ran = FEATURES.filter(({ name }) => report[name] !== undefined)
  const queued = report.findings.filter(isQueued).length
  const context = { report, links: linksOf(report), isAlone: ran.length === 1, queued }
  const views = await Promise.all(ran.map(async ({ name, view }) => (await view())(report[name], context)))
  return { opening: views.map(({ opening }) => opening), body: views.map(({ body }) => body) }
}
