import { sumBy, uniq } from 'es-toolkit'
import { ranSignal, unavailableSignal, type Signal } from '../../../core/signal.js'
import { append } from '../../../lib/collections.js'
import { termsOf } from '../../../lib/terms.js'
import { clipped, plural } from '../../../lib/words.js'
import { errorKey, withoutVersions } from './clues.js'
import type { Case, IssueIndex } from './issue-index.js'
import { connected, isAlive, SIGNALS, type Link } from './links.js'
import type { IssueEvidence } from './section.js'

export interface Pair {
  cases: [Case, Case]
}

const TITLE_TAG = /^\W{0,4}(?:(?:\[[^\]]{0,30}\]|(?:bug|fix|hotfix|regression)(?:\([^)]{0,40}\))?:|GH-\d+)\W{0,4})+/i
const FILLER = new Set(['bug', 'issue', 'problem', 'after', 'before', 'again', 'still', 'doesn', 'gh'])
/** These two keep the work linear when thousands of titles share their words. */
const NEWEST_FOR_EACH_TERM = 100
const PARTNERS = 10

export function titleTerms(title: string): string[] {
  return uniq(termsOf(withoutVersions(title.replace(TITLE_TAG, '')))).filter((term) => !FILLER.has(term))
}

/** Reports with similar titles, of which one is a bug and one is active in the window. */
export function similarPairs({ cases, context }: IssueIndex): Pair[] {
  const threshold = context.sources.config.radar.titleSimilarity
  const reports = [...cases.values()]
    .filter(({ nature, issue }) => nature !== 'other' && !issue?.notPlanned)
    .map((report) => ({ report, terms: new Set(titleTerms(report.title)) }))
    .reverse()
  const byTerm = new Map<string, typeof reports>()
  for (const entry of reports)
    for (const term of entry.terms)
      if ((byTerm.get(term)?.length ?? 0) < NEWEST_FOR_EACH_TERM) append(byTerm, term, entry)

  const pairs = new Map<string, Pair>()
  for (const { report, terms } of reports.filter((entry) => entry.report.isActive)) {
    const own = [...terms]
    const close = uniq(own.flatMap((term) => byTerm.get(term) ?? [])).flatMap(({ report: other, terms: theirs }) => {
      const shared = sumBy(own, (term) => Number(theirs.has(term)))
      const share = shared / (terms.size + theirs.size - shared)
      const hasBug = report.nature === 'bug' || other.nature === 'bug'
      return other !== report && hasBug && shared > 1 && share >= threshold ? [{ other, share }] : []
    })
    // The newest join what the closest alone would leave as many small groups.
    const newest = close.sort((a, b) => b.other.number - a.other.number).slice(0, PARTNERS)
    for (const { other } of [...newest, ...close.sort((a, b) => b.share - a.share).slice(0, PARTNERS)]) {
      const pair: Pair['cases'] = other.number < report.number ? [other, report] : [report, other]
      pairs.set(`${pair[0].number} ${pair[1].number}`, { cases: pair })
    }
  }
  return [...pairs.values()]
}

function secondSignal(issueIndex: IssueIndex, { cases: [first, second] }: Pair): string | undefined {
  if (!first.issue || !second.issue) return undefined
  const [a, b] = [issueIndex.cluesOf(first.issue), issueIndex.cluesOf(second.issue)]
  const file = a.accused.find((path) => b.accused.includes(path) && issueIndex.isProduct(path))
  if (file !== undefined) return `the file \`${file}\``
  const theirs = new Set(b.errors.map(errorKey))
  const error = a.errors.find((text) => theirs.has(errorKey(text)))
  if (error !== undefined) return `the error \`${clipped(error, 80)}\``
  return a.links.includes(second.number) || b.links.includes(first.number) ? 'a link between them' : undefined
}

/** A similar title alone is a hint. Reports of one day are one incident, not a recurrence. */
export function corroborated(issueIndex: IssueIndex, pairs: readonly Pair[]): Link[] {
  return pairs.flatMap((pair): Link[] => {
    const [first, second] = pair.cases
    const clue = first.opened === second.opened ? undefined : secondSignal(issueIndex, pair)
    return clue === undefined ? [] : [{ ...pair, signal: SIGNALS.similarity, because: `similar titles with ${clue}` }]
  })
}

/** The similar titles that no class holds, the largest group first. */
export function hintsAmong(pairs: readonly Pair[], classes: readonly { cases: Case[] }[]): IssueEvidence['hints'] {
  const classOf = new Map(classes.flatMap((group) => group.cases.map((member) => [member, group] as const)))
  return connected(pairs.filter(({ cases: [a, b] }) => !classOf.has(a) || classOf.get(a) !== classOf.get(b)))
    .filter(isAlive)
    .map(({ cases }) => ({ issues: cases.map(({ number }) => number), title: cases.at(-1)?.title ?? '' }))
    .sort((a, b) => b.issues.length - a.issues.length)
}

export function similaritySignal(
  { listing, cases }: IssueIndex,
  classes: readonly { links: Link[] }[],
  hints: number,
): Signal {
  if (!listing.available) return unavailableSignal(SIGNALS.similarity, listing)
  const formed = classes.filter(({ links }) => links.some(({ signal }) => signal === SIGNALS.similarity)).length
  const read = `${plural(cases.size, 'issue')} read, ${plural(formed, 'class', 'classes')}, ${plural(hints, 'hint')}`
  return ranSignal(SIGNALS.similarity, formed + hints, [read, listing.value.cutOff].filter(Boolean).join('; '))
}
