import { citeEvidence, fileLink, issueLink, type RepositoryLinks } from '../../../core/links.js'
import {
  code,
  folded,
  joined,
  list,
  paragraph,
  section,
  strong,
  table,
  type Contents,
  type Phrase,
} from '../../../lib/markdown/nodes.js'
import { clipped, listed, plural } from '../../../lib/words.js'
import type { Comeback, IssueEvidence, UmbrellaScore } from '../issues/section.js'

const SHOWN = 5
const MOST_FOLDED = 50
const MOST_CITED = 10

/** The first few in the open, and the rest folded. */
function shortened<T>(items: readonly T[], show: (part: readonly T[]) => Contents): Contents {
  const beyond = items.length - SHOWN - MOST_FOLDED
  return [
    show(items.slice(0, SHOWN)),
    folded(
      `${items.length - SHOWN} more`,
      show(items.slice(SHOWN, SHOWN + MOST_FOLDED)),
      beyond > 0 && paragraph(`The JSON report holds ${beyond} more.`),
    ),
  ]
}

function cited(phrases: readonly Phrase[]): Phrase {
  return joined([...phrases.slice(0, MOST_CITED), phrases.length > MOST_CITED && `${phrases.length - MOST_CITED} more`])
}

function issues(links: RepositoryLinks, numbers: readonly number[]): Phrase {
  return cited(numbers.map((number) => issueLink(links, number)))
}

function comebackRow(links: RepositoryLinks, { name, fixed, cameBack, rule, guards }: Comeback): Phrase[] {
  const guard =
    guards?.length === 0 ? strong('prose only') : guards && cited(guards.map((path) => fileLink(links, path)))
  return [
    name,
    [issueLink(links, fixed.issue), ` (${fixed.date})`],
    [issueLink(links, cameBack.issue), ` (${fixed.issue === cameBack.issue ? 'reopened ' : ''}${cameBack.date})`],
    rule ?? 'none written',
    guard ?? 'the fix could not be read',
  ]
}

function umbrellaEntry(
  links: RepositoryLinks,
  { number, title, verdict, measured, fix, caveat }: UmbrellaScore,
): Phrase {
  const counts =
    measured &&
    listed([
      plural(measured.reopens, 'reopen'),
      plural(measured.repeatFixes, 'repeat fix', 'repeat fixes'),
      plural(measured.reverts, 'revert'),
      plural(measured.size, 'active member'),
      plural(measured.comments, 'comment'),
      plural(measured.openDays, 'open day'),
    ])
  const members = (measured?.members ?? []).map((member) => citeEvidence(links, member))
  return [
    [citeEvidence(links, { kind: 'issue', number, title }), ': ', strong(verdict), '. '],
    fix && ['Counted after ', issueLink(links, fix.pullRequest), ` merged on ${fix.date}. `],
    measured ? `Score ${measured.score}, from ${counts ?? ''}` : 'Its score is unavailable',
    members.length > 0 && [' (', cited(members), ')'],
    '.',
    caveat && ` ${caveat}`,
  ]
}

function corpusNote({ corpus, corpusDrift }: IssueEvidence): Contents {
  const sizes = Object.entries(corpus).map(([name, count]) => [code(name), ` ${count}`])
  const moves = corpusDrift?.folders.map(({ name, before, now }) => [code(name), ` ${before} → ${now}`]) ?? []
  return [
    sizes.length > 0 && paragraph('Documents under `PROJECT/`: ', joined(sizes), '.'),
    corpusDrift &&
      paragraph(
        [strong(`The corpus has moved since ${corpusDrift.since}`), ' (', joined(moves), '). '],
        'A change in kinship may come from that, and not from defects.',
      ),
  ]
}

export function issueEvidenceReport(evidence: IssueEvidence, links: RepositoryLinks): Contents {
  const comebacks = (part: readonly Comeback[]): Contents =>
    table(
      ['Class', 'Declared fixed', 'Came back', 'Rule', 'Mechanical guard'],
      part.map((comeback) => comebackRow(links, comeback)),
    )
  const umbrellas = evidence.umbrellas.map((umbrella) => umbrellaEntry(links, umbrella))
  const falseCloses = evidence.falseCloses.map(({ issue, title, kind, date, source }) => [
    citeEvidence(links, { kind: 'issue', number: issue, title }),
    kind === 'reopened' ? ' was reopened' : ' was closed without a change to the code',
    date && ` on ${date}`,
    source && [': ', citeEvidence(links, source)],
  ])
  const fastFollows = evidence.fastFollows.map(({ change, merged, issues: numbers }) => [
    [citeEvidence(links, change), `, merged on ${merged}, is cited by `, issues(links, numbers)],
  ])
  // Logs are seldom tracked, so a link would lead nowhere.
  const logs = evidence.logs.map(({ text, logs: count, of, latest }) => [
    [code(text), of === 1 ? ' is in ' : ` is in ${count} of the last ${of} logs; the latest is `, code(latest.path)],
    latest.date && ` (${latest.date})`,
  ])
  const hints = evidence.hints.map(({ issues: numbers, title }) => [issues(links, numbers), ` “${clipped(title)}”`])
  return [
    section(3, 'Regressed after declared fixed', shortened(evidence.comebacks, comebacks)),
    section(3, 'Umbrellas, re-scored', shortened(umbrellas, list)),
    section(3, 'Bug reports that cite a recent merge', shortened(fastFollows, list)),
    section(3, 'False closes and reopens', shortened(falseCloses, list)),
    section(3, 'Failures in the logs', shortened(logs, list)),
    section(
      3,
      'Similar titles',
      hints.length > 0 && paragraph('Hints only: nothing else shows that these are one recurring defect.'),
      shortened(hints, list),
    ),
    section(3, 'Project documents', corpusNote(evidence)),
  ]
}
