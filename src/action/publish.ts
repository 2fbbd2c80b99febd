import fs from 'node:fs'
import * as core from '@actions/core'
import type { JobResult } from '../bot/job.js'
import { isQueued, SEVERITIES } from '../core/finding.js'
import type { Report } from '../features/index.js'
import { paragraph, quote, strong } from '../lib/markdown/nodes.js'
import { toMarkdown } from '../lib/markdown/write.js'
import { checkComment } from '../render/comment.js'
import { jobSummary } from '../render/report.js'
import { printable } from '../render/terminal.js'
import { verdict } from '../render/verdict.js'
import { writeFiles } from './files.js'

/** GitHub shows no more of one severity for a step. */
const MOST_ANNOTATIONS = 10

function annotate({ findings }: Report, warnings: readonly string[]): void {
  for (const text of warnings) core.warning(printable(text), { title: 'Decay Radar' })
  for (const severity of SEVERITIES) {
    const room = Math.max(MOST_ANNOTATIONS - (severity === 'warning' ? warnings.length : 0), 0)
    const worst = findings.filter((finding) => finding.severity === severity && isQueued(finding)).slice(0, room)
    for (const { message, rule, path, line } of worst)
      core[severity](printable(message), { title: rule, file: path && printable(path), startLine: line })
  }
}

/** The summary, the annotations and the outputs. None needs a permission. */
export async function publish({ report, notes, warnings, issueNumber, run, news = '' }: JobResult): Promise<void> {
  const warned = warnings.map((text) => quote(paragraph(strong('Warning:'), ' ', text)))
  const summary = report.check
    ? `${checkComment(report)}\n${toMarkdown(warned)}`
    : await jobSummary(report, [warned, notes])
  if (process.env.GITHUB_STEP_SUMMARY) fs.appendFileSync(process.env.GITHUB_STEP_SUMMARY, summary)
  annotate(report, warnings)
  const { json, markdown = '' } = await writeFiles(report, run)
  core.setOutput('findings', report.findings.length)
  core.setOutput('errors', report.findings.filter(({ severity }) => severity === 'error').length)
  core.setOutput('report-path', markdown)
  core.setOutput('json-path', json)
  core.setOutput('new-findings', news)
  core.setOutput('issue-number', issueNumber ?? '')
  core.info(verdict(report))
}
