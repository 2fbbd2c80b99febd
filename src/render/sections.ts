import type { Advice, Entry, View } from '../core/feature.js'
import { isQueued } from '../core/finding.js'
import { linksOf } from '../core/links.js'
import { FEATURES, type Report } from '../features/index.js'
import type { Contents } from '../lib/markdown/nodes.js'
import { withTerms } from './terms.js'

export interface Sections {
  /** Each feature's opening, and then each one's body. Empty under a filter, as they speak of the whole repository. */
  account: () => Contents
  read: string[]
  advice: Advice[]
  watching: Entry[]
}

/** What the features that ran have to show. */
export async function featureSections(report: Report): Promise<Sections> {
  const ran = FEATURES.filter(({ name }) => report[name] !== undefined)
  const queued = report.findings.filter(isQueued).length
  const context = { report, links: linksOf(report), isAlone: ran.length === 1, queued }
  const views: View[] = await Promise.all(ran.map(async ({ name, view }) => (await view())(report[name], context)))
  const whole = report.filter ? [] : views
  return {
    account: () =>
      withTerms(
        [whole.map(({ opening }) => opening), whole.map(({ body }) => body)],
        whole.flatMap(({ terms = [] }) => terms),
      ),
    read: views.flatMap(({ read }) => read ?? []),
    advice: whole.flatMap(({ advice }) => advice ?? []),
    watching: views.flatMap(({ watching = [] }) => watching),
  }
}
