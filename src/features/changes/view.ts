import type { View, ViewContext } from '../../core/feature.js'
import { fileLink, type RepositoryLinks } from '../../core/links.js'
import { groupBy } from '../../lib/collections.js'
import { folded, paragraph, section, strong, table, type Contents } from '../../lib/markdown/nodes.js'
import { listed, plural } from '../../lib/words.js'
import type { ChangesSection, ChangeSummary } from './section.js'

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

function changesTable(changes: readonly ChangeSummary[], links: RepositoryLinks): Contents {
  return table(
    ['Change', 'State', 'Tasks', 'Age', 'Idle', 'Blockers'],
    changes.map(({ name, path, state, tasks, age, blockers, paused }) => [
      fileLink(links, path, undefined, name),
      STATES[state],
      tasks.total === 0 ? 'none' : `${tasks.done}/${tasks.total}`,
      age ? plural(age.days, 'day') : 'unknown',
      age ? plural(age.idleDays, 'day') : 'unknown',
      [paused ?? [], blockers].flat().join('; '),
    ]),
  )
}

function changesReport({ active }: ChangesSection, links: RepositoryLinks): Contents {
  if (active.length === 0) return paragraph(strong('Changes:'), ' none is active.')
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
    changesTable(ordered.slice(0, SHOWN), links),
    folded(
      `${rest.length} more`,
      changesTable(rest.slice(0, MOST_FOLDED), links),
      rest.length > MOST_FOLDED && paragraph(`The other ${rest.length - MOST_FOLDED} are in the JSON report.`),
    ),
  )
}

export function changesView(section: ChangesSection, { links }: ViewContext): View {
  const { length } = section.active
  return { body: changesReport(section, links), read: length > 0 ? plural(length, 'active change') : undefined }
}
