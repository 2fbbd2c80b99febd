import fs from 'node:fs'
import type { Finding } from '../core/finding.js'
import type { Filter } from '../core/report.js'
import type { Workspace } from '../core/workspace.js'
import type { Report, Sources } from '../features/index.js'
import { dayOf } from '../lib/dates.js'
import { UsageError } from '../lib/errors.js'
import { isInside } from '../lib/paths.js'
import { unavailable } from '../lib/reading.js'
import { nearest } from '../lib/suggest.js'
import { decodeText } from '../lib/text.js'
import { newSince, parseEarlierReport, type EarlierReport } from '../scan/earlier-report.js'
import { CODEOWNERS_PATHS, readCodeowners } from '../scan/owners.js'
import type { SharedOptions } from './options.js'
import { printError } from './output.js'
import { namedFile } from './sources.js'
import { subjectFromRoot } from './subject-path.js'

export interface FilterFlags {
  paths?: string[]
  owner?: string[]
  since?: string
}

function readEarlier(file: string): EarlierReport {
  const isFile = fs.statSync(file, { throwIfNoEntry: false })?.isFile()
  const report = parseEarlierReport(isFile ? decodeText(fs.readFileSync(file)) : unavailable('there is no such file'))
  if (report.available) return report.value
  throw new UsageError(
    `--since cannot use ${file}: ${report.reason}. Give the .json beside a stored report, or what \`scan --format json\` printed.`,
  )
}

/** As CODEOWNERS spells them. One whom it does not name gets a word, so that a slip does not read as nothing to do. */
async function ownersNamed(typed: readonly string[], workspace: Workspace): Promise<string[]> {
  const file = await readCodeowners(workspace)
  if (!file) throw new UsageError(`--owner needs a CODEOWNERS file, and none is at ${CODEOWNERS_PATHS.join(', ')}.`)
  if (!file.rules.available) throw new UsageError(`--owner cannot use ${file.path}: ${file.rules.reason}.`)
  const { names } = file.rules.value
  return typed.map((word) => {
    const owner = word.includes('@') ? word : `@${word}`
    const known = names.find((name) => name.toLowerCase() === owner.toLowerCase())
    const near = nearest(word.replace(/^@/, ''), names)
    if (known === undefined) printError(`${file.path} does not name ${owner}.${near ? ` Did you mean ${near}?` : ''}`)
    return known ?? owner
  })
}

/** The files that a finding is in, cites or gives as evidence. */
function pathsOf({ id, path, evidence, data = {} }: Finding, { radar }: Report): string[] {
  const cited = evidence.map((entry) => entry.kind === 'file' && entry.path)
  const fixed = radar?.targets.find((target) => target.id === id)?.paths
  return [path, cited, fixed, data.ref, data.to, data.paths].flat().filter((one) => typeof one === 'string')
}

function isAbout(subject: string, finding: Finding, report: Report): boolean {
  const isInItsFolder = !!finding.path && isInside(subject, finding.path)
  const named = pathsOf(finding, report)
  return subject === '' || isInItsFolder || named.some((path) => path === subject || isInside(path, subject))
}

const DUE_RULES = ['trigger-fired', 'trigger-due-soon', 'decision-stale']

/** A decision that is due for another look is about the code that it governs. */
async function dueAbout(paths: readonly string[], { findings }: Report, sources: Sources): Promise<Set<Finding>> {
  const due = findings.filter(({ rule }) => DUE_RULES.includes(rule))
  if (due.length === 0) return new Set()
  const answers = await (await import('../scan/why.js')).why(sources, paths, 'decisions')
  const governing = new Set(answers.paths.flatMap(({ decisions }) => decisions.map(({ path }) => path)))
  return new Set(due.filter(({ path = '' }) => governing.has(path)))
}

/** Checks the flags before the scan takes its time, and gives the function that narrows its report. */
export async function reportFilter(
  options: SharedOptions,
  flags: FilterFlags,
  sources: Sources,
  prefix: string,
): Promise<(report: Report) => Promise<Report>> {
  const { workspace } = sources
  const paths = flags.paths?.length ? flags.paths.map((typed) => subjectFromRoot(workspace, prefix, typed)) : undefined
  const owners = flags.owner && (await ownersNamed(flags.owner, workspace))
  const earlier = flags.since === undefined ? undefined : readEarlier(namedFile(options, flags.since))
  const filter: Filter = { paths: paths?.map((path) => path || '.'), owners, since: earlier && dayOf(earlier.now) }
  const isNew = earlier && newSince(earlier)
  const wanted = owners && new Set(owners.map((owner) => owner.toLowerCase()))

  return async (report) => {
    const isKnown = (path: string): boolean =>
      path === '' ||
      workspace.exists(path) ||
      workspace.hasFile(path) ||
      report.findings.some((one) => isAbout(path, one, report))
    const unknown = paths?.find((path) => !isKnown(path))
    if (unknown !== undefined) throw new UsageError(`There is no ${unknown} here, and no finding is about it.`)
    const due = paths && (await dueAbout(paths, report, sources))
    const findings = report.findings
      .filter((finding) => !paths || due?.has(finding) || paths.some((path) => isAbout(path, finding, report)))
      .filter((finding) => !wanted || finding.owners?.some((owner) => wanted.has(owner.toLowerCase())))
      .filter((finding) => isNew?.(finding) ?? true)
    return { ...report, findings, filter }
  }
}
