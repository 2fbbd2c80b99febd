import { fileLink, type Site } from '../markdown/cite.js'
import { folded, paragraph, section, table, type Contents } from '../markdown/nodes.js'
import { groupBy } from '../model/collections.js'
import type { Report } from '../model/report.js'
import type { ChangesSection, ChangeSummary } from '../model/sections/changes.js'
import { listed, plural } from '../model/words.js'

const SHOWN = 10
const MOST_FOLDED = 500

/** In the order of the table. */
const STATES: Record<ChangeSummary['state'], string> = {
  ready: 'ready',
  'in-progress': 'in progress',
  stalled: 'stalled',
  paused: 'paused',
  unknown: 'unknown',
}

function changesTable(changes: readonly ChangeSummary[], site: Site): Contents {
  return table(
    ['Change', 'State', 'Tasks', 'Age', 'Idle', 'Blockers'],
    changes.map(({ name, path, state, tasks, age, blockers, paused }) => [
      fileLink(site, path, undefined, name),
      STATES[state],
      tasks.total === 0 ? 'none' : `${tasks.done}/${tasks.total}`,
      age ? plural(age.days, 'day') : 'unknown',
      age ? plural(age.idleDays, 'day') : 'unknown',
      [paused ?? [], blockers].flat().join('; '),
    ]),
  )
}

export function changesReport({ active }: ChangesSection, _report: Report, site: Site): Contents {
  if (active.length === 0) return []
  const byState = groupBy(active, ({ state }): string => state)
  const groups = Object.entries(STATES).map(([state, words]) => ({ words, changes: byState.get(state) ?? [] }))
  const counts = groups.flatMap(({ words, changes }) => (changes.length > 0 ? `${changes.length} ${words}` : []))
  // Finished Spec Kit features stay where they are for ever, so they go last.
  const isHistory = ({ layout, ready }: ChangeSummary): number => Number(layout === 'spec-kit' && ready)
  const ordered = groups.flatMap(({ changes }) => changes).sort((a, b) => isHistory(a) - isHistory(b))
  const rest = ordered.slice(SHOWN)
  return section(
    2,
    'Changes',
    paragraph(`${plural(active.length, 'active change')}: ${listed(counts)}.`),
    changesTable(ordered.slice(0, SHOWN), site),
    folded(
      `${rest.length} more`,
      changesTable(rest.slice(0, MOST_FOLDED), site),
      rest.length > MOST_FOLDED && paragraph(`The other ${rest.length - MOST_FOLDED} are in the JSON report.`),
    ),
  )
}
