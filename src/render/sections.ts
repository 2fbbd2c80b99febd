import type { Site } from '../markdown/cite.js'
import type { Contents } from '../markdown/nodes.js'
import type { Report } from '../model/report.js'
import { catalogReport } from './catalog.js'
import { changesReport } from './changes.js'
import { decisionsReport } from './decisions.js'
import { radarOpening, radarReport } from './radar.js'

/** What comes before the findings. */
export function opening(report: Report, site: Site): Contents {
  return report.radar && radarOpening(report.radar, report, site)
}

/** Each analyzer's own account, for those that ran. */
export function analyzerSections(report: Report, site: Site): Contents {
  const { decisions, catalog, changes, radar } = report
  return [
    decisions && decisionsReport(decisions, report, site),
    catalog && catalogReport(catalog, report, site),
    changes && changesReport(changes, report, site),
    radar && radarReport(radar, report, site),
  ]
}
