import { uniq } from 'es-toolkit'
import type { Finding } from '../../../core/finding.js'
import type { MainlineCommit } from '../../../core/history.js'
import { dayOf, type Day } from '../../../lib/dates.js'
import { withoutMarkup } from '../../../lib/markdown/document.js'
import { valueOf } from '../../../lib/reading.js'
import { clipped, plural } from '../../../lib/words.js'
import type { Sources } from '../config.js'
import { shortNamer, targetOf } from '../lookup.js'
import { gistOf } from '../pull-request/gist.js'
import { reachOf } from '../pull-request/scope.js'
import type { Decision } from '../reading/record.js'
import type { Tester } from '../triggers/evaluate.js'
import { lastReviewOf } from '../triggers/reviews.js'
import { reviewActs } from './records.js'

const OWNER_KEY = /^((decision)?owners?|deciders?|decisionmakers?)$/
const NOBODY = /^\W*(|none|n\/a|tb[dc]|null)\W*$|^[[{<].*[\]}>]$/i

/** What a reviewer needs. It changes by itself, so none of it is in a fingerprint. */
interface Briefing {
  sentence?: string
  deciders?: string
  /** Absent without history, and for a record that names no code. */
  commits?: { count: number; since: Day }
}

function decidersOf({ labels }: Decision): string | undefined {
  const names = labels
    .filter(({ key, isOwn }) => isOwn && OWNER_KEY.test(key))
    .map(({ value }) => withoutMarkup(value).replace(/^[-*+] /, ''))
  const named = names.find((name) => !NOBODY.test(name))
  return named && clipped(named, 60)
}

/** One reading of history serves every record. */
async function commitCounter(
  due: readonly Decision[],
  { history, workspace, repository }: Sources,
): Promise<(record: Decision, since: Day) => number | undefined> {
  const commits = valueOf(await history.mainline())?.commits
  if (!commits) return () => undefined
  const { reach } = reachOf(due, due, { files: workspace.files, ids: [], tree: workspace, repository })
  const touching = new Map(
    uniq([...reach.values()].flat().map(({ file }) => file)).map((file): [string, MainlineCommit[]] => [file, []]),
  )
  for (const commit of commits) for (const { path } of commit.changes) touching.get(path)?.push(commit)
  return (record, since) => {
    const files = reach.get(record)?.filter(({ file }) => file !== record.path)
    if (!files?.length) return undefined
    return [...new Set(files.flatMap(({ file }) => touching.get(file) ?? []))].filter(({ time }) => dayOf(time) > since)
      .length
  }
}

function briefed(finding: Finding, { sentence, deciders, commits }: Briefing): Finding {
  const sentences = [
    finding.message,
    sentence && `It says: “${clipped(sentence, 160)}”`,
    deciders && `Its owners: ${deciders.replace(/\.$/, '')}.`,
    commits &&
      `${commits.count === 0 ? 'No commit has' : plural(commits.count, 'commit has', 'commits have')} touched its code since ${commits.since}.`,
  ]
  return {
    ...finding,
    message: sentences.filter(Boolean).join(' '),
    data: { ...finding.data, sentence, deciders, commits },
  }
}

/** Tells the record whose renewal a finding asks for. */
function renewedFinder(records: readonly Decision[]): (finding: Finding) => Decision | undefined {
  const byTarget = new Map(records.map((record) => [targetOf(record), record]))
  return ({ proposal }) =>
    proposal?.request.command === 'renew' ? byTarget.get(String(proposal.request.targets)) : undefined
}

/** A record's path can fill a line, so commands give its id where that is enough. */
export function withShortCommands(findings: readonly Finding[], records: readonly Decision[]): Finding[] {
  const [recordOf, shortName] = [renewedFinder(records), shortNamer(records)]
  return findings.map((finding) => {
    const record = recordOf(finding)
    return record ? { ...finding, ...reviewActs(record, shortName(record)) } : finding
  })
}

/** Adds to each finding that asks for a record's renewal what its reviewer needs. */
export async function withBriefings(
  findings: readonly Finding[],
  records: readonly Decision[],
  tester: Tester,
  sources: Sources,
): Promise<Finding[]> {
  const recordOf = renewedFinder(records)
  const due = uniq(findings.flatMap((finding) => recordOf(finding) ?? []))
  if (due.length === 0) return [...findings]
  const commitsSince = await commitCounter(due, sources)
  const briefings = new Map<Decision | undefined, Briefing>()
  for (const record of due) {
    const since = lastReviewOf(record)?.day ?? (await tester.createdOn(record))
    const count = since === undefined ? undefined : commitsSince(record, since)
    const commits = since === undefined || count === undefined ? undefined : { count, since }
    briefings.set(record, { sentence: gistOf(record), deciders: decidersOf(record), commits })
  }
  return withShortCommands(findings, records).map((finding) => {
    const briefing = briefings.get(recordOf(finding))
    return briefing ? briefed(finding, briefing) : finding
  })
}
