import { uniq, uniqBy } from 'es-toolkit'
import { ranSignal, unavailableSignal, type Signal } from '../../../core/signal.js'
import type { Issue, IssueRef, IssueState, Tracker } from '../../../core/tracker.js'
import { available, mapReading, unavailable, valueOf, type Reading } from '../../../lib/reading.js'
import { listed, plural } from '../../../lib/words.js'
import { commented, countChurn, membersOf, type Churn, type Membership } from './churn.js'
import { readCutoffs, type Cutoff } from './cutoff.js'
import type { IssueIndex } from './issue-index.js'
import { SIGNALS, type Link } from './links.js'
import { firings, type Logs } from './logs.js'
import { readUmbrellaBody, type Signature } from './signature.js'

/** One umbrella, as this run sees it. */
export interface Observation {
  issue: Issue
  signature: Reading<Signature>
  /** Available and undefined when no fix has merged. */
  cutoff: Reading<Cutoff | undefined>
  membership: Reading<Membership>
  churn: Reading<Churn>
  /** Why the logs forbid calling it quiet. */
  logVeto?: string
}

const MOST_UMBRELLAS = 200
/** Each costs a request. */
const MOST_LOOKUPS = 10

function refKey({ owner, name, number }: IssueRef): string {
  return `${owner}/${name}#${number}`
}

async function lookUp(tracker: Tracker, refs: readonly IssueRef[]): Promise<(ref: IssueRef) => Reading<IssueState>> {
  const states = new Map<string, Reading<IssueState>>()
  for (const ref of uniqBy(refs, refKey).slice(0, MOST_LOOKUPS)) states.set(refKey(ref), await tracker.issueState(ref))
  return (ref) => {
    const state = states.get(refKey(ref)) ?? unavailable(`only ${MOST_LOOKUPS} such members are looked up`)
    return state.available ? state : unavailable(`its member \`${refKey(ref)}\` could not be read: ${state.reason}`)
  }
}

function logVeto(
  { context }: IssueIndex,
  { recent }: Logs,
  errors: readonly string[],
  cutoff: Cutoff | undefined,
): string | undefined {
  const { paths, errors: configured } = context.sources.config.radar.logs
  if (!cutoff || paths.length === 0 || errors.length === 0) return undefined
  if (!recent.available) return 'the configured logs could not be read'
  // A configured string may be a shorter form of the signature's.
  const texts = uniq([...errors, ...configured.filter((text) => errors.some((error) => error.includes(text)))])
  const after = Math.max(cutoff.time, context.window.start - 1)
  const [firing] = texts.flatMap((text) => firings(recent.value, text, after, context.window.end))
  if (!firing) return undefined
  return `\`${firing.path}\` shows its error ${firing.time === undefined ? 'at an unknown time' : 'after the fix'}`
}

export async function observeUmbrellas(issueIndex: IssueIndex, logs: Logs): Promise<Observation[]> {
  const { sources, commits } = issueIndex.context
  const tracker = valueOf(sources.tracker)
  const bodies = issueIndex.umbrellas
    .slice(-MOST_UMBRELLAS)
    .map((issue) => ({ issue, ...readUmbrellaBody(issue.body, issueIndex.repository) }))
  if (!tracker || bodies.length === 0) return []
  const cutoffs = await readCutoffs(issueIndex, tracker, bodies)
  const placed = bodies.map(({ issue, signature }) => {
    const cutoff = cutoffs.available ? available(cutoffs.value.get(issue.number)) : cutoffs
    const membership = signature.available
      ? mapReading(cutoff, (fix) => membersOf(issueIndex, tracker, issue.number, signature.value, fix))
      : unavailable(`its signature is unreadable: ${signature.reason}`)
    return { issue, signature, cutoff, membership }
  })
  const memberships = placed.flatMap(({ membership }) => valueOf(membership) ?? [])
  const comments = await tracker.issueComments(uniq(memberships.flatMap(commented)))
  const stateOf = await lookUp(
    tracker,
    memberships.flatMap(({ unlisted }) => unlisted),
  )

  return placed.map((umbrella): Observation => {
    const { signature, cutoff, membership } = umbrella
    if (!membership.available) return { ...umbrella, churn: membership }
    const states = membership.value.unlisted.map(stateOf)
    const missing = [commits, ...states].find((input) => !input.available)
    if (missing) return { ...umbrella, churn: missing }
    if (!comments.available) return { ...umbrella, churn: comments }
    const churn = countChurn(
      issueIndex,
      membership.value,
      comments.value,
      states.flatMap((state) => valueOf(state) ?? []),
    )
    return { ...umbrella, churn, logVeto: logVeto(issueIndex, logs, valueOf(signature)?.errors ?? [], valueOf(cutoff)) }
  })
}

/** An umbrella is no target. Its class is one when a member was opened or reopened after it was filed and fixed. */
export function signatureLinks(observations: readonly Observation[]): Link[] {
  return observations.flatMap(({ issue, signature, membership: reading }): Link[] => {
    const membership = valueOf(reading)
    if (!membership || membership.cases.length < 2) return []
    const from = Math.max(membership.from, Date.parse(issue.createdAt) + 1)
    const events = membership.cases.flatMap((member) =>
      member.issue ? [member.issue.createdAt, ...member.issue.reopenedAt] : [],
    )
    if (!events.some((time) => Date.parse(time) >= from)) return []
    const source = { kind: 'issue', number: issue.number, title: issue.title } as const
    const name = valueOf(signature)?.cluster
    return [
      { cases: membership.cases, signal: SIGNALS.umbrellas, because: 'the signature of an umbrella', source, name },
    ]
  })
}

export function umbrellaSignal({ listing, umbrellas }: IssueIndex, observations: readonly Observation[]): Signal {
  if (!listing.available) return unavailableSignal(SIGNALS.umbrellas, listing)
  const unreadable = observations.flatMap(({ issue, signature }) =>
    signature.available ? [] : [`the signature of \`#${issue.number}\` (${signature.reason})`],
  )
  if (unreadable.length > 0) {
    const cure = 'Correct the block under `### Cluster signature`.'
    return { name: SIGNALS.umbrellas, state: 'parser-failure', reason: listed(unreadable, 5), cure }
  }
  for (const { issue, churn } of observations) {
    if (!churn.available)
      return unavailableSignal(SIGNALS.umbrellas, {
        ...churn,
        reason: `\`#${issue.number}\` has no score: ${churn.reason}`,
      })
  }
  const hits = listing.value.items.filter(({ title }) => /umbrella/i.test(title)).length
  const notes = [
    `${plural(hits, 'title mentions', 'titles mention')} an umbrella, ${umbrellas.length} in the form \`Umbrella: …\``,
    umbrellas.length > observations.length && `only the newest ${observations.length} were scored`,
    listing.value.cutOff,
  ]
  return ranSignal(SIGNALS.umbrellas, observations.length, notes.filter(Boolean).join('; '))
}
