import { idleDrifts } from '../../citations/demotions.js'
import { surveyDrift, type DocumentDrift } from '../../citations/drift.js'
import { driftFindings, driftSignals, stepEvidence } from '../../citations/drift-findings.js'
import { finding } from '../../citations/rules.js'
import type { KnowledgeDocument } from '../../core/document.js'
import type { Finding } from '../../core/finding.js'
import type { Results } from '../../core/report.js'
import { listed } from '../../lib/words.js'
import type { Sources } from './config.js'

/** A hint only: a decision can outlive every file that it names. */
function codeGone({ document: { path }, drifts }: DocumentDrift): Finding {
  const refs = drifts.map(({ ref }) => ref).sort()
  return finding({
    rule: 'decision-code-gone',
    path,
    facts: refs,
    message: `All the code that this decision cites was deleted (${listed(
      refs.map((ref) => `\`${ref}\``),
      3,
    )}). Check whether it still governs anything.`,
    evidence: [
      { kind: 'file', path },
      ...drifts.flatMap(({ whereabouts }) => whereabouts.steps.slice(-1).map(stepEvidence)),
    ],
    data: { refs },
  })
}

/** The drift and the dead links of the decisions in force. */
export async function decisionDrift(sources: Sources, decisions: readonly KnowledgeDocument[]): Promise<Results> {
  const survey = await surveyDrift(sources, decisions)
  const idle = await idleDrifts(sources, survey.documents)
  return {
    findings: [
      ...survey.documents.flatMap((drift) => driftFindings(drift, survey, idle)),
      ...survey.documents.filter(({ isAllGone }) => isAllGone).map(codeGone),
    ],
    signals: driftSignals('decision', survey, decisions.length),
    skipped: [],
  }
}
