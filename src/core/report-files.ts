import type { Day } from '../lib/dates.js'
import { folderOf, nameOf } from '../lib/paths.js'
import { compareText } from '../lib/words.js'
import type { FileTree } from './workspace.js'

const REPORT_FOLDERS = ['RADAR', 'docs/radar', 'docs/RADAR', 'PROJECT/1-INBOX', '']
const REPORT_NAME = /^RADAR-REPORT-(\d{4}-\d\d-\d\d)(?:-run(\d+))?\.(?:md|json)$/

export interface ReportFile {
  /** Of the Markdown file. Our own reports have JSON beside it. */
  path: string
  day: Day
  /** 1 for the first of its day. */
  run: number
}

/** Whether this is a stored report or its JSON. Those are never edited. */
export function isReportFile(path: string): boolean {
  return REPORT_NAME.test(nameOf(path)) && REPORT_FOLDERS.includes(folderOf(path))
}

/** Oldest first. */
export function storedReports(files: readonly string[]): ReportFile[] {
  return files
    .filter((path) => path.endsWith('.md') && isReportFile(path))
    .map((path) => {
      const [, day = '', run = '1'] = REPORT_NAME.exec(nameOf(path)) ?? []
      return { path, day, run: Number(run) }
    })
    .sort((a, b) => compareText(a.day, b.day) || a.run - b.run)
}

/** Without an extension. */
export function reportName(day: Day, run = 1): string {
  return `RADAR-REPORT-${day}${run > 1 ? `-run${run}` : ''}`
}

export function jsonBeside(reportPath: string): string {
  return reportPath.replace(/\.md$/, '.json')
}

/** Where a new report is committed: beside the newest one, if there is one. */
export function reportFolder(tree: Pick<FileTree, 'files' | 'hasFolder'>): string {
  const newest = storedReports(tree.files).at(-1)
  if (newest) return folderOf(newest.path)
  return tree.hasFolder('PROJECT') ? 'PROJECT/1-INBOX' : 'docs/radar'
}
