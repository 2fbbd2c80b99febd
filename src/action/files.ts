import fs from 'node:fs'
import os from 'node:os'
import { dirname, join } from 'node:path'
import { warning } from '@actions/core'
import { reportJson, type StoredReport } from '../bot/store-report.js'
import { reportName } from '../core/report-files.js'
import type { Report } from '../features/index.js'
import { dayOf } from '../lib/dates.js'
import { messageOf } from '../lib/errors.js'
import { link } from '../lib/markdown/nodes.js'
import { reportDocument } from '../render/report.js'
import { printable } from '../render/terminal.js'

/** Puts the JSON on the runner, and the Markdown too if the run has a report. */
export async function writeFiles(
  report: Report,
  run: number | undefined,
): Promise<{ json: string; markdown?: string }> {
  // Outside the checkout, which a scan never changes.
  const folder = fs.mkdtempSync(join(process.env.RUNNER_TEMP || os.tmpdir(), 'decay-radar-'))
  const stem = join(folder, run === undefined ? 'decay-radar' : reportName(dayOf(report.now), run))
  fs.writeFileSync(`${stem}.json`, reportJson(report))
  if (run === undefined) return { json: `${stem}.json` }
  fs.writeFileSync(`${stem}.md`, await reportDocument(report))
  return { json: `${stem}.json`, markdown: `${stem}.md` }
}

/** The artifact client refuses every host but these. */
function isEnterpriseServer(): boolean {
  const { hostname } = new URL(process.env.GITHUB_SERVER_URL || 'https://github.com')
  return !/^github\.com$|\.ghe\.com$|\.localhost$/.test(hostname)
}

/** Where there is no upload, the job summary is the report. */
export async function uploadReport(report: Report, run: number, named: string): Promise<StoredReport> {
  const { json, markdown = '' } = await writeFiles(report, run)
  const name = named || reportName(dayOf(report.now), run)
  const url = `${report.repository?.url ?? ''}/actions/runs/${process.env.GITHUB_RUN_ID ?? ''}`
  if (isEnterpriseServer())
    return {
      run,
      url,
      note: 'Enterprise Server takes no such artifact, so this summary is the report. `report: commit` keeps it.',
    }
  try {
    const { default: client } = await import('@actions/artifact')
    await client.uploadArtifact(name, [markdown, json], dirname(json))
    return { run, url, note: ['The report is the artifact ', link(url, name), '.'] }
  } catch (error) {
    const cure = 'If another step of this run took the name, set `artifact-name`; or use `report: commit`.'
    warning(printable(`The report was not uploaded: ${messageOf(error)} ${cure}`))
    return { run, url, note: 'The report could not be uploaded, so this summary stands for it.' }
  }
}
