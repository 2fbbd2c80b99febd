import { partition } from 'es-toolkit'
import type { Advice, Entry, View } from '../core/feature.js'
import { isQueued } from '../core/finding.js'
import { linksOf } from '../core/links.js'
import { FEATURES, type Report } from '../features/index.js'
import { contents, section, type Contents } from '../lib/markdown/nodes.js'
import { withTerms } from './terms.js'

export interface Sections {
  /** Each feature's opening, each one's body, and `closing`. A filter leaves out the first two, which know nothing of it. */
  account: (closing: Contents) => Contents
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
  const [bodies, lines] = partition(
    whole.map(({ body }) => contents(body)),
    ([first]) => first?.type === 'heading',
  )
  return {
    account: (closing) =>
      withTerms(
        [whole.map(({ opening }) => opening), bodies, section(2, 'Nothing to report', lines), closing],
        views.flatMap(({ terms = [] }) => terms),
      ),
    read: views.flatMap(({ read }) => read ?? []),
    advice: whole.flatMap(({ advice }) => advice ?? []),
    watching: views.flatMap(({ watching = [] }) => watching),
  }
}
