import { uniq, uniqBy } from 'es-toolkit'
import type { Evidence } from '../../../core/finding.js'
import { groupBy } from '../../../lib/collections.js'
import { dayOf, daysBetween } from '../../../lib/dates.js'
import { stemOf } from '../../../lib/paths.js'
import { clipped, listed, plural } from '../../../lib/words.js'
import type { Candidate, WindowCommit } from '../context.js'
import { asFix } from '../fixes/qualify.js'
import { errorKey } from './clues.js'
import { originsOf } from './cross-repo.js'
import { caseEvidence, type Case, type IssueIndex } from './issue-index.js'
import { connected, isAlive, SIGNALS, type Link } from './links.js'
import type { Comeback, LogHit } from './section.js'
import { titleTerms } from './similarity.js'

/** Issues that are one defect, of which at least one is active in the window, and one is open. */
export interface IssueClass {
  /** A slug. */
  name: string
  cases: Case[]
  links: Link[]
  /** The product files that its issues name or its fixes changed, the most shared first. */
  paths: string[]
  /** Those that more than one of its issues quotes. */
  errors: string[]
  fixes: WindowCommit[]
}

/** What the other signals found about a class. */
export interface Aggravation {
  closedWithoutCode: number[]
  comeback?: Comeback
  followsMerge: boolean
  logs: LogHit[]
}

const DEFAULT_EFFORT = 2
const NAME_TERMS = 3
const MOST_PATHS = 5
const MOST_EVIDENCE = 20

function slug(text: string): string {
  return (text.toLowerCase().match(/[a-z\d]+/g) ?? []).slice(0, 6).join('-')
}

/** The values that most groups hold, with how many hold each; ties stay in order. */
function mostShared(groups: readonly (readonly string[])[]): [string, number][] {
  const holders = groupBy(groups.flatMap(uniq), (value) => value)
  return Array.from(holders, ([value, all]): [string, number] => [value, all.length]).sort((a, b) => b[1] - a[1])
}

/** The terms that its titles share and other titles lack, in the order in which its first issue has them. */
function distinctiveName(cases: readonly Case[], frequency: ReadonlyMap<string, number>): string {
  const terms = cases.map(({ title }) => titleTerms(title).filter((term) => slug(term) === term))
  const counted = mostShared(terms)
  const shared = counted.filter(([, count]) => count > 1)
  const best = (shared.length > 1 ? shared : counted)
    .sort((a, b) => b[1] - a[1] || (frequency.get(a[0]) ?? 0) - (frequency.get(b[0]) ?? 0))
    .slice(0, NAME_TERMS)
  return uniq(terms.flat())
    .filter((term) => best.some(([chosen]) => chosen === term))
    .join('-')
}

export function formClasses(issueIndex: IssueIndex, links: readonly Link[]): IssueClass[] {
  const groups = connected(links).filter(isAlive)
  const titles = groups.length > 0 ? Array.from(issueIndex.cases.values(), ({ title }) => titleTerms(title)) : []
  const frequency = new Map(mostShared(titles))
  const taken = new Set<string>()
  return groups.map(({ cases, links: own }) => {
    const clues = cases.flatMap(({ issue }) => (issue ? [issueIndex.cluesOf(issue)] : []))
    const fixes = uniq(cases.flatMap((member) => member.fixes)).sort((a, b) => a.time - b.time)
    const touched = [...clues.map(({ files }) => files), ...fixes.map(({ changes }) => changes.map(({ path }) => path))]
    const files = mostShared(touched).filter(
      ([path]) => issueIndex.isProduct(path) && issueIndex.context.sources.workspace.hasFile(path),
    )
    const paths = files
      .filter(([, count]) => count > 1 || files[0]?.[1] === 1)
      .map(([path]) => path)
      .slice(0, MOST_PATHS)
    const quoted = groupBy(
      clues.flatMap(({ errors }) => uniqBy(errors, errorKey)),
      errorKey,
    )
    const errors = uniq([...quoted.values()].filter((same) => same.length > 1).flat())
    const first = cases[0]?.number ?? 0
    const given = own.find((link) => link.name !== undefined)?.name ?? ''
    const wanted = slug(given) || distinctiveName(cases, frequency) || slug(stemOf(paths[0] ?? '')) || `issue-${first}`
    const name = taken.has(wanted) ? `${wanted}-${first}` : wanted
    taken.add(name)
    return { name, cases, links: own, paths, errors, fixes }
  })
}

