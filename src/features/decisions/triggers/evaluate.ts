// The full UTCDate builds locale formats as it loads, which takes longer than reading 100 records.
import { UTCDateMini } from '@date-fns/utc/date/mini'
import { add } from 'date-fns/add'
import { once } from 'es-toolkit'
import type { Evidence } from '../../../core/finding.js'
import type { IssueState } from '../../../core/tracker.js'
import type { FileTree } from '../../../core/workspace.js'
import { dayOf, type Day } from '../../../lib/dates.js'
import { matchingPaths } from '../../../lib/globs.js'
import { available, unavailable, type Reading, type Unavailable } from '../../../lib/reading.js'
import { mapInTime } from '../../../lib/time-limit.js'
import type { Sources } from '../config.js'
import type { TriggerSummary } from '../section.js'
import { issueIn, type Condition, type IssueName } from './conditions.js'
import { readManifests, type Manifests } from './manifests.js'
import type { Trigger } from './trigger.js'

export interface Outcome {
  state: TriggerSummary['state']
  due?: Day
  /** What was found, or why nothing could be, as a clause. */
  note?: string
  /** The writer must mend it before it can ever fire. */
  isUnreadable?: boolean
  evidence?: Evidence
}

export interface TestedTrigger extends Trigger, Outcome {}

export interface Tester {
  test(trigger: Trigger, owner: { path: string; date: Day | null }): Promise<TestedTrigger>
  lookUp(issue: IssueName): Promise<Reading<IssueState & { evidence: Evidence }>>
  createdOn(owner: { path: string; date: Day | null }): Promise<Day | undefined>
  /** Why an issue that a trigger waits for could not be read. */
  readonly failedLookups: Unavailable[]
}

const HOW_TO_WRITE: Partial<Record<Trigger['kind'], string>> = {
  issue: 'it names no issue as `owner/name#12`, `#12` or a link',
  dependency: 'it says neither `name >= 2.0` nor `name is removed`',
  file: 'it says neither `path appears` nor `path is removed`',
}

/** A version or range, which an alias may lead. A commit or a folder gives none, whatever digits it has. */
const VERSIONED = /^(?:npm:.+@|workspace:)?([\s^~<>=v]*\d.*)/

/** Each costs a pass over the whole tree. */
const MOST_FILE_TRIGGERS = 1000

export function issueText({ owner, name, number }: IssueName): string {
  return `${owner ? `${owner}/` : ''}${name ?? ''}#${number}`
}

export function closedClause({ closedAt, notPlanned }: IssueState): string {
  return `was closed${notPlanned ? ' as not planned' : ''}${closedAt ? ` on ${dayOf(closedAt)}` : ''}`
}

async function testDependency(
  condition: Condition & { kind: 'dependency' },
  { declared, count, unreadable, mentioning }: Manifests,
): Promise<Outcome> {
  const { name, version, isAbove } = condition
  const declarations = declared.get(name.toLowerCase()) ?? []
  if (count === 0) return { state: 'manual', note: 'the repository has no manifest that we can read' }
  if (declarations.length === 0) {
    if (unreadable.length > 0) return { state: 'manual', note: `\`${unreadable[0] ?? ''}\` could not be read` }
    const other = mentioning(name)
    if (other) return { state: 'manual', note: `\`${other}\` names it, in a format that we do not read` }
    return { state: version === undefined ? 'fired' : 'manual', note: `no manifest has the dependency \`${name}\`` }
  }
  if (version === undefined) return { state: 'waiting' }
  const { default: semver } = await import('semver')
  // A range counts by the lowest version that it allows.
  const lowest = (written: string): string | undefined => {
    const range = VERSIONED.exec(written)?.[1]
    if (range === undefined) return undefined
    return (semver.validRange(range) ? semver.minVersion(range) : semver.coerce(range))?.version
  }
  const reached = declarations.find(({ range }) =>
    semver.satisfies(lowest(range) ?? '', `${isAbove ? '>' : '>='}${version}`, { includePrerelease: true }),
  )
  if (reached) {
    const evidence = { kind: 'file', path: reached.path, quote: `${name} ${reached.range}` } as const
    return { state: 'fired', note: `\`${name}\` has reached version ${version}`, evidence }
  }
  const isKnown = declarations.some(({ range }) => VERSIONED.test(range))
  return isKnown ? { state: 'waiting' } : { state: 'manual', note: `the manifest gives no version of \`${name}\`` }
}

