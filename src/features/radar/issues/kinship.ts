import { sumBy, uniq } from 'es-toolkit'
import { ranSignal, unavailableSignal, type Signal } from '../../../core/signal.js'
import { inapplicable } from '../../../lib/reading.js'
import { plural } from '../../../lib/words.js'
import type { ProjectDoc } from '../project-docs.js'
import type { Case, IssueIndex } from './issue-index.js'
import { connected, isAlive, SIGNALS, type Link } from './links.js'
import { claimsKinship, numbersIn } from './references.js'

// In an issue, "duplicate" is housekeeping, and a phrase far from its reference is mere talk.
const KIN_OF = /[^\n.;]{0,40}?\b(?:(?:regression|recurrence) of|same (?:seam|family|class) as) \S{1,200}/gi

function casesOf({ cases }: IssueIndex, numbers: readonly number[]): Case[] {
  return uniq(numbers).flatMap((number) => cases.get(number) ?? [])
}

function kinshipSignal({ listing, context }: IssueIndex, docs: readonly ProjectDoc[], links: readonly Link[]): Signal {
  const carriers = docs.filter(({ related }) => related.length > 0)
  const entries = carriers.flatMap(({ path, related }) => related.map((entry) => ({ ...entry, path })))
  if (carriers.length === 0) {
    const cause = docs.length === 0 ? 'there are no documents under `PROJECT/`' : 'no document carries `related:`'
    return unavailableSignal(SIGNALS.kinship, inapplicable(cause))
  }
  const references = sumBy(entries, (entry) => entry.issues.length || Number(entry.leadsElsewhere))
  const extracted = `${plural(carriers.length, 'document carries', 'documents carry')} \`related:\`, ${plural(references, 'reference')} extracted`
  const unread = references === 0 ? entries.find(({ text }) => /\d|\.md\b/i.test(text)) : undefined
  if (unread) {
    const cure = `Write \`#12\`, \`GH-12\` or a sibling's file name, starting at \`${unread.path}:${unread.line}\`.`
    return { name: SIGNALS.kinship, state: 'parser-failure', reason: extracted, cure }
  }
  const classes = connected(links).filter(isAlive).length
  // With neither issues nor commits, a class that looks idle may not be.
  if (classes === 0 && links.length > 0 && !listing.available && !context.commits.available)
    return unavailableSignal(SIGNALS.kinship, context.commits)
  const yielded = `${plural(links.length, 'claim')} of kinship, ${plural(classes, 'class', 'classes')} active in the window`
  return ranSignal(SIGNALS.kinship, classes, `${extracted}, ${yielded}`)
}

/** Issues that a document's `related:` calls one defect. */
export function documentedKinship(
  issueIndex: IssueIndex,
  docs: readonly ProjectDoc[],
): { links: Link[]; signal: Signal } {
  const links = docs.flatMap(({ path, issues, related }) =>
    related.flatMap(({ kin, line, text }): Link[] => {
      const cases = casesOf(issueIndex, [...issues, ...kin])
      if (cases.length < 2 || casesOf(issueIndex, kin).every(({ number }) => issues.includes(number))) return []
      const source = { kind: 'file', path, line, quote: text } as const
      return [{ cases, signal: SIGNALS.kinship, because: 'a document that calls them one defect', source }]
    }),
  )
  return { links, signal: kinshipSignal(issueIndex, docs, links) }
}

/** Issues of the window that call themselves the return of another. */
export function declaredKinship(issueIndex: IssueIndex): Link[] {
  return [...issueIndex.cases.values()].flatMap(({ number, issue, isActive }): Link[] => {
    if (!issue || !isActive || issue.notPlanned || !/regression of|recurrence of|same /i.test(issue.title + issue.body))
      return []
    const claims = (issueIndex.cluesOf(issue).text.match(KIN_OF) ?? []).filter(claimsKinship)
    const kin = claims.flatMap((claim) => numbersIn(claim.slice(claim.lastIndexOf(' ')), issueIndex.repository))
    const cases = casesOf(issueIndex, [number, ...kin])
    return cases.length < 2
      ? []
      : [{ cases, signal: SIGNALS.similarity, because: 'an issue that calls them one defect' }]
  })
}
