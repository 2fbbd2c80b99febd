import { compact, uniq } from 'es-toolkit'
import type { Evidence, Finding, Proposal } from '../core/finding.js'
import { groupId, type QueueItem } from '../core/queue.js'
import { RULES, type Report } from '../features/index.js'
import { shortDigest } from '../lib/digest.js'
import { clipped } from '../lib/words.js'
import type { Item, Offer, State, Wording } from './state.js'

const LONGEST_MESSAGE = 500
const MOST_CITED = 12
const MOST_OWNERS = 3

/** A scan, with what the checklist needs to know of the checkout. */
export interface Scanned {
  report: Report
  exists: (path: string) => boolean
  /** Where each remembered path that is gone went, if git knows. */
  moved: ReadonlyMap<string, string | undefined>
  /** The rules that the configuration turns off. Their findings are not reported, and not fixed either. */
  rulesOff?: readonly string[]
  /** It served a tick or a command, and left out what costs many requests. */
  isBrief: boolean
}

export function proposalsOf({ proposal, alternatives = [] }: Pick<Finding, 'proposal' | 'alternatives'>): Proposal[] {
  return compact([proposal, ...alternatives])
}

/** An act for many findings stays the same while they come and go, and no act changes with the day. */
export function actOf({ request }: Proposal, isForMany: boolean): string {
  const what = isForMany ? [request.command, request.action] : request
  return shortDigest(JSON.stringify(what).replace(/"\d{4}-\d\d-\d\d"/g, ''))
}

/** The first release knew an act by its words. */
export function offersOf({ offers, action }: Pick<Item, 'offers' | 'action'>): Offer[] {
  return offers ?? (action === undefined ? [] : [{ action, act: shortDigest(action) }])
}

function unlessEmpty<T>(list: T[]): T[] | undefined {
  return list.length > 0 ? list : undefined
}

export function wordingOf(
  found: Finding | QueueItem,
  exists: Scanned['exists'],
  isForMany = 'members' in found,
): Wording {
  const message = clipped(found.message, LONGEST_MESSAGE)
  const spans = Array.from(message.matchAll(/`([^`]+)`/g), ([, span = '']) => span.replace(/\/$/, ''))
  const offers = proposalsOf(found).map((one) => ({ act: actOf(one, isForMany), action: clipped(one.action, 200) }))
  return { message, offers: unlessEmpty(offers), files: unlessEmpty(uniq(spans).filter(exists)) }
}

function citationOf(evidence: Evidence): string[] {
  if (evidence.kind === 'commit') return [evidence.sha.slice(0, 7)]
  if (evidence.kind === 'issue') return [`${evidence.repository ?? ''}#${evidence.number}`]
  return evidence.kind === 'file' ? [evidence.path] : []
}

export function itemOf(finding: Finding, exists: Scanned['exists']): Omit<Item, 'firstSeen' | 'runs'> {
  const { id, rule, signal, severity, path, line, fingerprint, evidence, proposal, group, owners, queued } = finding
  const cited = uniq(evidence.flatMap(citationOf)).filter((citation) => citation !== path)
  const commits = uniq(evidence.flatMap((one) => (one.kind === 'commit' ? one.sha : [])))
  const ciRuns = evidence.flatMap((one) => (one.kind === 'run' && /^https?:/.test(one.url) ? one : []))
  return {
    ...{ id, rule, signal, severity, path, line, fingerprint },
    ...wordingOf(finding, exists),
    cited: cited.slice(-MOST_CITED),
    commits: unlessEmpty(commits.slice(-MOST_CITED)),
    ciRuns: unlessEmpty(ciRuns.slice(0, 3).map(({ name, url }) => ({ name, url }))),
    owners: unlessEmpty(owners?.slice(0, MOST_OWNERS) ?? []),
    group: group !== undefined && RULES[rule]?.grouped ? groupId(rule, group) : undefined,
    isSafe: proposal?.request.command === 'mend' || undefined,
    isQuiet: !queued || undefined,
  }
}

/** Enough to age it, answer it and follow its file. */
export function withoutWords(item: Item): Item {
  const { id, rule, signal, severity, path, fingerprint, group, isSafe, isQuiet, firstSeen, runs } = item
  return {
    id,
    rule,
    signal,
    severity,
    path,
    fingerprint,
    group,
    isSafe,
    isQuiet,
    firstSeen,
    runs,
    message: '',
    cited: [],
  }
}

/** The queue, in its order as far as it is shown. */
export function openItems({ items, unshown }: State): Item[] {
  return [...items, ...unshown].filter(({ isQuiet }) => !isQuiet)
}

/** The findings that the state knows: those that are open, and those that are answered. */
export function rememberedItems({ items, unshown, answers }: State): Map<string, Item> {
  const answered = Object.values(answers).flatMap(({ item }) => item ?? [])
  return new Map([...items, ...unshown, ...answered].map((item) => [item.id, item]))
}
