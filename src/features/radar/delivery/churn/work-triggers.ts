import { median } from 'es-toolkit'
import type { PullRequest } from '../../../../core/tracker.js'
import { groupBy } from '../../../../lib/collections.js'
import { daysToMs } from '../../../../lib/dates.js'
import { pathMatcher } from '../../../../lib/globs.js'
import { inFolder, pathKind } from '../../../../lib/path-kind.js'
import { available, mapReading, unavailable, type Reading } from '../../../../lib/reading.js'
import { compareText, plural } from '../../../../lib/words.js'
import type { RadarContext } from '../../context.js'
import type { DefectClass } from '../../issues/section.js'
import type { RunSummary } from '../../memory.js'
import { tipBefore } from '../../tip-before.js'
import { percent, rounded, type Measure } from './measure.js'
import type { Thresholds } from './thresholds.js'

const LEAST_MERGED = 3
const LEAST_OPEN = 4
const TEST_SUPPORT = inFolder('fixture', 'testAid', 'example')
const DATA_FILE = /\.(?:snap|json|md|txt|ya?ml)$/i

/** Updates from bots wait long and share a lock file without holding anybody up. */
function byPeople(pullRequests: readonly PullRequest[]): PullRequest[] {
  return pullRequests.filter(({ author }) => !author.isBot)
}

export function slowMerges(
  merged: Reading<PullRequest[]>,
  open: Reading<PullRequest[]>,
  limits: Thresholds['E2'],
): Measure {
  const lead = mapReading(merged, (all) => {
    const waits = byPeople(all).map(({ readyAt, mergedAt }) => Date.parse(mergedAt ?? readyAt) - Date.parse(readyAt))
    const days = median(waits) / daysToMs(1)
    if (waits.length < LEAST_MERGED) return { fired: false, value: `${waits.length} merged, too few for a median` }
    return { fired: days > limits.days, value: `median ${plural(rounded(days), 'day')} over ${waits.length} merged` }
  })
  const queue = mapReading(open, (all) => {
    const { length } = byPeople(all).filter(
      ({ isDraft, mergeable, checks }) => !isDraft && mergeable !== 'conflicting' && checks === 'pending',
    )
    return { fired: length >= limits.waiting, value: `${length} ready and waiting on checks` }
  })
  if (!lead.available) return queue.available && queue.value.fired ? queue : lead
  if (!queue.available) return lead.value.fired ? lead : queue
  return available({ fired: lead.value.fired || queue.value.fired, value: `${lead.value.value}; ${queue.value.value}` })
}

export function sharedFile(open: Reading<PullRequest[]>, limits: Thresholds['E3']): Measure {
  return mapReading(open, (all) => {
    const pullRequests = byPeople(all)
    const total = pullRequests.length
    if (total < LEAST_OPEN) return { fired: false, value: `${total} open, too few to crowd a file` }
    const touches = groupBy(
      pullRequests.flatMap(({ files }) => files),
      (path) => path,
    )
    const [[path, { length }] = ['', []]] = [...touches].sort(
      ([a, first], [b, second]) => second.length - first.length || compareText(a, b),
    )
    if (length < 2) return { fired: false, value: `no file is shared among ${total} open` }
    return { fired: percent(length, total) >= limits.percent, value: `${length} of ${total} open change \`${path}\`` }
  })
}

export async function suiteGrowth(
  { sources, trunk, window }: RadarContext,
  limits: Thresholds['E4'],
): Promise<Measure> {
  if (!trunk.available) return trunk
  const commits = await sources.history.commits(trunk.value.sha)
  if (!commits.available) return commits
  const before = tipBefore(commits.value, trunk.value.sha, window.end - daysToMs(limits.days))
  const after = tipBefore(commits.value, trunk.value.sha, window.end)
  if (before === undefined || after === undefined) return unavailable(`trunk is younger than ${limits.days} days`)
  const { suitePaths } = sources.config.radar
  const isSuite =
    suitePaths.length > 0
      ? pathMatcher(suitePaths)
      : (path: string) => pathKind(path) === 'test' && !TEST_SUPPORT.test(path) && !DATA_FILE.test(path)
  return mapReading(await sources.history.changesBetween(before, after), (changes) => {
    const gained = changes.filter(({ kind, path }) => (kind === 'added' || kind === 'renamed') && isSuite(path))
    const lost = changes.filter(
      ({ kind, path, from }) => (kind === 'deleted' || kind === 'renamed') && isSuite(from ?? path),
    )
    const growth = gained.length - lost.length
    const range = `\`${before.slice(0, 7)}\` to \`${after.slice(0, 7)}\``
    return {
      fired: growth > limits.perDay * limits.days,
      value: `${growth === 0 ? 'no change in the number of test files' : plural(Math.abs(growth), growth < 0 ? 'fewer test file' : 'more test file')} in ${limits.days} days (${range})`,
    }
  })
}

export function mostFixed(classes: readonly DefectClass[]): DefectClass[] {
  return classes.toSorted(
    (a, b) =>
      b.repeatFixes14Days - a.repeatFixes14Days || (b.score ?? 0) - (a.score ?? 0) || compareText(a.name, b.name),
  )
}

export function repeatFixes(classes: Reading<DefectClass[]>, limits: Thresholds['E5']): Measure {
  return mapReading(classes, (all) => {
    const ranked = mostFixed(all)
    const over = ranked.find(
      ({ repeatFixes14Days, score = 0 }) => repeatFixes14Days >= limits.fixes || score >= limits.score,
    )
    const worst = over ?? ranked[0]
    if (!worst) return { fired: false, value: 'no class of defect was found' }
    const fixes = plural(worst.repeatFixes14Days, 'repeat fix', 'repeat fixes')
    const score = worst.score === undefined ? '' : `, churn score ${worst.score}`
    return { fired: over !== undefined, value: `\`${worst.name}\`: ${fixes} in 14 days${score}` }
  })
}

/** `last` is the latest run of an earlier day: a rerun is no second observation. */
export function crowdedOut(share: number | undefined, last: RunSummary | undefined, limits: Thresholds['E8']): Measure {
  if (share === undefined) return unavailable('this run has no Run share')
  const now = `Run is ${rounded(share)}%`
  if (share < limits.percent) return available({ fired: false, value: now })
  if (!last) return unavailable(`${now}, but there is no earlier run to compare`)
  return available({ fired: last.run >= limits.percent, value: `${now}, after ${rounded(last.run)}% on ${last.date}` })
}
