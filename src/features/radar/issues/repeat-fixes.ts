import { uniq } from 'es-toolkit'
import { daysToMs } from '../../../lib/dates.js'
import { valueOf } from '../../../lib/reading.js'
import type { WindowCommit } from '../context.js'
import type { IssueClass } from './classes.js'
import type { IssueIndex } from './issue-index.js'
import type { DefectClass } from './section.js'
import type { Observation } from './umbrellas.js'

const REPEAT_FIX_DAYS = 14

/** A class that has an umbrella is listed once, with the umbrella's score. */
export function defectClasses(
  { context }: IssueIndex,
  classes: readonly IssueClass[],
  observations: readonly Observation[],
): DefectClass[] {
  const repeats = (fixes: readonly WindowCommit[]): number => {
    const recent = fixes.filter(
      ({ type, time }) => type === 'fix' && time >= context.window.end - daysToMs(REPEAT_FIX_DAYS),
    )
    return Math.max(uniq(recent.map(({ unit }) => unit)).length - 1, 0)
  }
  const scored = observations.flatMap(({ issue, signature, membership, churn }): DefectClass[] => {
    if (!membership.available || !churn.available) return []
    const name = valueOf(signature)?.cluster ?? issue.title.replace(/^\s*umbrella:\s*/i, '')
    const issues = [issue.number, ...membership.value.cases.map(({ number }) => number)]
    return [{ name, repeatFixes14Days: repeats(membership.value.commits), score: churn.value.score, issues }]
  })
  const covered = new Set(scored.flatMap(({ issues }) => issues))
  const others = classes
    .map(({ name, fixes, cases }) => ({
      name,
      repeatFixes14Days: repeats(fixes),
      issues: cases.map(({ number }) => number),
    }))
    .filter(({ issues }) => !issues.every((number) => covered.has(number)))
  return [...scored, ...others]
}
