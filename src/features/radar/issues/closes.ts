import { uniq } from 'es-toolkit'
import type { Evidence } from '../../../core/finding.js'
import { ranSignal, unavailableSignal, type Signal } from '../../../core/signal.js'
import type { Issue } from '../../../core/tracker.js'
import { dayOf, daysToMs } from '../../../lib/dates.js'
import { available, inapplicable, valueOf, type Reading } from '../../../lib/reading.js'
import { plural } from '../../../lib/words.js'
import { isDocsOnly } from './files.js'
import { isWithin, type Case, type IssueIndex } from './issue-index.js'
import { SIGNALS } from './links.js'
import type { FalseClose } from './section.js'

export type Closing = Issue['closings'][number]

/** The pull request or commit that closed an issue. */
export interface ClosingChange {
  source: Evidence
  files: string[]
  /** False when GitHub cut the list of files short. */
  isWhole: boolean
}

/** By closing. One that was done by hand, or whose change could not be read, is absent. */
export type ClosingChanges = Map<Closing, ClosingChange>

const MOST_PULL_REQUESTS = 100
const ABOUT_DOCS = /\b(?:docs?|documentation|documented|readme|typos?|changelog|guide|tutorial|wiki|website|links?)\b/i

function closingsOf({ issue }: Case): Closing[] {
  return issue?.closings ?? []
}

export function hasChange({ pullRequest, commit }: Closing): boolean {
  return pullRequest !== undefined || commit !== undefined
}

/** Reopens more than a day after the closing; a quicker one mends a slip of the hand. */
export function lateReopens({ closings, reopenedAt }: Issue): { closing: Closing; at: string }[] {
  return reopenedAt.flatMap((at) => {
    const closing = closings.findLast((earlier) => Date.parse(earlier.at) <= Date.parse(at))
    return closing && Date.parse(at) - Date.parse(closing.at) > daysToMs(1) ? [{ closing, at }] : []
  })
}

/** The cases whose closings are worth a look: members of a target first, then bugs closed or reopened in the window. */
export function suspects({ cases, context }: IssueIndex, members: readonly Case[]): Case[] {
  const isRecent = (at: string): boolean => isWithin(context.window, at)
  const recent = [...cases.values()].filter(
    ({ issue, nature }) =>
      issue && nature !== 'other' && (issue.reopenedAt.some(isRecent) || issue.closings.some(({ at }) => isRecent(at))),
  )
  return uniq([...members, ...recent.reverse()])
}

/** What each closing changed: from git where trunk has it, else from GitHub. */
export async function readClosingChanges(
  { context }: IssueIndex,
  cases: readonly Case[],
): Promise<Reading<ClosingChanges>> {
  const { history, tracker } = context.sources
  const closings = cases.flatMap(closingsOf).filter(hasChange)
  const changes: ClosingChanges = new Map()
  if (closings.length === 0 || !tracker.available) return available(changes)

  const numbers = uniq(closings.flatMap(({ pullRequest }) => pullRequest ?? [])).slice(0, MOST_PULL_REQUESTS)
  const pulls = await tracker.value.pullRequests(numbers)
  if (!pulls.available) return pulls
  const byNumber = new Map(pulls.value.map((pull) => [pull.number, pull]))
  const wanted = new Set(closings.flatMap(({ commit }) => commit ?? []))
  const trunk = wanted.size > 0 && context.trunk.available ? await history.commits(context.trunk.value.sha) : undefined
  const landed = (trunk && valueOf(trunk)?.filter(({ sha }) => wanted.has(sha))) ?? []
  const touched = valueOf(await history.changesOf(landed.map(({ sha }) => sha)))

  for (const closing of closings) {
    const pull = byNumber.get(closing.pullRequest ?? 0)
    const sha = closing.commit ?? ''
    const files = touched?.get(sha)?.map(({ path }) => path)
    if (pull) {
      const source = { kind: 'issue', number: pull.number, title: pull.title } as const
      changes.set(closing, { source, files: pull.files, isWhole: pull.files.length >= pull.changedFiles })
    } else if (files) changes.set(closing, { source: { kind: 'commit', sha }, files, isWhole: true })
  }
  return available(changes)
}

function docsOnlyClose(issueIndex: IssueIndex, suspect: Case, changes: ClosingChanges): FalseClose[] {
  const { number, title, issue, docs, nature } = suspect
  const about = { issue: number, title, kind: 'docs-only' } as const
  if (nature === 'other' || ABOUT_DOCS.test([title, ...(issue?.labels ?? [])].join(' '))) return []
  const [recorded] = docs.flatMap(({ path, docOnlyClose }) => (docOnlyClose ? [{ path, ...docOnlyClose }] : []))
  if (recorded) {
    const date = issue?.closings[0]?.at
    return [{ ...about, ...(date ? { date: dayOf(date) } : {}), source: { kind: 'file', ...recorded } }]
  }
  if (!issue || nature !== 'bug' || issue.notPlanned) return []
  // The code was fixed by one change, and another that recorded it did the closing.
  if (suspect.fixes.some((fix) => !isDocsOnly(fix.changes.map(({ path }) => path)))) return []
  return issue.closings.flatMap((closing) => {
    const change = changes.get(closing)
    if (!change?.isWhole || !isDocsOnly(change.files)) return []
    const isTheFault = issueIndex.cluesOf(issue).files.some((path) => change.files.includes(path))
    return isTheFault ? [] : [{ ...about, date: dayOf(closing.at), source: change.source }]
  })
}

export function falseCloses(issueIndex: IssueIndex, cases: readonly Case[], changes: ClosingChanges): FalseClose[] {
  return cases.flatMap((suspect) => [
    ...docsOnlyClose(issueIndex, suspect, changes),
    ...(suspect.issue && suspect.nature !== 'other' ? lateReopens(suspect.issue) : []).map(({ at }): FalseClose => ({
      issue: suspect.number,
      title: suspect.title,
      kind: 'reopened',
      date: dayOf(at),
    })),
  ])
}

export function falseCloseSignal(
  { listing, cases }: IssueIndex,
  looked: readonly Case[],
  changes: Reading<ClosingChanges>,
  found: number,
): Signal {
  if (!listing.available) return unavailableSignal(SIGNALS.falseCloses, listing)
  if (!changes.available) return unavailableSignal(SIGNALS.falseCloses, changes)
  const closed = [...cases.values()].filter(({ issue }) => issue?.state === 'closed' || issue?.closings.length).length
  if (closed === 0)
    return unavailableSignal(
      SIGNALS.falseCloses,
      inapplicable('no issue has been closed, so nothing has had time to recur'),
    )
  const unread = looked
    .flatMap(closingsOf)
    .filter((closing) => hasChange(closing) && !changes.value.has(closing)).length
  const notes = [
    `${plural(closed, 'closed issue')}, ${found} closed without code or reopened in the window or in a target`,
    unread > 0 && `${plural(unread, 'closing change')} not read`,
    listing.value.cutOff,
  ]
  return ranSignal(SIGNALS.falseCloses, found, notes.filter(Boolean).join('; '))
}
