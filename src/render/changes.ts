import type { Site } from '../markdown/cite.js'
import type { Contents } from '../markdown/nodes.js'
import type { Report } from '../model/report.js'
import type { ChangesSection } from '../model/sections/changes.js'

export function changesReport(section: ChangesSection, report: Report, site: Site): Contents {
  return []
}
