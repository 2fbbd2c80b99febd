import type { Site } from '../markdown/cite.js'
import type { Contents } from '../markdown/nodes.js'
import type { Report } from '../model/report.js'
import type { DecisionsSection } from '../model/sections/decisions.js'

export function decisionsReport(section: DecisionsSection, report: Report, site: Site): Contents {
  return []
}
