import type { KnowledgeDocument } from '../core/document.js'
import type { Evidence, Finding, FindingDraft } from '../core/finding.js'
import { ranSignal, unavailableSignal, type Signal } from '../core/signal.js'
import { dayOf } from '../lib/dates.js'
import { commandLine } from '../lib/words.js'
import type { DeadLink } from './dead-links.js'
import type { DocumentDrift, Drift, DriftSurvey } from './drift.js'
import { groupFinder, mendGroupOf } from './groups.js'
import { doubtAbout, isSafeRename } from './mend.js'
import { finding } from './rules.js'
import type { Step } from './whereabouts.js'

type Kind = KnowledgeDocument['kind']

const SIGNALS: Record<Kind, { drift: string; links: string }> = {
  lesson: { drift: 'catalog-drift', links: 'catalog-links' },
  decision: { drift: 'decision-drift', links: 'decision-links' },
}

export const EXACT_ONLY =
  'Objects are missing from the clone, so only exact renames were followed: a file that changed as it moved reads as deleted.'

export function stepEvidence({ commit }: Pick<Step, 'commit'>): Evidence {
  return { kind: 'commit', sha: commit.sha, subject: commit.subject, date: dayOf(commit.time) }
}

function driftDraft(
  { path, kind }: KnowledgeDocument,
  { ref, whereabouts, mentions }: Drift,
): Omit<FindingDraft, 'rule' | 'message'> {
  const { line } = mentions.find(({ place }) => place !== 'fence') ?? mentions[0]
  const evidence: [Evidence, ...Evidence[]] = [{ kind: 'file', path, line }, ...whereabouts.steps.map(stepEvidence)]
  return { path, line, evidence, about: [ref], facts: [ref, whereabouts.to ?? null], signal: SIGNALS[kind].drift }
}

function when({ commit }: Step): string {
  return `in ${commit.sha.slice(0, 7)} on ${dayOf(commit.time)}`
}

function movedReference(document: KnowledgeDocument, drift: Drift, to: string, hasPast: boolean): Finding {
  const { ref, whereabouts } = drift
  // To name a document is to ask for its account of the past to be rewritten too.
  const named = hasPast && !drift.isHistory ? [] : [document.path]
  const doubt = doubtAbout(drift)
  const advice = doubt === undefined ? 'Update the path.' : `Check it by hand: ${doubt}.`
  return finding({
    ...driftDraft(document, drift),
    rule: 'reference-moved',
    message: `\`${ref}\` moved to \`${to}\` ${when(whereabouts.steps.at(-1) ?? whereabouts.steps[0])}. ${advice}`,
    data: { ref, to, commit: whereabouts.steps[0].commit.sha, safe: doubt === undefined },
    ...(doubt === undefined && {
      group: mendGroupOf(document, drift),
      next: [{ command: commandLine('decay-radar', 'mend', ...named) }],
      proposal: {
        action: `updates the moved paths in ${document.path}`,
        request: { command: 'mend', paths: [document.path] },
      },
    }),
  })
}

function deletedReference(document: KnowledgeDocument, drift: Drift, exactRenamesOnly: boolean): Finding {
  const last = drift.whereabouts.steps.at(-1) ?? drift.whereabouts.steps[0]
  const what = exactRenamesOnly ? 'was deleted, or moved and changed,' : 'was deleted'
  const subject = document.kind === 'lesson' ? 'lesson' : 'decision'
  return finding({
    ...driftDraft(document, drift),
    rule: 'reference-deleted',
    message: `\`${drift.ref}\` ${what} ${when(last)}. Check that the ${subject} still holds, then cite what replaced it or say that it is gone.`,
    data: { ref: drift.ref, commit: last.commit.sha },
  })
}

function brokenLink(
  { path, kind }: KnowledgeDocument,
  { ref, citation, namesake, mayBeServed, isHistory }: DeadLink,
): Finding {
  const { line, place } = citation
  const advice = `Correct it${namesake === undefined ? '' : ` (perhaps to \`${namesake}\`)`} or remove it.`
  return finding({
    rule: 'link-broken',
    ...((mayBeServed || isHistory) && { severity: 'notice' }),
    path,
    line,
    about: [ref],
    facts: [ref],
    message:
      place === 'link'
        ? `The link to \`${citation.path}\` leads nowhere: ${ref.startsWith('../') ? 'it climbs above the root of the repository' : `there is no \`${ref}\``}. ${advice}`
        : `The front matter names \`${ref}\`, which is not there and was never renamed or deleted. ${advice}`,
    evidence: [{ kind: 'file', path, line }],
    data: { ref },
    signal: SIGNALS[kind][place === 'link' ? 'links' : 'drift'],
  })
}

function causeOf({ whereabouts: { to, steps } }: Drift): string {
  return `${to === undefined ? 'deleted' : 'moved'} ${steps[0].commit.sha}`
}

const groupFinders = new WeakMap<DriftSurvey, ReturnType<typeof groupFinder>>()

function groupIn(survey: DriftSurvey, cause: string, path: string): string {
  const find =
    groupFinders.get(survey) ??
    groupFinder(
      survey.documents.flatMap(({ document, drifts, deadLinks }) =>
        [...drifts.map(causeOf), ...deadLinks.map(({ ref }) => ref)].map((cause) => ({ cause, path: document.path })),
      ),
    )
  groupFinders.set(survey, find)
  return find(cause, path)
}

/** Those in `idle` are notices. */
export function driftFindings(
  { document, drifts, deadLinks, isAllGone }: DocumentDrift,
  survey: DriftSurvey,
  idle?: ReadonlySet<Drift>,
): Finding[] {
  const exactRenamesOnly = survey.history.available && survey.history.value.exactRenamesOnly
  const hasPast = drifts.some((drift) => drift.isHistory === true && isSafeRename(drift))
  const groupOf = (cause: string): string => groupIn(survey, cause, document.path)
  return [
    ...drifts.map((drift) => ({
      group: groupOf(isAllGone ? '' : causeOf(drift)),
      ...(drift.whereabouts.to === undefined
        ? deletedReference(document, drift, exactRenamesOnly)
        : movedReference(document, drift, drift.whereabouts.to, hasPast)),
      ...(idle?.has(drift) && { severity: 'notice' as const }),
    })),
    ...deadLinks.map((link) => ({ ...brokenLink(document, link), group: groupOf(link.ref) })),
  ]
}

/** Where there are no documents, no history is missed. */
export function driftSignals(kind: Kind, { history }: DriftSurvey, checked: number): Signal[] {
  const { drift, links } = SIGNALS[kind]
  if (!history.available && checked > 0) {
    const reason = `Drift was not checked: ${history.reason}`
    return [unavailableSignal(drift, { ...history, reason }), ranSignal(links, checked)]
  }
  const caveat = history.available && history.value.exactRenamesOnly ? EXACT_ONLY : undefined
  return [ranSignal(drift, checked, caveat), ranSignal(links, checked)]
}
