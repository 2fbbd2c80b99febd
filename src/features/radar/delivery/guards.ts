import type { Finding } from '../../../core/finding.js'
import { ranSignal, unavailableSignal, type Signal } from '../../../core/signal.js'
import type { PullRequest } from '../../../core/tracker.js'
import { available, inapplicable, unavailable, valueOf, type Reading } from '../../../lib/reading.js'
import { clipped, listed, plural } from '../../../lib/words.js'
import type { RadarContext } from '../context.js'
import { finding } from '../rules.js'
import { guardFilesIn } from './guard-files.js'
import type { GuardResults } from './guard-results.js'
import type { GuardEvidence, GuardFailure } from './section.js'

const SIGNAL = 'guard-reruns'
const NONE_CONFIGURED = inapplicable(
  'no guard is configured, so none was rerun on open pull requests',
  'List them under `radar.guards`.',
)
const NO_RESULTS = unavailable(
  'the configured guards were not rerun',
  'Run `decay-radar guards --format json`, and hand its output to `--guards-results` or the `guards-results` input.',
)

/** The file is believed only about guards that are configured, and pull requests that still stand where it says. */
function rerunsIn(
  results: GuardResults,
  configured: ReadonlySet<string>,
  open: readonly PullRequest[] | undefined,
): GuardEvidence['reruns'] {
  if (results.unavailable) return unavailable(results.unavailable.reason, results.unavailable.cure)
  const tally = { passed: 0, failures: [] as GuardFailure[], notRun: [] as string[] }
  const known = new Set(results.guards.map(({ name }) => name))
  for (const name of configured) if (!known.has(name)) tally.notRun.push(`\`${name}\` is not in the results`)
  if (results.cutOff !== undefined) tally.notRun.push(results.cutOff)
  const covered = new Set(results.pullRequests.map(({ number }) => number))
  const missed = results.guards.some(({ changed }) => changed) ? open?.filter(({ number }) => !covered.has(number)) : []
  for (const { number } of missed ?? []) tally.notRun.push(`#${number} is not in the results`)
  const heads = open && new Map(open.map(({ number, headSha }) => [number, headSha]))
  for (const { number, headSha, reruns } of results.pullRequests) {
    if (reruns.length === 0 || (heads && !heads.has(number))) continue
    if (heads && heads.get(number) !== headSha) {
      tally.notRun.push(`#${number} has changed since the guards ran`)
      continue
    }
    for (const { guard, outcome, predates, detail = 'no detail was given' } of reruns) {
      if (!configured.has(guard)) continue
      if (outcome === 'passed') tally.passed++
      else if (outcome === 'failed')
        tally.failures.push({ pullRequest: number, guard, line: clipped(detail), predates })
      else tally.notRun.push(`\`${guard}\` on #${number}: ${clipped(detail)}`)
    }
  }
  return available(tally)
}

function guardCollision({ pullRequest, guard, line }: GuardFailure, open: readonly PullRequest[] = []): Finding {
  const title = open.find(({ number }) => number === pullRequest)?.title
  return finding({
    rule: 'guard-collision',
    about: [pullRequest, guard],
    facts: [pullRequest, guard],
    message: `Pull request #${pullRequest} is older than the guard \`${guard}\` and fails it once merged with trunk: “${line}”. Ask its author to update the branch and fix this before it lands.`,
    evidence: [{ kind: 'issue', number: pullRequest, title }],
    data: { pullRequest, guard },
  })
}

function signalOf(reruns: GuardEvidence['reruns']): Signal {
  if (!reruns.available) return unavailableSignal(SIGNAL, reruns)
  const { notRun, failures } = reruns.value
  // A rerun that did not happen must not clear the collision that it found last time.
  if (notRun.length === 0) return ranSignal(SIGNAL, failures.length)
  return unavailableSignal(
    SIGNAL,
    unavailable(`${plural(notRun.length, 'rerun')} gave no verdict (${listed(notRun, 2)})`),
  )
}

export function reviewGuards(
  { sources, commits }: RadarContext,
  open: readonly PullRequest[] | undefined,
): { evidence: GuardEvidence; findings: Finding[]; signal: Signal } {
  const configured = new Set(sources.config.radar.guards.map(({ name }) => name))
  const results: Reading<GuardResults> = sources.guardResults ?? NO_RESULTS
  const read = results.available ? rerunsIn(results.value, configured, open) : results
  const reruns = configured.size === 0 ? NONE_CONFIGURED : read
  const changes = reruns.available ? [] : (valueOf(commits) ?? []).flatMap((commit) => commit.changes)
  const collisions = valueOf(reruns)?.failures.filter(({ predates }) => predates) ?? []
  return {
    evidence: { reruns, notRerun: guardFilesIn(changes) },
    findings: collisions.map((failure) => guardCollision(failure, open)),
    signal: signalOf(reruns),
  }
}
