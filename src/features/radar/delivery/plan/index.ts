import { uniq } from 'es-toolkit'
import type { Issue, Milestone } from '../../../../core/tracker.js'
import { append, groupBy } from '../../../../lib/collections.js'
import { isDay } from '../../../../lib/dates.js'
import { folderOf } from '../../../../lib/paths.js'
import { available, unavailable, valueOf, type Reading } from '../../../../lib/reading.js'
import { clipped, compareText } from '../../../../lib/words.js'
import type { RadarContext, WindowCommit } from '../../context.js'
import { isSameRepository, numbersIn } from '../../issues/references.js'
import type { Target } from '../collisions.js'
import { namesWhole } from '../names-whole.js'
import type { PlanEvidence, PlannedRelease } from '../section.js'
import { readPlan, type Release, type ReleasePlan } from './read.js'

/** A release joined to the issues and commits that belong to it. */
interface Band {
  release: Release
  milestone?: string
  issues: Set<number>
  unlisted: number[]
}

const MOST_FOLDERS = 3

/** A plan keeps whole addresses, which outlive a move to another owner, and is read offline too. */
function issuesNamed(text: string, repository: string | undefined): number[] {
  const addressed = [...text.matchAll(/\/([\w.-]{1,100})\/issues\/(\d{1,9})/g)]
    .filter(([, name]) => repository === undefined || isSameRepository(name, repository.split('/')[1]))
    .map(([, , number]) => Number(number))
  return [...numbersIn(text, repository), ...addressed]
}

function fromMilestones(milestones: readonly Milestone[]): ReleasePlan | undefined {
  const releases = milestones.map(({ title, description, dueOn }) => ({
    name: title,
    status: 'open',
    due: dueOn?.slice(0, 10) ?? '',
    description,
    exit: '',
    milestone: title,
    tracking: '',
    manifest: [],
  }))
  return releases.length > 0 ? { source: 'milestones', releases } : undefined
}

function bandsOf(plan: ReleasePlan, issues: Issue[], milestones: Milestone[], repository?: string): Band[] {
  const byMilestone = groupBy(issues, ({ milestone }) => milestone)
  const titles = new Set([...milestones.map(({ title }) => title), ...byMilestone.keys()])
  return plan.releases.map((release) => {
    const inMilestone = byMilestone.get(release.milestone) ?? []
    const listed = new Set(issuesNamed(release.manifest.join(' '), repository))
    const named = issuesNamed([release.description, release.exit, release.tracking].join(' '), repository)
    const strays = inMilestone.filter(
      ({ state, number }) => state === 'open' && !listed.has(number) && !named.includes(number),
    )
    return {
      release,
      milestone: titles.has(release.milestone) ? release.milestone : undefined,
      issues: new Set([...inMilestone.map(({ number }) => number), ...listed, ...named]),
      unlisted: listed.size > 0 ? strays.map(({ number }) => number).sort((a, b) => a - b) : [],
    }
  })
}

function claimOf(target: Target, bands: readonly Band[], areIssuesKnown: boolean): PlanEvidence['claims'][number] {
  const claiming = bands.filter(
    ({ issues, release }) =>
      target.members.some((number) => issues.has(number)) ||
      [target.id, ...target.paths.slice(0, 1)].some((name) =>
        namesWhole(`${release.description} ${release.exit}`, name),
      ),
  )
  const mayBeInMilestone =
    !areIssuesKnown && target.members.length > 0 && bands.some(({ release }) => release.milestone)
  const state = claiming.length > 0 ? 'claimed' : mayBeInMilestone ? 'unknown' : 'unclaimed'
  return { target: target.id, state, by: claiming.map(({ release }) => clipped(release.name, 80)) }
}

/** For each commit, the issues that it cites or closed. */
function issuesServed(commits: readonly WindowCommit[], issues: readonly Issue[], repository?: string): number[][] {
  const closedBy = new Map<string, number[]>()
  for (const { number, closings } of issues) {
    for (const { pullRequest, commit } of closings)
      append(closedBy, pullRequest ? `#${pullRequest}` : (commit ?? ''), number)
  }
  return commits.map(({ subject, body, unit, sha }) => [
    ...numbersIn(`${subject}\n${body}`, repository),
    ...(closedBy.get(unit) ?? closedBy.get(sha) ?? []),
  ])
}

function busiestFolders(commits: readonly WindowCommit[]): { path: string; commits: number }[] {
  const areaOf = (path: string): string => folderOf(path).split('/').slice(0, 2).join('/')
  const areas = commits.flatMap(({ changes }) => uniq(changes.map(({ path }) => areaOf(path))))
  return [...groupBy(areas, (area) => area)]
    .flatMap(([path, { length }]) => (path === '' ? [] : { path, commits: length }))
    .sort((a, b) => b.commits - a.commits || compareText(a.path, b.path))
    .slice(0, MOST_FOLDERS)
}

function orphansOf(bands: readonly Band[], issues: Reading<Issue[]>): PlanEvidence['orphans'] {
  if (!issues.available) return issues
  if (bands.every(({ milestone }) => milestone === undefined)) {
    return unavailable(
      'no unshipped release is bound to a milestone, so claims were read from its manifest and prose',
      'Bind each release to a milestone, and the next run can count the issues outside the plan.',
    )
  }
  const open = issues.value.filter(({ state, labels }) => state === 'open' && !labels.includes('radar'))
  return available({ count: open.filter(({ milestone }) => milestone === null).length, open: open.length })
}

function summaryOf({ release, milestone, issues, unlisted }: Band, served: number[][] | undefined): PlannedRelease {
  return {
    name: clipped(release.name, 80),
    status: release.status,
    due: isDay(release.due) ? release.due : undefined,
    theme: clipped(release.description.slice(0, 1000).split(/(?<=[.!?])\s/)[0] ?? ''),
    milestone,
    issues: issues.size,
    commits: served?.filter((numbers) => numbers.some((number) => issues.has(number))).length,
    unlisted,
  }
}

/** Sets the plan beside where the work went. Null when there is no plan. */
export async function reviewPlan(
  { sources, commits }: RadarContext,
  targets: readonly Target[],
  issues: Reading<Issue[]>,
): Promise<Reading<PlanEvidence | null>> {
  const { plan: own, unread } = readPlan(sources)
  const [problem] = unread.slice(-1)
  if (problem) return unavailable(`\`${problem.path}\` was not read: ${problem.reason}`, problem.cure)
  const milestones = sources.tracker.available ? await sources.tracker.value.openMilestones() : sources.tracker
  const open = valueOf(milestones)?.items ?? []
  const plan = own ?? fromMilestones(open)
  if (!plan) return milestones.available ? available(null) : milestones

  const repository = sources.repository?.name
  const known = valueOf(issues) ?? []
  const undated = '9999'
  const bands = bandsOf(plan, known, open, repository).sort((a, b) =>
    compareText(a.release.due || undated, b.release.due || undated),
  )
  const chosen = valueOf(commits)?.filter(({ isBot, type }) => !isBot && type !== 'harness')
  const served = chosen && issuesServed(chosen, known, repository)
  const planned = new Set(bands.flatMap((band) => [...band.issues]))
  return available({
    source: plan.source,
    generation: plan.generation,
    releases: bands.map((band) => summaryOf(band, served)),
    claims: targets.map((target) => claimOf(target, bands, issues.available)),
    effort: chosen && {
      commits: chosen.length,
      planned: served?.filter((numbers) => numbers.some((number) => planned.has(number))).length ?? 0,
      folders: busiestFolders(chosen),
    },
    orphans: orphansOf(bands, issues),
  })
}
