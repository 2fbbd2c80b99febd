import { uniq } from 'es-toolkit'
import type { Evidence } from '../../../core/finding.js'
import type { Issue, Listing } from '../../../core/tracker.js'
import { append, groupBy } from '../../../lib/collections.js'
import { dayOf, type Day } from '../../../lib/dates.js'
import { pathMatcher } from '../../../lib/globs.js'
import { isProductPath } from '../../../lib/path-kind.js'
import { available, valueOf, type Reading } from '../../../lib/reading.js'
import type { RadarContext, Window, WindowCommit } from '../context.js'
import type { ProjectDoc } from '../project-docs.js'
import { clueReader, isDismissed, natureOf, type Clues } from './clues.js'
import { numbersClosedBy, numbersIn } from './references.js'

/** All that is known under one issue number, from GitHub, project documents and commits. */
export interface Case {
  number: number
  title: string
  issue?: Issue
  docs: ProjectDoc[]
  nature: ReturnType<typeof natureOf>
  opened?: Day
  /** The window's fixes and reverts that name it or closed it. */
  fixes: WindowCommit[]
  /** Opened, reopened, fixed or first written up in the window. */
  isActive: boolean
}

export interface IssueIndex {
  context: RadarContext
  /** `owner/name`. */
  repository?: string
  /** Every issue, as it stood at the window's end. */
  listing: Reading<Listing<Issue>>
  /** In order of number. Bots' issues, dismissed ones, umbrellas and the live issue are left out. */
  cases: Map<number, Case>
  umbrellas: Issue[]
  cluesOf: (issue: Issue) => Clues
  /** Whether a file can be what a defect is about. */
  isProduct: (path: string) => boolean
}

export function isWithin({ start, end }: Window, time: string): boolean {
  return Date.parse(time) >= start && Date.parse(time) < end
}

function isRepair({ type, isBot }: WindowCommit): boolean {
  return !isBot && (type === 'fix' || type === 'revert')
}

export function caseEvidence({ number, title }: Case): Evidence {
  return { kind: 'issue', number, ...(title === '' ? {} : { title }) }
}

export function commitEvidence({ sha, subject, day }: WindowCommit): Evidence {
  return { kind: 'commit', sha, subject, date: day }
}

function asOf(issue: Issue, end: number): Issue {
  const hasHappened = (time: string): boolean => Date.parse(time) <= end
  const reopenedAt = issue.reopenedAt.filter(hasHappened)
  const closings = issue.closings.filter(({ at }) => hasHappened(at))
  const isUnchanged = reopenedAt.length === issue.reopenedAt.length && hasHappened(issue.closedAt ?? issue.createdAt)
  if (isUnchanged) return issue
  const closedAt = closings.length > reopenedAt.length ? (closings.at(-1)?.at ?? null) : null
  return { ...issue, reopenedAt, closings, closedAt, state: closedAt ? 'closed' : 'open', notPlanned: false }
}

async function readListing({ sources, window }: RadarContext): Promise<Reading<Listing<Issue>>> {
  const listing = sources.tracker.available ? await sources.tracker.value.issues() : sources.tracker
  if (!listing.available) return listing
  const items = listing.value.items
    .filter(({ createdAt }) => Date.parse(createdAt) <= window.end)
    .map((issue) => asOf(issue, window.end))
  return available({ ...listing.value, items: items.sort((a, b) => a.number - b.number) })
}

function fixesByIssue(
  repairs: readonly WindowCommit[],
  issues: readonly Issue[],
  repository: string | undefined,
): Map<number, WindowCommit[]> {
  const closed = new Map<string | undefined, number[]>()
  for (const { number, closings } of issues)
    for (const { pullRequest, commit } of closings) append(closed, pullRequest ? `#${pullRequest}` : commit, number)
  const fixes = new Map<number, WindowCommit[]>()
  for (const commit of repairs) {
    const named = [...numbersIn(commit.subject, repository), ...numbersClosedBy(commit.body, repository)]
    const numbers = [...named, ...(closed.get(commit.unit) ?? []), ...(closed.get(commit.sha) ?? [])]
    for (const number of uniq(numbers)) append(fixes, number, commit)
  }
  return fixes
}

