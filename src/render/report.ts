import { LIMITS } from '../core/limits.js'
import { commitLink, linksOf } from '../core/links.js'
import type { Report } from '../features/index.js'
import { dayOf } from '../lib/dates.js'
import { yamlValue } from '../lib/markdown/front-matter-edit.js'
import { heading, joined, paragraph, section, strong, type Contents } from '../lib/markdown/nodes.js'
import { toMarkdown } from '../lib/markdown/write.js'
import { coverage } from './coverage.js'
import { findingSections } from './findings.js'
import { firstScreen } from './first-screen.js'
import { notCheckedLine } from './gaps.js'
import { todosOf } from './queue.js'
import { featureSections, type Sections } from './sections.js'
import { assurance, headline, verdict } from './verdict.js'

function titleOf({ now }: Report): string {
  return `Decay Radar report, ${dayOf(now)}`
}

interface Extent {
  /** Of the findings under one heading, and of skipped files. */
  most: number
  withSections: boolean
}

function reportBody(report: Report, sections: Sections, notes: Contents, { most, withSections }: Extent): Contents {
  const links = linksOf(report)
  const { length: count } = todosOf(report)
  const source = joined([report.repository?.name, report.head !== null && commitLink(links, report.head)], ' at ')
  const lead = [
    strong(`${headline(report, count)}.`),
    count === 0 && assurance(report, sections.read),
    notCheckedLine(report),
  ]
  return [
    heading(1, titleOf(report)),
    paragraph(joined(lead, ' ')),
    notes,
    firstScreen(report, sections, links, most),
    section(2, 'Every finding, with its evidence', findingSections(report.findings, links, most)),
    withSections
      ? sections.account(coverage(report, links, most))
      : [paragraph('The rest did not fit here. The stored report has it all.'), coverage(report, links, most)],
    source.length > 0 && paragraph('Read from ', source, '.'),
  ]
}

const WHOLE: Extent = { most: Infinity, withSections: true }

function frontMatter(report: Report): string {
  const day = dayOf(report.now)
  const fields = {
    title: titleOf(report),
    status: 'final',
    created: day,
    updated: day,
    owner: report.repository?.name ?? 'decay-radar',
    goal: 'Show what is due for another look, with the evidence',
    doc_type: 'report',
    generated_by: 'decay-radar',
  }
  const lines = Object.entries(fields).map(([key, value]) => `${key}: ${yamlValue(value)}\n`)
  return `---\n${lines.join('')}format_version: ${report.schemaVersion}\n---\n\n`
}

/** The report as it is stored. */
export async function reportDocument(report: Report): Promise<string> {
  return frontMatter(report) + toMarkdown(reportBody(report, await featureSections(report), [], WHOLE))
}

/** The report within the size that a job summary may have. `notes` says what the run did or could not do. */
export async function jobSummary(report: Report, notes: Contents = []): Promise<string> {
  const sections = await featureSections(report)
  for (const extent of [
    { ...WHOLE, most: 500 },
    { ...WHOLE, most: 50 },
    { most: 10, withSections: false },
  ]) {
    const summary = toMarkdown(reportBody(report, sections, notes, extent))
    if (Buffer.byteLength(summary) <= LIMITS.summaryBytes) return summary
  }
  return toMarkdown(heading(1, titleOf(report)), paragraph(verdict(report), ' The rest did not fit in a job summary.'))
}
