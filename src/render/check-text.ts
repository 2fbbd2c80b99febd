import { linksOf } from '../core/links.js'
import type { Report } from '../features/index.js'
import { codeBlock, list, paragraph, section, strong } from '../lib/markdown/nodes.js'
import { plural } from '../lib/words.js'
import { coverage } from './coverage.js'
import { toTerminal, type Colours } from './terminal.js'
import { verdict } from './verdict.js'

/** What a pull request would be told. */
export function checkText(report: Report, paint: Colours): string {
  const lines = report.findings.map(
    ({ severity, path = '', line = 1, message }) => `${severity} ${path}:${line} ${message}`,
  )
  const patches = report.findings.map(({ data }) => typeof data?.patch === 'string' && codeBlock(data.patch, 'diff'))
  const closing = `${plural(report.check?.changedFiles ?? 0, 'changed file')}. ${verdict(report)}`
  return toTerminal(
    [list(lines), section(3, 'Patches', patches), coverage(report, linksOf(report)), paragraph(strong(closing))],
    paint,
  )
}
