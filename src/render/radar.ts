import type { Site } from '../markdown/cite.js'
import type { Contents } from '../markdown/nodes.js'
import type { Report } from '../model/report.js'
import type { RadarSection } from '../model/sections/radar.js'

export function radarReport(section: RadarSection, report: Report, site: Site): Contents {
  return []
}
