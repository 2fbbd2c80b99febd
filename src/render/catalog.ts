import { EMPTY_SCOPE, outcomeLines, runSections, triageLines } from '../markdown/catalog-run.js'
import { fileLink, type Site } from '../markdown/cite.js'
import { folded, list, paragraph, section, table, type Contents } from '../markdown/nodes.js'
import { groupBy } from '../model/collections.js'
import type { Report } from '../model/report.js'
import type { CatalogSection } from '../model/sections/catalog.js'
import { listed, plural } from '../model/words.js'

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

function entryTable({ entries }: CatalogSection, site: Site): Contents {
  const rows = entries
    .slice(0, MOST_ROWS)
    .map(({ path, outcome, ageDays, inboundRefs, score }) => [
      fileLink(site, path),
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
export function catalogReport(catalog: CatalogSection, report: Report, site: Site): Contents {
  const isAlone = !report.decisions && !report.changes && !report.radar
  if (catalog.entries.length === 0) {
    const reason = catalog.scope ? EMPTY_SCOPE : report.signals.find(({ name }) => name === 'catalog')?.reason
    return isAlone && section(2, 'Catalog', paragraph(reason))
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
    folded('Entries in the order for review', entryTable(catalog, site)),
  )
}
