import { commitLink, fileLink, issueLink, type RepositoryLinks } from '../../../core/links.js'
import {
  code,
  folded,
  item,
  joined,
  link,
  list,
  paragraph,
  section,
  strong,
  table,
  type Contents,
  type Phrase,
} from '../../../lib/markdown/nodes.js'
import { valueOf } from '../../../lib/reading.js'
import { clipped, listed, plural } from '../../../lib/words.js'
import type { DeliveryEvidence, GuardEvidence, PlanEvidence, TargetWork, WorkflowHealth } from '../delivery/section.js'
import { churnSection } from './ci-churn.js'

export { churnProposal } from './ci-churn.js'

const MOST_LISTED = 50
const WORK_STATES: Record<TargetWork['state'], string> = {
  ready: 'Already being worked on',
  blocked: 'Blocked or stale work',
  'wrong-base': 'Work on another base',
  none: 'No work underway',
}

function redWorkflow({ name, red }: WorkflowHealth, links: RepositoryLinks): Contents {
  if (!red) return []
  const { sha, day, subject, pullRequest } = red.firstCommit
  const { persisting } = red
  const found = valueOf(persisting)
  const where = found && (found.runsRead > 1 ? `all ${found.runsRead} runs read` : 'the one run read')
  return [
    paragraph(
      link(red.latestUrl, name),
      ` has been red for ${red.mayBeOlder ? 'at least ' : ''}${plural(red.days, 'day')} (${plural(red.runs, 'failed run')} in a row). `,
      red.mayBeOlder ? 'The first red commit seen is ' : 'The first red commit is ',
      commitLink(links, sha),
      subject !== undefined && ` “${clipped(subject)}”`,
      pullRequest !== undefined && [' from ', issueLink(links, pullRequest)],
      `, on ${day}. `,
      !persisting.available && `What fails is unknown: ${persisting.reason}.`,
      found && found.jobs.length > 0 && [`Jobs that failed in ${where}: `, joined(found.jobs.map(code)), '. '],
      found &&
        (found.failures.length > 0 ? `Failing in ${where}:` : `No test or lint finding was recognised in ${where}.`),
    ),
    list((found?.failures ?? []).map(code)),
  ]
}

function trunkCi(workflows: readonly WorkflowHealth[], links: RepositoryLinks): Contents {
  const rows = workflows.map(({ name, path, runs, failed, red }) => [
    fileLink(links, path, undefined, name),
    `${runs}`,
    `${failed}`,
    red ? 'red' : 'green',
  ])
  return [
    workflows.every(({ red }) => !red) && paragraph('The latest run of every workflow on trunk passed.'),
    workflows.map((workflow) => redWorkflow(workflow, links)),
    folded('Runs on trunk in the window', table(['Workflow', 'Runs', 'Failed', 'Latest'], rows)),
  ]
}

function workInFlight(work: readonly TargetWork[], links: RepositoryLinks): Contents {
  const idle = work.filter(({ state }) => state === 'none')
  const busy = work.filter(({ state }) => state !== 'none')
  const rows = busy.flatMap(({ target, pullRequests }) =>
    pullRequests.map(({ number, title, baseBranch, ageDays, match, obstacles }) => [
      code(target),
      [issueLink(links, number), ` ${title}`],
      code(baseBranch),
      plural(ageDays, 'day'),
      match,
      listed(obstacles) || 'passes its checks and merges cleanly',
    ]),
  )
  const idleNames = listed(
    idle.map(({ target }) => `\`${target}\``),
    5,
  )
  return [
    list([
      ...busy.map(({ target, state, advice }) => [strong(WORK_STATES[state]), ': ', code(target), `. ${advice}`]),
      idle.length > 0 && [
        strong(WORK_STATES.none),
        `: ${idleNames}. Schedule or assign ${idle.length > 1 ? 'those that matter' : 'it'}.`,
      ],
    ]),
    folded('The pull requests', table(['Target', 'Pull request', 'Base', 'Age', 'Match', 'State'], rows)),
  ]
}

/** For a repository without guards, in the report and from `decay-radar guards` alike. */
export function notRerunFiles(paths: readonly string[], links: RepositoryLinks): Contents {
  const rest = paths.length - MOST_LISTED
  return list([...paths.slice(0, MOST_LISTED).map((path) => fileLink(links, path)), rest > 0 && `and ${rest} more`])
}

