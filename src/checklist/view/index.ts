import type { RepositoryLinks } from '../../core/links.js'
import { addDays } from '../../lib/dates.js'
import { folded, joined, list, paragraph, small, type Contents } from '../../lib/markdown/nodes.js'
import type { Usage } from '../commands.js'
import { SHOWN_OF_A_GROUP, SHOWN_OF_A_RULE } from '../reconcile.js'
import type { State } from '../state.js'
import { answeredFold, notCheckedFold, watchingFold } from './folds.js'
import { reportLink } from './phrases.js'
import { queueView, type Extent } from './queue.js'

/** What the live issue shows beside its state. */
export interface Page {
  links: RepositoryLinks
  usage: Usage
}

export const WHOLE: Extent = { entries: SHOWN_OF_A_RULE, members: SHOWN_OF_A_GROUP }

const DAYS_BETWEEN_SCANS = 7
const HOW_TO_ANSWER =
  'Tick an item to put it away until its evidence changes. A box that names a pull request opens it.'

export function helpView(usage: Usage): Contents {
  return [
    paragraph('Comment with a command. `<what>` is one or more ids of items, ids of records, rules, files or folders.'),
    list(Object.values(usage).map(([words, what]) => `\`/radar ${words}\`: ${what}`)),
  ]
}

/** Ticks keep the last run fresh, but leave out the radar. One can even displace a waiting scheduled run. */
function lateRadar({ lastRun = '', radar }: State): string | undefined {
  const day = radar.runs.at(-1)?.date
  return day && addDays(day, DAYS_BETWEEN_SCANS) <= lastRun
    ? `The radar last ran on ${day}; \`/radar run\` scans now`
    : undefined
}

/** Our part of the live issue. */
export function checklistView(state: State, { links, usage }: Page, most = WHOLE): Contents {
  const newest = reportLink(state)
  return [
    queueView(state, links, most),
    state.items.length > 0 && paragraph(small(HOW_TO_ANSWER)),
    watchingFold(state, links, most.entries * 2),
    answeredFold(state, links, most),
    notCheckedFold(state, links),
    folded('Commands', helpView(usage)),
    paragraph(
      small(
        joined(
          [`Last run: ${state.lastRun ?? 'none'}`, lateRadar(state), newest && ['Newest report: ', newest]],
          ' · ',
        ),
      ),
    ),
  ]
}