/** The day on which the window's commits added each path. A move is not an addition. */
function additions(commits: readonly WindowCommit[]): Map<string, Day> {
  const added = new Map<string, Day>()
  for (const { changes, day } of commits) {
    for (const { kind, path, from = '' } of changes) {
      const since = kind === 'added' ? day : added.get(from)
      if (since !== undefined) added.set(path, since)
    }
  }
  return added
}

export async function readIssueIndex(context: RadarContext, projectDocs: readonly ProjectDoc[]): Promise<IssueIndex> {
  const { sources, window } = context
  const owned = valueOf(sources.tracker)?.repository
  const repository = owned ? `${owned.owner}/${owned.name}` : sources.repository?.name
  const listing = await readListing(context)
  const all = valueOf(listing)?.items ?? []
  const commits = valueOf(context.commits) ?? []
  const repairs = commits.filter(isRepair)

  const liveLabel = sources.config.issue.label.toLowerCase()
  const isLive = ({ labels }: Issue): boolean => labels.some((label) => label.toLowerCase() === liveLabel)
  const isUmbrella = ({ title }: Issue): boolean => /^\s*umbrella:/i.test(title)
  const issues = new Map(all.map((issue) => [issue.number, issue]))
  const docs = groupBy(
    projectDocs.flatMap((doc) => doc.issues.map((number) => ({ number, doc }))),
    ({ number }) => number,
  )
  // With the whole list at hand, any other number is a pull request.
  const unlisted =
    listing.available && listing.value.cutOff === undefined
      ? []
      : [
          ...projectDocs.flatMap(({ related }) => related.flatMap(({ kin }) => kin)),
          ...repairs.flatMap(({ subject, body }) => numbersClosedBy(`${subject}\n${body}`, repository)),
        ]
  const fixes = fixesByIssue(repairs, all, repository)
  const added = additions(commits)

  const cases = new Map<number, Case>()
  for (const number of uniq([...issues.keys(), ...docs.keys(), ...unlisted]).sort((a, b) => a - b)) {
    const issue = issues.get(number)
    if (issue && (issue.author.isBot || isLive(issue) || isUmbrella(issue) || isDismissed(issue))) continue
    const own = docs.get(number)?.map(({ doc }) => doc) ?? []
    const title = issue?.title ?? own[0]?.title ?? ''
    const written = own.flatMap(({ created, path }) => created ?? added.get(path) ?? []).sort()[0]
    const events = issue ? [issue.createdAt, ...issue.reopenedAt] : []
    const isNew =
      issue?.state !== 'closed' &&
      written !== undefined &&
      written >= dayOf(window.start) &&
      written <= dayOf(window.end)
    const isBugfix = own.some(({ docType }) => docType === 'bugfix')
    const nature = isBugfix ? 'bug' : natureOf(issue ?? { title, labels: [], body: '' })
    cases.set(number, {
      number,
      title,
      issue,
      docs: own,
      nature: nature === 'unknown' && fixes.has(number) ? 'bug' : nature,
      opened: issue ? dayOf(issue.createdAt) : written,
      fixes: fixes.get(number) ?? [],
      isActive: isNew || fixes.has(number) || events.some((time) => isWithin(window, time)),
    })
  }
  const umbrellas = all.filter((issue) => isUmbrella(issue) && !isLive(issue))
  const isExcluded = pathMatcher(sources.config.radar.exclude)
  const isProduct = (path: string): boolean => isProductPath(path) && !isExcluded(path)
  return {
    context,
    repository,
    listing,
    cases,
    umbrellas,
    cluesOf: clueReader(sources.workspace, repository),
    isProduct,
  }
}