function medianEffort(cases: readonly Case[]): number {
  const efforts = uniq(cases.flatMap(({ docs }) => docs))
    .flatMap(({ effort }) => effort ?? [])
    .sort((a, b) => a - b)
  const [low, high] = [efforts[Math.ceil(efforts.length / 2) - 1], efforts[Math.floor(efforts.length / 2)]]
  return low === undefined || high === undefined ? DEFAULT_EFFORT : (low + high) / 2
}

export function issueList(numbers: readonly number[]): string {
  return listed(
    numbers.map((number) => `\`#${number}\``),
    5,
  )
}

function comebackClause({ fixed, cameBack }: Comeback): string {
  const closed = issueList([fixed.issue])
  return fixed.issue === cameBack.issue
    ? `${closed} was reopened on ${cameBack.date}`
    : `the defect came back on ${cameBack.date}, after ${closed} was closed`
}

function logClause({ text, logs, of }: LogHit): string {
  return `\`${clipped(text, 80)}\` is in ${of === 1 ? 'the log' : `${logs} of the last ${of} logs`}`
}

export function classCandidate(
  issueIndex: IssueIndex,
  { name, cases, links, paths, fixes }: IssueClass,
  worse: Aggravation,
): Candidate {
  const members = cases.map(({ number }) => number)
  const origins = originsOf(issueIndex, cases).length
  const days = cases.flatMap(({ opened, issue }) => [opened ?? [], issue?.reopenedAt.map(dayOf) ?? []].flat()).sort()
  const span = daysBetween(days[0] ?? '', days.at(-1) ?? '')
  const isRegression = worse.comeback !== undefined || worse.followsMerge
  const weight = (worse.closedWithoutCode.length > 0 ? 1.5 : 1) * (isRegression ? 1.3 : 1)
  const ties = uniq(links.map(({ because }) => because)).slice(0, 2)
  const facts = [
    cases.length > 1
      ? `${issueList(members)} are tied by ${ties.join(', and by ')}`
      : `${issueList(members)} has ${listed(ties)}`,
    worse.comeback && comebackClause(worse.comeback),
    worse.closedWithoutCode.length > 0 && `no code changed to close ${issueList(worse.closedWithoutCode)}`,
    ...worse.logs.slice(0, 1).map(logClause),
  ]
  const sources = uniqBy(
    links.flatMap(({ source }) => source ?? []),
    (source) => JSON.stringify(source),
  )
  const evidence = [...cases.slice(-MOST_EVIDENCE).map(caseEvidence), ...sources.slice(0, MOST_PATHS)]
  const where = paths[0] === undefined ? '' : `, starting in \`${paths[0]}\``
  // A class that GitHub helped to find must be carried, not called quiet, while GitHub is away.
  const needsGitHub = cases.some(({ issue }) => issue !== undefined)
  return {
    kind: 'class',
    name,
    signal: needsGitHub ? SIGNALS.similarity : (links[0]?.signal ?? SIGNALS.kinship),
    paths,
    fixes: fixes.map(asFix),
    members,
    functions: [],
    headline: [
      plural(cases.length, 'issue'),
      span > 0 && `over ${plural(span, 'day')}`,
      origins > 1 && `from ${origins} repositories`,
    ]
      .filter(Boolean)
      .join(' '),
    reason: `${facts.filter(Boolean).join('; ')}.`,
    action: `Fix the cause behind ${issueList(members)} once${where}`,
    acceptance: 'one test reproduces each report and passes',
    age: !worse.followsMerge && (days[0] ?? '9') < dayOf(issueIndex.context.window.start) ? 'chronic' : 'recent',
    score: Math.round((100 * cases.length * Math.max(origins, 1) * weight) / medianEffort(cases)) / 100,
    evidence: evidence as [Evidence, ...Evidence[]],
  }
}
