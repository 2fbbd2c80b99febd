import { valueOf } from '../../../lib/reading.js'
import { clipped, listed, plural } from '../../../lib/words.js'
import type { Candidate } from '../context.js'
import type { WorkflowHealth } from './section.js'

export const TRUNK_CI_SIGNAL = 'trunk-ci'
const LEAST_RED_DAYS = 2

function quoted(names: readonly string[]): string {
  return listed(
    names.map((name) => `\`${clipped(name.replaceAll('`', "'"), 120)}\``),
    3,
  )
}

/** One target however many workflows are red: they mostly share a cause, and trunk is green only when all are. */
export function redTrunk(workflows: readonly WorkflowHealth[]): Candidate[] {
  const reds = workflows.flatMap(({ red, ...rest }) => (red && red.days >= LEAST_RED_DAYS ? [{ ...rest, ...red }] : []))
  const [longest] = reds
  if (!longest) return []
  const { sha, day, subject, pullRequest } = longest.firstCommit
  const names = quoted(reds.map(({ name }) => name))
  const { failures = [], jobs = [], runsRead = 0 } = valueOf(longest.persisting) ?? {}
  const failing = failures.length > 0 ? quoted(failures) : jobs.length > 0 ? `job ${quoted(jobs)}` : undefined
  const commit = `\`${sha.slice(0, 7)}\`${pullRequest === undefined ? '' : ` (#${pullRequest})`}`
  const start = `${longest.mayBeOlder ? 'at least since' : 'since'} ${commit} on ${day}`
  const logs = runsRead > 1 ? `each of the ${runsRead} runs read` : 'the run read'
  return [
    {
      kind: 'red-trunk',
      name: 'red-trunk',
      signal: TRUNK_CI_SIGNAL,
      paths: reds.map(({ path }) => path),
      fixes: [],
      members: [],
      functions: [],
      headline: `red for ${longest.mayBeOlder ? 'at least ' : ''}${plural(longest.days, 'day')}`,
      reason: `${quoted([longest.name])} has failed ${longest.runs === 1 ? 'its only run' : `${longest.runs} runs in a row`} on trunk ${start}${failing ? `; ${failing} failed in ${logs}` : ''}.`,
      action: `Get ${names} (\`${longest.path}\`) green on trunk, starting with ${failing ?? `what ${commit} changed`}`,
      acceptance: `the latest run of ${names} on trunk passes`,
      age: 'recent',
      score: longest.days,
      evidence: [
        { kind: 'commit', sha, subject, date: day },
        ...reds.map(({ name, latestUrl }) => ({ kind: 'run' as const, url: latestUrl, name })),
      ],
    },
  ]
}
