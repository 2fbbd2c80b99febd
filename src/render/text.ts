import { isAtLeast, isQueued, type Finding } from '../core/finding.js'
import { linksOf } from '../core/links.js'
import type { Report } from '../features/index.js'
import { coverage } from './coverage.js'
import { byHeading, severityCounts } from './findings.js'
import { featureSections } from './sections.js'
import { printable, toTerminal, type Colours } from './terminal.js'
import { verdict } from './verdict.js'

const NOTICES_SHOWN = 10
const REST = '`--format markdown` has all of the evidence.'

function findingLine({ id, severity, path, line, message }: Finding, paint: Colours): string {
  const colour = { error: paint.red, warning: paint.yellow, notice: paint.dim }[severity]
  const where = path === undefined ? [] : [paint.cyan(printable(line === undefined ? path : `${path}:${line}`))]
  return `  ${[colour(severity.padEnd(7)), ...where, printable(message), paint.dim(`[${id}]`)].join('  ')}\n`
}

function findingGroups(findings: readonly Finding[], paint: Colours, notices = NOTICES_SHOWN): string[] {
  return byHeading(findings).map(([title, group]) => {
    const shown = group.filter((finding, index) => index < notices || isQueued(finding))
    const rest = shown.length < group.length ? `  … and ${group.length - shown.length} more\n` : ''
    return `${paint.bold(title)}\n${shown.map((finding) => findingLine(finding, paint)).join('')}${rest}`
  })
}

/** The findings come last, where the eye is when the command ends. */
export async function reportText(report: Report, paint: Colours): Promise<string> {
  const { opening, body } = await featureSections(report)
  const account = toTerminal([opening, body, coverage(report, linksOf(report))], paint)
  const closing = [paint.bold(verdict(report)), ...(report.findings.length > 0 ? [paint.dim(REST)] : [])].join(' ')
  return [account, ...findingGroups(report.findings, paint), `${closing}\n`].filter((part) => part !== '').join('\n')
}

/** For hooks: what needs attention, else nothing at all. */
export function quietText({ findings }: Report, paint: Colours): string {
  const pressing = findings.filter(({ severity }) => isAtLeast(severity, 'warning'))
  if (pressing.length === 0) return ''
  const lines = pressing.map((finding) => findingLine(finding, paint)).join('')
  return `${paint.bold(`Decay Radar: ${severityCounts(pressing)}`)}\n${lines}Run \`decay-radar scan\` for the details.\n`
}
