import { uniq } from 'es-toolkit'
import { ranSignal, unavailableSignal, type Signal } from '../../../core/signal.js'
import { inapplicable } from '../../../lib/reading.js'
import { plural } from '../../../lib/words.js'
import type { ProjectDoc } from '../project-docs.js'
import type { Case, IssueIndex } from './issue-index.js'
import { SIGNALS, type Link } from './links.js'
import type { Pair } from './similarity.js'

/** `acme/Shop-Front.git` and `shop front` are one repository. */
function spelling(name: string): string {
  const last = name.split('/').findLast((segment) => segment !== '') ?? ''
  return last
    .toLowerCase()
    .replace(/\.git$/, '')
    .replace(/[^\p{L}\p{N}]/gu, '')
}

/** The distinct repositories from which these cases were reported. */
export function originsOf({ context }: IssueIndex, cases: readonly Pick<Case, 'docs'>[]): string[] {
  const names = cases.flatMap(({ docs }) => docs.flatMap(({ reportedFrom }) => reportedFrom.map(spelling)))
  const aliases = Object.entries(context.sources.config.radar.repositoryAliases)
  const meant = (name: string): string => spelling(aliases.find(([alias]) => spelling(alias) === name)?.[1] ?? name)
  return uniq(names.filter((name) => name !== '').map(meant))
}

/** One issue, or two with similar titles, reported from more than one repository. */
export function crossRepoReports(issueIndex: IssueIndex, pairs: readonly Pair[]): Link[] {
  const groups = [...Array.from(issueIndex.cases.values(), (single) => [single]), ...pairs.map(({ cases }) => cases)]
  return groups.flatMap((cases): Link[] => {
    const reports = cases.map(({ docs }) => docs.find(({ reportedFrom }) => reportedFrom.length > 0))
    const [doc] = reports
    if (!doc || reports.includes(undefined) || cases.some(({ nature }) => nature === 'other')) return []
    if (originsOf(issueIndex, cases).length < 2) return []
    const source = { kind: 'file', path: doc.path } as const
    return [{ cases, signal: SIGNALS.crossRepo, because: 'reports from several repositories', source }]
  })
}

export function crossRepoSignal(
  issueIndex: IssueIndex,
  docs: ProjectDoc[],
  classes: readonly { cases: Case[] }[],
): Signal {
  const carriers = docs.filter(({ reportedFrom }) => reportedFrom.length > 0).length
  if (carriers === 0) return unavailableSignal(SIGNALS.crossRepo, inapplicable('no document carries `reported_from:`'))
  const spread = classes.filter(({ cases }) => originsOf(issueIndex, cases).length > 1).length
  const read = `${plural(carriers, 'document names', 'documents name')} ${plural(originsOf(issueIndex, [{ docs }]).length, 'repository', 'repositories')}`
  return ranSignal(SIGNALS.crossRepo, spread, `${read}; ${plural(spread, 'class spans', 'classes span')} more than one`)
}
