import type { PullRequest } from '../../../core/tracker.js'
import { dayOf, daysBetween } from '../../../lib/dates.js'
import { clipped, listed } from '../../../lib/words.js'
import type { Candidate, RadarContext } from '../context.js'
import { numbersClosedBy, numbersIn } from '../issues/references.js'
import { namesWhole } from './names-whole.js'
import type { GuardFailure, Overlap, TargetWork } from './section.js'

export type Target = Candidate & { id: string }

interface OpenWork {
  pullRequest: PullRequest
  text: string
  issues: Set<number>
  files: Set<string>
}

const STATES: Overlap['state'][] = ['ready', 'blocked', 'wrong-base']
const MOST_SHOWN = 5

function openWork(pullRequest: PullRequest, repository: string | undefined): OpenWork {
  const { title, body, author, files } = pullRequest
  // A bot's description quotes other projects' notes, issue numbers and all.
  const named = (author.isBot ? numbersClosedBy : numbersIn)(body, repository)
  const issues = new Set([...numbersIn(title, repository), ...named])
  return { pullRequest, text: `${title}\n${body}`, issues, files: new Set(files) }
}

function matchOf(target: Target, { text, issues, files }: OpenWork): string | undefined {
  const member = target.members.find((number) => issues.has(number))
  if (member !== undefined) return `names #${member}`
  if (namesWhole(text, target.id)) return `names ${target.id}`
  const file = (target.kind === 'seam' || target.kind === 'follow-up' ? target.paths.slice(0, 1) : target.paths).find(
    (path) => files.has(path),
  )
  if (file === undefined) return undefined
  if (target.kind !== 'class') return `changes \`${file}\``
  // A class spreads over files that other work touches too, so a file alone proves nothing.
  const cited = target.evidence.flatMap((item) => (item.kind === 'issue' && !item.repository ? item.number : []))
  const related = [...cited, ...target.fixes.flatMap(({ subject }) => numbersIn(subject, undefined))]
  const number = related.find((candidate) => issues.has(candidate))
  return number === undefined ? undefined : `changes \`${file}\` and names #${number}`
}

function obstaclesOf({ sources }: RadarContext, pullRequest: PullRequest, failures: readonly GuardFailure[]): string[] {
  const { number, isDraft, checks, mergeable, updatedAt } = pullRequest
  const idleDays = daysBetween(dayOf(updatedAt), dayOf(sources.now))
  return [
    isDraft && 'is a draft',
    checks === 'failing' && 'fails its checks',
    checks === 'pending' && 'has checks still running',
    checks === 'none' && 'has no checks',
    mergeable === 'conflicting' && 'conflicts with its base',
    idleDays > sources.config.radar.stalePullRequestDays && `has been idle since ${dayOf(updatedAt)}`,
    ...failures.map(({ pullRequest: failed, guard }) => failed === number && `fails the guard \`${guard}\``),
  ].filter((obstacle) => obstacle !== false)
}

function adviceOn(best: Overlap | undefined, trunk: string): string {
  if (!best) return 'No open pull request works on it. Schedule it, or give it an owner.'
  const name = `#${best.number}`
  switch (best.state) {
    case 'ready':
      return `${name} ${best.match} and is ready, so schedule no duplicate. Review and merge it; the target stays open until a later run sees the fix.`
    case 'blocked':
      return `${name} ${best.match} but ${listed(best.obstacles)}, so do not count on it. Ask its author to finish, split or close it before you plan a replacement.`
    case 'wrong-base':
      return `${name} ${best.match} but aims at \`${best.baseBranch}\`. Rebase or retarget it to \`${trunk}\`; until then, plan as if it were not there.`
  }
}

/** What open pull requests already do about each target. An open one never counts as a fix. */
export function workInFlight(
  context: RadarContext,
  targets: readonly Target[],
  { open, trunk, guardFailures }: { open: PullRequest[]; trunk: string; guardFailures: GuardFailure[] },
): TargetWork[] {
  const { now, repository } = context.sources
  const work = open.map((pullRequest) => openWork(pullRequest, repository?.name))
  const overlapOf = (pullRequest: PullRequest, match: string): Overlap => {
    const { number, title, url, baseBranch, createdAt } = pullRequest
    const obstacles = obstaclesOf(context, pullRequest, guardFailures)
    const state = baseBranch === trunk ? (obstacles.length > 0 ? 'blocked' : 'ready') : 'wrong-base'
    const ageDays = daysBetween(dayOf(createdAt), dayOf(now))
    return { number, title: clipped(title), url, baseBranch, ageDays, state, match, obstacles }
  }
  const byFileAlone = ({ match }: Overlap): number => Number(!match.startsWith('names'))
  return targets.map((target) => {
    const overlaps = work
      .flatMap((item) => {
        const match = matchOf(target, item)
        return match === undefined ? [] : overlapOf(item.pullRequest, match)
      })
      .sort(
        (a, b) =>
          STATES.indexOf(a.state) - STATES.indexOf(b.state) || byFileAlone(a) - byFileAlone(b) || a.number - b.number,
      )
    return {
      target: target.id,
      state: overlaps[0]?.state ?? 'none',
      advice: adviceOn(overlaps[0], trunk),
      pullRequests: overlaps.slice(0, MOST_SHOWN),
    }
  })
}
