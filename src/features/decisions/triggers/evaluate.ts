// The full UTCDate builds locale formats as it loads, which takes longer than reading 100 records.
import { UTCDateMini } from '@date-fns/utc/date/mini'
import { add } from 'date-fns/add'
import { once } from 'es-toolkit'
import type { Evidence } from '../../../core/finding.js'
import type { IssueState } from '../../../core/tracker.js'
import type { FileTree } from '../../../core/workspace.js'
import { dayOf, daysBetween, type Day } from '../../../lib/dates.js'
import { available, unavailable, type Reading, type Unavailable } from '../../../lib/reading.js'
import type { Sources } from '../config.js'
import type { TriggerSummary } from '../section.js'
import { issueIn, type Condition, type IssueName } from './conditions.js'
import { testDependency, testFile, withoutHistory } from './in-repository.js'
import { readManifests } from './manifests.js'
import { pastOf } from './past.js'
import { dueDayOf, SHORTEST_NOTICE_DAYS, type Trigger } from './trigger.js'

export interface Outcome {
  state: TriggerSummary['state']
  due?: Day
  /** What was found, or why nothing could be, as a clause. */
  note?: string
  /** The writer must mend it before it can ever fire. */
  isUnreadable?: boolean
  evidence?: Evidence
  /** A run without history could not tell that it has fired. */
  restsOnHistory?: boolean
  /** Why history could not be asked. */
  missed?: Unavailable
}

export interface TestedTrigger extends Trigger, Outcome {}

export interface Tester {
  test(trigger: Trigger, owner: { path: string; date: Day | null }): Promise<TestedTrigger>
  lookUp(issue: IssueName): Promise<Reading<IssueState & { evidence: Evidence }>>
  createdOn(owner: { path: string; date: Day | null }): Promise<Day | undefined>
  /** Why an issue that a trigger waits for could not be read. */
  readonly failedLookups: Unavailable[]
  /** Why a trigger could not be tested against history. */
  readonly missedHistory: Unavailable[]
}

const HOW_TO_WRITE: Partial<Record<Trigger['kind'], string>> = {
  issue: 'it names no issue as `owner/name#12`, `#12` or a link',
  dependency: 'it says neither `name >= 2.0` nor `name is removed`',
  file: 'it says neither `path appears` nor `path is removed`',
}

/** Each costs a pass over the whole tree. */
const MOST_FILE_TRIGGERS = 1000

export function issueText({ owner, name, number }: IssueName): string {
  return `${owner ? `${owner}/` : ''}${name ?? ''}#${number}`
}

export function closedClause({ closedAt, notPlanned }: IssueState): string {
  return `was closed${notPlanned ? ' as not planned' : ''}${closedAt ? ` on ${dayOf(closedAt)}` : ''}`
}

/** `against` holds the files and manifests that triggers are tested against. */
export function triggerTester({ now, tracker, history, repository, workspace }: Sources, against: FileTree): Tester {
  // A commit's tree lists no submodule.
  const tree: FileTree = { ...against, hasFile: (path) => against.hasFile(path) || workspace.submodules.includes(path) }
  const today = dayOf(now)
  const manifests = once(() => readManifests(tree))
  const failedLookups: Unavailable[] = []
  const missedHistory: Unavailable[] = []
  let fileTriggers = 0
  const past = pastOf(history)
  const server = new URL(repository?.url ?? 'https://github.com').host
  const isElsewhere = ({ host = server }: IssueName): boolean => host !== server
  const createdOn: Tester['createdOn'] = async ({ path, date }) => date ?? (await past.firstCommitted(path))

  const lookUp: Tester['lookUp'] = async (issue) => {
    if (isElsewhere(issue)) return unavailable(`${issueText(issue)} is on ${issue.host ?? ''}, which we do not ask`)
    if (!tracker.available) return tracker
    const here = tracker.value.repository
    const ref = { owner: issue.owner ?? here.owner, name: issue.name ?? here.name, number: issue.number }
    const state = await tracker.value.issueState(ref)
    if (!state.available) return unavailable(`${issueText(issue)} was not read, as ${state.reason}`, state.cure)
    const other = ref.owner === here.owner && ref.name === here.name ? undefined : `${ref.owner}/${ref.name}`
    return available({
      ...state.value,
      evidence: { kind: 'issue', number: ref.number, repository: other, title: state.value.title },
    })
  }

  const onDay = (due: Day, firesDayAfter = false): Outcome => ({
    state: due < today || (due === today && !firesDayAfter) ? 'fired' : 'waiting',
    due,
  })

  const testCondition = async (condition: Condition, owner: Parameters<typeof createdOn>[0]): Promise<Outcome> => {
    switch (condition.kind) {
      case 'date': {
        const { date, firesDayAfter, isPeriod } = condition
        return date.day === undefined
          ? { state: 'manual', isUnreadable: true, note: `“${date.written}” ${date.problem}` }
          : onDay(date.day, firesDayAfter ?? isPeriod)
      }
      case 'relative-date': {
        const created = condition.from ?? (await createdOn(owner))
        if (created === undefined) {
          const files = await past.files()
          return {
            state: 'manual',
            note: 'neither the record nor git says when it was created',
            missed: files.available ? undefined : files,
          }
        }
        const restsOnHistory = (condition.from ?? owner.date) === null
        const due = add(new UTCDateMini(created), { [`${condition.unit}s`]: condition.count })
        return due.getFullYear() > 9999 ? { state: 'waiting' } : { ...onDay(dayOf(due)), restsOnHistory }
      }
      case 'issue': {
        const issue = await lookUp(condition.issue)
        if (!issue.available) {
          if (!isElsewhere(condition.issue)) failedLookups.push(issue)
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
        return testDependency(condition, manifests(), tree, past)
      case 'file':
        return ++fileTriggers > MOST_FILE_TRIGGERS
          ? { state: 'manual', note: `only the first ${MOST_FILE_TRIGGERS} file triggers are tested` }
          : testFile(condition, tree, past)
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

  const ifPlanned = async (trigger: Trigger, path: string, outcome: Outcome): Promise<Outcome> => {
    const written = await past.writtenOn(path, trigger)
    if (!written.available) return withoutHistory(written)
    return daysBetween(written.value ?? today, outcome.due ?? today) >= SHORTEST_NOTICE_DAYS
      ? { ...outcome, restsOnHistory: true }
      : { state: 'manual', note: 'it reads as the day of a review that took place' }
  }

  const test: Tester['test'] = async (trigger, owner) => {
    const { isUnfilled, isTicked, condition } = trigger
    if (isUnfilled) return { ...trigger, state: 'unfilled' }
    if (isTicked) return { ...trigger, state: 'fired', due: dueDayOf(trigger) }
    let outcome = await (condition ? testCondition(condition, owner) : untestable(trigger))
    if (trigger.mayHaveTakenPlace && outcome.state === 'fired') outcome = await ifPlanned(trigger, owner.path, outcome)
    if (outcome.missed) missedHistory.push(outcome.missed)
    return Object.assign({}, trigger, outcome)
  }
  return { test, lookUp, createdOn, failedLookups, missedHistory }
}
