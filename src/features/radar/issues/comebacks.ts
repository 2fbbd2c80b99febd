import { uniq } from 'es-toolkit'
import type { Finding } from '../../../core/finding.js'
import type { Signal } from '../../../core/signal.js'
import type { Issue } from '../../../core/tracker.js'
import { dayOf } from '../../../lib/dates.js'
import { valueOf } from '../../../lib/reading.js'
import { clipped } from '../../../lib/words.js'
import type { Candidate } from '../context.js'
import { finding } from '../rules.js'
import {
  falseCloses,
  falseCloseSignal,
  hasChange,
  lateReopens,
  readClosingChanges,
  suspects,
  type Closing,
  type ClosingChanges,
} from './closes.js'
import { withoutComments } from './clues.js'
import { isGuard } from './files.js'
import { isWithin, type Case, type IssueIndex } from './issue-index.js'
import type { Comeback, FalseClose } from './section.js'

interface Group {
  name: string
  cases: readonly Case[]
}

interface Return {
  fixed: Issue
  closing: Closing
  cameBack: Issue
  at: string
}

const RULE = /^[\s>*_-]{0,8}Rule[*_]{0,2}:[*_]{0,2} +(\S.*)$/m

/** An issue is closed by hand for many reasons. */
function declaresFixed(closing: Closing): boolean {
  return hasChange(closing) || closing.elsewhere !== undefined
}

/** Each time in the window that one of these issues was opened or reopened after one had been closed by a change. */
function returnsOf({ context }: IssueIndex, cases: readonly Case[]): Return[] {
  const issues = cases.flatMap(({ issue, nature }) => (issue && !issue.notPlanned && nature !== 'other' ? [issue] : []))
  const done = issues
    .flatMap((fixed) => {
      const closing = fixed.state === 'closed' ? fixed.closings.at(-1) : undefined
      return closing && declaresFixed(closing) ? [{ fixed, closing }] : []
    })
    .sort((a, b) => Date.parse(a.closing.at) - Date.parse(b.closing.at))
  const returns = issues.flatMap((issue): Return[] => {
    const reopens = lateReopens(issue)
      .filter(({ closing }) => declaresFixed(closing))
      .map(({ closing, at }) => ({ fixed: issue, closing, cameBack: issue, at }))
    if (!isWithin(context.window, issue.createdAt)) return reopens
    const earlier = done.findLast(({ closing }) => dayOf(closing.at) < dayOf(issue.createdAt))
    return earlier ? [...reopens, { ...earlier, cameBack: issue, at: issue.createdAt }] : reopens
  })
  return returns.filter(({ at }) => isWithin(context.window, at)).sort((a, b) => Date.parse(a.at) - Date.parse(b.at))
}

/** The latest time that this class came back, if it did. */
function comebackOf(issueIndex: IssueIndex, { name, cases }: Group, changes: ClosingChanges): Comeback | undefined {
  const latest = returnsOf(issueIndex, cases).at(-1)
  if (!latest) return undefined
  const { fixed, closing, cameBack, at } = latest
  const change = changes.get(closing)
  const fixes = issueIndex.cases.get(fixed.number)?.fixes.filter(({ time }) => time < Date.parse(at)) ?? []
  const files = [...(change?.files ?? []), ...fixes.flatMap((fix) => fix.changes.map(({ path }) => path))]
  const guards = uniq(files).filter(isGuard)
  const isKnown = guards.length > 0 || change?.isWhole
  const rule = RULE.exec(withoutComments(`${cameBack.body}\n${fixed.body}`))?.[1]
  return {
    name,
    fixed: { issue: fixed.number, date: dayOf(closing.at) },
    cameBack: { issue: cameBack.number, date: dayOf(at) },
    ...(rule === undefined ? {} : { rule: clipped(rule, 200) }),
    ...(isKnown ? { guards } : {}),
  }
}

/** The closes that did not hold, among the members of targets and the bugs of the window. */
export async function readRelapses(
  issueIndex: IssueIndex,
  classes: readonly Group[],
  candidates: readonly Candidate[],
): Promise<{ falseCloses: FalseClose[]; comebacks: Map<Group, Comeback>; signal: Signal }> {
  const classed = new Set(classes.flatMap(({ cases }) => cases))
  const others = candidates.flatMap(({ members }) => members.flatMap((number) => issueIndex.cases.get(number) ?? []))
  const looked = suspects(issueIndex, [...classed, ...others])
  const reading = await readClosingChanges(issueIndex, looked)
  const changes = valueOf(reading) ?? new Map<Closing, never>()
  const alone = looked.filter((one) => !classed.has(one)).map((one) => ({ name: one.title, cases: [one] }))
  const comebacks = new Map<Group, Comeback>()
  for (const group of [...classes, ...alone]) {
    const comeback = comebackOf(issueIndex, group, changes)
    if (comeback) comebacks.set(group, comeback)
  }
  const found = falseCloses(issueIndex, looked, changes)
  return { falseCloses: found, comebacks, signal: falseCloseSignal(issueIndex, looked, reading, found.length) }
}

/** A defect that came back after a fix which left no test or check behind. */
export function unguardedRegressions(comebacks: readonly Comeback[]): Finding[] {
  return comebacks
    .filter(({ guards }) => guards?.length === 0)
    .map(({ fixed, cameBack }) => {
      const how = cameBack.issue === fixed.issue ? 'was reopened' : `came back as \`#${cameBack.issue}\``
      return finding({
        rule: 'regression-unguarded',
        about: [fixed.issue],
        facts: [cameBack.issue, cameBack.date],
        message: `\`#${fixed.issue}\` was closed on ${fixed.date} and ${how} on ${cameBack.date}. Its guard is prose only: no change linked to it touched a test or CI file. Add a check that fails when it returns.`,
        evidence: [
          { kind: 'issue', number: fixed.issue },
          ...(cameBack.issue === fixed.issue ? [] : [{ kind: 'issue', number: cameBack.issue } as const]),
        ],
      })
    })
}