function testFile({ path, waitsFor }: Condition & { kind: 'file' }, tree: FileTree): Outcome {
  const matches = tree.hasFile(path)
    ? [path]
    : mapInTime([path], (glob) => matchingPaths(glob, tree.files)).results.get(path)
  if (!matches) return { state: 'manual', isUnreadable: true, note: 'its pattern takes too long to match' }
  // A record in a package may name the path from there.
  const found =
    matches[0] ?? (waitsFor === 'goes' ? tree.files.find((file) => `/${file}/`.includes(`/${path}/`)) : undefined)
  if ((found === undefined) === (waitsFor === 'appears')) return { state: 'waiting' }
  if (found === undefined) return { state: 'fired', note: `\`${path}\` is gone` }
  return { state: 'fired', note: `\`${path}\` now exists`, evidence: { kind: 'file', path: found } }
}

/** `tree` holds the files and manifests that triggers are tested against. */
export function triggerTester({ now, tracker, history }: Sources, tree: FileTree): Tester {
  const today = dayOf(now)
  const manifests = once(() => readManifests(tree))
  const failedLookups: Unavailable[] = []
  let fileTriggers = 0
  const firstCommits = once(async () => {
    const mainline = await history.mainline()
    const days = new Map<string, Day>()
    for (const { time, changes } of mainline.available ? mainline.value.commits : []) {
      for (const { kind, path, from } of changes) {
        if (kind === 'added' || kind === 'renamed') days.set(path, days.get(from ?? '') ?? dayOf(time))
      }
    }
    return days
  })
  const createdOn: Tester['createdOn'] = async ({ path, date }) => date ?? (await firstCommits()).get(path)

  const lookUp: Tester['lookUp'] = async (issue) => {
    if (!tracker.available) return tracker
    const here = tracker.value.repository
    const ref = { owner: issue.owner ?? here.owner, name: issue.name ?? here.name, number: issue.number }
    const state = await tracker.value.issueState(ref)
    if (!state.available) return unavailable(`${issueText(issue)} was not read, as ${state.reason}`, state.cure)
    const repository = ref.owner === here.owner && ref.name === here.name ? undefined : `${ref.owner}/${ref.name}`
    return available({
      ...state.value,
      evidence: { kind: 'issue', number: ref.number, repository, title: state.value.title },
    })
  }

  const onDay = (due: Day, firesDayAfter = false): Outcome => ({
    state: due < today || (due === today && !firesDayAfter) ? 'fired' : 'waiting',
    due,
  })

  const testCondition = async (condition: Condition, owner: Parameters<typeof createdOn>[0]): Promise<Outcome> => {
    switch (condition.kind) {
      case 'date': {
        const { date, firesDayAfter } = condition
        return date.day === undefined
          ? { state: 'manual', isUnreadable: true, note: `“${date.written}” ${date.problem}` }
          : onDay(date.day, firesDayAfter)
      }
      case 'relative-date': {
        const created = await createdOn(owner)
        if (created === undefined)
          return { state: 'manual', note: 'neither the record nor git says when it was created' }
        const due = add(new UTCDateMini(created), { [`${condition.unit}s`]: condition.count })
        return due.getFullYear() > 9999 ? { state: 'waiting' } : onDay(dayOf(due))
      }
      case 'issue': {
        const issue = await lookUp(condition.issue)
        if (!issue.available) {
          failedLookups.push(issue)
          return { state: 'manual', note: issue.reason }
        }
        if (issue.value.state === 'open') return { state: 'waiting' }
        return {
          state: 'fired',
          note: `${issueText(condition.issue)} ${closedClause(issue.value)}`,
          evidence: issue.value.evidence,
        }
      }
      case 'dependency':
        return testDependency(condition, manifests())
      case 'file':
        return ++fileTriggers > MOST_FILE_TRIGGERS
          ? { state: 'manual', note: `only the first ${MOST_FILE_TRIGGERS} file triggers are tested` }
          : testFile(condition, tree)
    }
  }

  /** An event that cites an issue shows that issue's state. Whether the event has come is for a person to say. */
  const untestable = async ({ kind, text }: Trigger): Promise<Outcome> => {
    const cited = kind === 'event' ? issueIn(text) : undefined
    const issue = cited && (await lookUp(cited))
    if (cited && issue?.available)
      return {
        state: 'manual',
        note: `${issueText(cited)} ${issue.value.state === 'open' ? 'is open' : closedClause(issue.value)}`,
      }
    const note = HOW_TO_WRITE[kind]
    return note === undefined ? { state: 'manual' } : { state: 'manual', isUnreadable: true, note }
  }

  const test: Tester['test'] = async (trigger, owner) => {
    const { isUnfilled, isTicked, condition } = trigger
    if (isUnfilled) return { ...trigger, state: 'unfilled' }
    if (isTicked)
      return { ...trigger, state: 'fired', due: condition?.kind === 'date' ? condition.date.day : undefined }
    return Object.assign({}, trigger, await (condition ? testCondition(condition, owner) : untestable(trigger)))
  }
  return { test, lookUp, createdOn, failedLookups }
}
