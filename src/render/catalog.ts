import type { Site } from '../markdown/cite.js'
import type { Contents } from '../markdown/nodes.js'
import type { Report } from '../model/report.js'
import type { CatalogSection } from '../model/sections/catalog.js'

export function catalogReport(section: CatalogSection, report: Report, site: Site): Contents {
  return []
}
