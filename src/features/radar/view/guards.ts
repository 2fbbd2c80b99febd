import { issueLink, type RepositoryLinks } from '../../../core/links.js'
import { code, item, list, paragraph, strong, type Contents, type Phrase } from '../../../lib/markdown/nodes.js'
import { listed, plural } from '../../../lib/words.js'
import type { GuardedPullRequest, GuardRerun, GuardResults } from '../delivery/guard-results.js'
import { notRerunFiles } from './delivery.js'

const SKIPPED: Record<NonNullable<GuardedPullRequest['skipped']>, string> = {
  fork: 'it comes from a fork, whose code is never run',
  'other-base': 'it does not aim at trunk',
  conflict: 'it conflicts with trunk',
}

function outcomeOf({ guard, outcome, predates, detail = '' }: GuardRerun): Phrase {
  if (outcome === 'passed') return [code(guard), ' passed']
  if (outcome === 'unavailable') return [code(guard), ` gave no verdict: ${detail}`]
  return [code(guard), ' ', strong('failed'), predates && ', and is newer than the branch', `: ${detail}`]
}

/** What `decay-radar guards` prints for a person. */
export function guardsSummary(results: GuardResults, links: RepositoryLinks): Contents {
  const { unavailable, guards, pullRequests, notRerun, cutOff } = results
  const changed = guards.filter((guard) => guard.changed).map(({ name }) => `\`${name}\``)
  const failing = pullRequests.filter(({ reruns }) => reruns.some(({ outcome }) => outcome === 'failed'))
  const rows = pullRequests.map(({ number, skipped, reruns }) =>
    item([issueLink(links, number), skipped && ` was left out: ${SKIPPED[skipped]}.`], list(reruns.map(outcomeOf))),
  )
  return [
    changed.length > 0 && paragraph(`New or changed in the window: ${listed(changed)}.`),
    unavailable && paragraph(`Nothing was rerun: ${unavailable.reason}. ${unavailable.cure ?? ''}`.trim()),
    !unavailable && changed.length === 0 && paragraph('No guard is new or changed in the window, so none was rerun.'),
    !unavailable && changed.length > 0 && rows.length === 0 && paragraph('No pull request is open.'),
    notRerun.length > 0 && [
      paragraph('These CI and lint files changed in the window and were not rerun:'),
      notRerunFiles(notRerun, links),
    ],
    list(rows),
    cutOff !== undefined && paragraph(`Not all pull requests were read: ${cutOff}.`),
    failing.length > 0 &&
      paragraph(
        `${plural(failing.length, 'pull request')} would turn trunk red. Update each branch from trunk, and fix it before it lands.`,
      ),
  ]
}
