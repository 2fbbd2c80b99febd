import { partition, uniq } from 'es-toolkit'
import type { Entry, Task } from '../core/feature.js'
import { isQueued, placeOf, type Finding, type NextStep, type Severity } from '../core/finding.js'
import { queueItems } from '../core/queue.js'
import type { GivenAnswer } from '../core/report.js'
import { answerableAs, RULES, tasksOf, type Report } from '../features/index.js'
import { groupBy } from '../lib/collections.js'
import { dayOf } from '../lib/dates.js'
import { nameOf } from '../lib/paths.js'

/** An item of the queue. One that a feature lists without a finding has no rule and no members. */
export interface Todo extends Entry {
  rule?: string
  severity?: Severity
  next?: NextStep[]
  members: Finding[]
}

/** The answer that still holds for a finding, if the report knows of one. */
export function answerTo(task: Task, report: Report): GivenAnswer | undefined {
  const answer = report.checklist?.answers[task.id]
  if (answer?.fingerprint !== answerableAs(task, report)) return undefined
  return answer.until === undefined || answer.until > dayOf(report.now) ? answer : undefined
}

export function todosOf(report: Report): Todo[] {
  const open = report.findings.filter((finding) => isQueued(finding) && !answerTo(finding, report))
  const tasks = report.filter ? [] : tasksOf(report).filter((task) => !answerTo(task, report))
  return [...queueItems(open, RULES), ...tasks.map((task) => ({ ...task, members: [] }))]
}

/** The heading under which it is counted. */
export function kindOf({ rule }: Todo): string {
  return rule === undefined ? 'Recurring trouble in issues and CI' : (RULES[rule]?.heading ?? rule)
}

export function ownersOf({ members }: Todo): string[] {
  return uniq(members.flatMap(({ owners = [] }) => owners))
}

/** The largest of each rule, then the next of each, and so on: a wall of one kind must not hide the others. */
export function inTurns(todos: readonly Todo[]): Todo[] {
  return [...groupBy(todos, ({ rule }) => rule).values()]
    .map((ofRule) => ofRule.sort((a, b) => b.members.length - a.members.length))
    .flatMap((ofRule) => ofRule.map((todo, turn) => ({ todo, turn })))
    .sort((a, b) => Number(b.todo.severity === 'error') - Number(a.todo.severity === 'error') || a.turn - b.turn)
    .map(({ todo }) => todo)
}

/** So many for a short list, in the queue's order, and the rest. */
export function shortlist(todos: readonly Todo[], most: number): [Todo[], Todo[]] {
  const chosen = new Set(inTurns(todos).slice(0, most))
  return partition(todos, (todo) => chosen.has(todo))
}

/** Whether a group's message names its members, so that their places would only say it again. */
export function listsMembers({ members, message }: Todo): boolean {
  const first = members[0] && placeOf(members[0])
  return members.length > 1 && !!first && first.line === undefined && message.includes(`\`${nameOf(first.path)}\``)
}

/** The files of its members, the one with the most first. */
export function filesOf({ members }: Todo): { path: string; count: number }[] {
  const places = members.flatMap((member) => placeOf(member) ?? [])
  return Array.from(
    groupBy(places, ({ path }) => path),
    ([path, { length }]) => ({ path, count: length }),
  ).sort((a, b) => b.count - a.count)
}
