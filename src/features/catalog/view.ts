import type { View, ViewContext } from '../../core/feature.js'
import { fileLink, type RepositoryLinks } from '../../core/links.js'
import { groupBy } from '../../lib/collections.js'
import { folded, list, paragraph, section, strong, table, type Contents } from '../../lib/markdown/nodes.js'
import { listed, plural } from '../../lib/words.js'
import { EMPTY_SCOPE, outcomeLines, runSections, triageLines } from './run-sections.js'
import type { CatalogSection } from './section.js'
import { CATALOG_TERMS } from './terms.js'

const RECOMMENDATIONS_SHOWN = 10
const MOST_ROWS = 200

function overview(catalog: CatalogSection): string {
  const { entries, roots } = catalog
  const outcomes = [...groupBy(entries, ({ outcome }) => outcome)].sort((a, b) => b[1].length - a[1].length)
  const counts = listed(outcomes.map(([outcome, group]) => `${group.length} to ${outcome}`))
  const where = listed(
    roots.map((root) => `\`${root || '.'}\``),
    3,
  )
  const start = triageLines(catalog, 1).map((line) => ` ${line}.`)
  return `${plural(entries.length, 'entry', 'entries')} in ${where}: ${counts}.${start.join('')}`
}

function entryTable({ entries }: CatalogSection, links: RepositoryLinks): Contents {
  const rows = entries
    .slice(0, MOST_ROWS)
    .map(({ path, outcome, ageDays, inboundRefs, score }) => [
      fileLink(links, path),
      outcome,
      String(ageDays ?? 'unknown'),
      String(inboundRefs),
      String(score ?? 'none'),
    ])
  return [
    table(['Entry', 'Outcome', 'Age in days', 'Cited by', 'Score'], rows),
    entries.length > MOST_ROWS && paragraph(`${entries.length - MOST_ROWS} more are in the JSON.`),
  ]
}

/** The run's sections stand open when the catalog is all that was asked about, and are folded in a full scan. */
function catalogReport(catalog: CatalogSection, { report, links, isAlone }: ViewContext): Contents {
  if (catalog.entries.length === 0) {
    const reason = catalog.scope ? EMPTY_SCOPE : report.signals.find(({ name }) => name === 'catalog')?.reason
    return paragraph(strong('Catalog:'), ' ', isAlone ? reason : 'no lessons.')
  }
  // Of a few entries, a person wants to hear about each.
  const open = catalog.entries.filter(({ outcome }) => outcome !== 'keep' || catalog.tier !== 'broad')
  const rest = open.slice(RECOMMENDATIONS_SHOWN, MOST_ROWS)
  const run = runSections(catalog, {
    mode: 'audit',
    applied: [],
    recommended: open.slice(0, RECOMMENDATIONS_SHOWN),
    more: open.length - RECOMMENDATIONS_SHOWN,
    notes: [],
  })
  return section(
    2,
    'Catalog',
    paragraph(overview(catalog)),
    isAlone ? run : folded('The run', run),
    folded('More recommendations', list(outcomeLines(catalog, rest))),
    folded('Entries in the order for review', entryTable(catalog, links)),
  )
}

export function catalogView(section: CatalogSection, context: ViewContext): View {
  const { length } = section.entries
  return {
    body: catalogReport(section, context),
    read: length > 0 ? plural(length, 'lesson') : undefined,
    terms: CATALOG_TERMS,
  }
}
