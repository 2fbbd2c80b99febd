import type { Drift, DriftSurvey } from '../../citations/drift.js'
import { driftFindings, stepEvidence } from '../../citations/drift-findings.js'
import type { Finding } from '../../core/finding.js'
import { commandLine, listed, plural } from '../../lib/words.js'
import { isClose } from './audit.js'
import type { Verdict } from './outcomes.js'
import type { Overlap } from './overlap.js'
import { finding } from './rules.js'

/** When all of an entry's code is gone, its first finding says so and carries the way out. */
export function entryDrift(
  { entry: { path }, drift, outcome, reliedOnBy }: Verdict,
  survey: DriftSurvey,
  idle: ReadonlySet<Drift>,
): Finding[] {
  // The way out rides on a finding that is queued, where there is one.
  const drifts = drift.isAllGone
    ? drift.drifts.toSorted((a, b) => Number(idle.has(a)) - Number(idle.has(b)))
    : drift.drifts
  const [first, ...rest] = driftFindings({ ...drift, drifts }, survey, idle)
  if (!first || !drift.isAllGone) return first ? [first, ...rest] : []
  const gone = `${first.message} No code that it cites is left`
  const advised: Partial<Finding> =
    outcome === 'archive'
      ? {
          message: `${gone}, so it may be ready for the archive.`,
          proposal: { action: `archives ${path}`, request: { command: 'catalog', action: 'archive', path } },
          next: [{ command: commandLine('decay-radar', 'catalog', '--archive', path) }],
        }
      : {
          message: `${gone}, but other files rely on it: write a successor, then use \`catalog --replace\`.`,
          evidence: [...first.evidence, ...reliedOnBy.map((place) => ({ kind: 'file' as const, ...place }))],
        }
  return [{ ...first, ...advised }, ...rest]
}

export function staleEntries(verdicts: readonly Verdict[], threshold: number): Finding[] {
  return verdicts
    .filter(({ isOld }) => isOld)
    .sort((a, b) => (b.score ?? 0) - (a.score ?? 0))
    .map(({ entry: { path }, score, ageDays, inboundRefs, lastChange }) =>
      finding({
        rule: 'catalog-stale',
        path,
        facts: [lastChange?.day ?? null],
        message: `Unchanged for ${plural(ageDays ?? 0, 'day')} and cited by ${plural(inboundRefs, 'file')} (score ${score ?? 0}, over ${threshold}). Read it again; if it holds, set \`updated:\` to today.`,
        evidence: [lastChange?.step ? stepEvidence(lastChange.step) : { kind: 'file', path }],
        data: { score, ageDays, inboundRefs },
      }),
    )
}

export function unrecalledEntries(verdicts: readonly Verdict[]): Finding[] {
  return verdicts.flatMap(({ entry: { path, statement }, foundInstead }) =>
    foundInstead
      ? finding({
          rule: 'catalog-recall',
          path,
          facts: [statement],
          message:
            'A search for its own problem finds three other entries first. Bring the statement and the text in line.',
          evidence: [
            { kind: 'file', path },
            ...foundInstead.map((other) => ({ kind: 'file' as const, path: other.path })),
          ],
        })
      : [],
  )
}

export function overlapFinding(overlap: Overlap, highConfidence: number, group?: string): Finding {
  const { pair, terms, cosine } = overlap
  const [a, b] = pair
  const paths = [a.path, b.path]
  const confidence = cosine !== undefined && cosine >= highConfidence ? 'high confidence' : 'review'
  const grounds = [
    ...(terms.length > 0 ? [`both speak of ${listed(terms)}`] : []),
    ...(cosine === undefined ? [] : [`cosine ${cosine.toFixed(2)}, ${confidence}`]),
  ]
  return finding({
    rule: 'catalog-overlap',
    path: a.path,
    about: [b.path],
    facts: paths,
    message: `Possibly the same fix as \`${b.path}\` (${grounds.join('; ')}). Link one to the other, or merge them.`,
    evidence: [
      { kind: 'file', path: a.path, quote: a.title },
      { kind: 'file', path: b.path, quote: b.title },
    ],
    data: { paths, terms, ...(cosine !== undefined && { cosine, confidence }) },
    signal: terms.length > 0 ? 'catalog-overlap' : 'catalog-embeddings',
    ...(isClose(overlap) && {
      group,
      proposal: {
        action: 'drafts one entry from the two, and archives them',
        request: { command: 'catalog', action: 'consolidate', paths },
      },
      next: [{ when: 'The same fix?', command: commandLine('decay-radar', 'catalog', '--consolidate', ...paths) }],
    }),
  })
}
