import type { View, ViewContext } from '../../core/feature.js'
import { fileLink } from '../../core/links.js'
import { folded, list, paragraph, section, strong } from '../../lib/markdown/nodes.js'
import { listedPaths, plural } from '../../lib/words.js'
import type { GuidesSection } from './section.js'

const MOST_LISTED = 100

export function guidesView({ files }: GuidesSection, { links }: ViewContext): View {
  if (files.length === 0) return { body: paragraph(strong('Guides:'), ' none.') }
  const items = files
    .slice(0, MOST_LISTED)
    .map(({ path, copies }) => [fileLink(links, path), copies && `, also as ${listedPaths(copies)}`])
  const rest = files.length - MOST_LISTED
  return {
    read: plural(files.length, 'guide'),
    body: section(
      2,
      'Guides',
      folded(
        `${plural(files.length, 'guide')} read`,
        list(items),
        rest > 0 && paragraph(`The other ${rest} are in the JSON report.`),
      ),
    ),
  }
}