function guards({ reruns, notRerun }: GuardEvidence, links: RepositoryLinks): Contents {
  if (!reruns.available) {
    if (notRerun.length === 0) return []
    return [
      paragraph(
        `Not rerun on open pull requests: ${plural(notRerun.length, 'CI or lint file')} that changed in the window.`,
      ),
      folded('Which files', notRerunFiles(notRerun, links)),
    ]
  }
  const { passed, failures, notRun } = reruns.value
  const failed = failures
    .slice(0, MOST_LISTED)
    .map(({ pullRequest, guard, line, predates }) =>
      item([
        issueLink(links, pullRequest),
        ' fails ',
        code(guard),
        predates && ', which is newer than its branch',
        `: “${line}”`,
      ]),
    )
  return [
    paragraph(
      `New guards, rerun on open pull requests: ${passed} passed, ${failures.length} failed, ${notRun.length} unavailable.`,
    ),
    list(failed),
    folded('Unavailable reruns', list(notRun.slice(0, MOST_LISTED))),
  ]
}

function planSummary({ source, generation, releases, effort }: PlanEvidence, links: RepositoryLinks): Phrase {
  const names = releases.map(({ name, due }) => (due ? `${name} (due ${due})` : name))
  const folders = effort?.folders.map(({ path, commits }) => `\`${path}\` (${commits})`) ?? []
  return [
    source === 'milestones'
      ? 'The open milestones are '
      : ['The plan in ', fileLink(links, source), generation !== undefined && `, generation ${generation},`, ' names '],
    `${listed(names, 3)}.`,
    effort &&
      effort.commits > 0 &&
      ` Of the window's ${plural(effort.commits, 'commit')}, ${effort.planned} cited or closed a planned issue.`,
    folders.length > 0 && ` The most changed ${folders.length > 1 ? 'folders were' : 'folder was'} ${listed(folders)}.`,
  ]
}

function releasePlan(plan: PlanEvidence | null, links: RepositoryLinks): Contents {
  if (!plan) return paragraph('No release plan.')
  const { releases, claims, orphans } = plan
  const inState = (wanted: string): string[] =>
    claims.flatMap(({ target, state }) => (state === wanted ? `\`${target}\`` : []))
  const [unclaimed, unknown] = [inState('unclaimed'), inState('unknown')]
  const rows = releases
    .slice(0, MOST_LISTED)
    .map(({ name, status, due, theme, milestone, issues, commits }) => [
      name,
      status,
      due,
      theme,
      milestone ?? 'none',
      `${issues}`,
      commits === undefined ? 'unavailable' : `${commits}`,
    ])
  const drift = releases
    .filter(({ unlisted }) => unlisted.length > 0)
    .map(({ name, unlisted }) => [
      `The milestone of ${name} holds ${plural(unlisted.length, 'open issue')} that its manifest does not list: `,
      joined(unlisted.slice(0, 10).map((number) => issueLink(links, number))),
      '.',
    ])
  return [
    paragraph(planSummary(plan, links)),
    list([
      unclaimed.length > 0 && [strong('UNCLAIMED'), ` by any release: ${listed(unclaimed)}.`],
      ...claims.map(({ target, by }) => by.length > 0 && `\`${target}\` is claimed by ${listed(by, 3)}.`),
      unknown.length > 0 && `Whether a milestone claims ${listed(unknown)} is unknown: its issues were not read.`,
      ...drift,
      !orphans.available && `No orphan share: ${orphans.reason}. ${orphans.cure ?? ''}`.trim(),
      orphans.available &&
        orphans.value.open > 0 &&
        `Orphan share: ${Math.round((100 * orphans.value.count) / orphans.value.open)}% of open issues (${orphans.value.count} of ${orphans.value.open}) belong to no milestone.`,
    ]),
    folded('The releases', table(['Release', 'Status', 'Due', 'Theme', 'Milestone', 'Issues', 'Commits'], rows)),
  ]
}

/** What could not be read is left out here: the report lists it once, with its cause and cure. */
export function deliveryReport(evidence: DeliveryEvidence, links: RepositoryLinks): Contents {
  const { trunkCi: ci, inFlight, plan } = evidence
  return [
    ci.available && section(3, 'Trunk CI', trunkCi(ci.value, links)),
    section(
      3,
      'Open pull requests',
      inFlight.available && workInFlight(inFlight.value, links),
      guards(evidence.guards, links),
    ),
    churnSection(evidence, links),
    plan.available && section(3, 'Release plan', releasePlan(plan.value, links)),
  ]
}
