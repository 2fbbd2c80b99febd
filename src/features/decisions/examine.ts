import type { Finding } from '../../core/finding.js'
import type { Skipped } from '../../core/signal.js'
import { dayOf } from '../../lib/dates.js'
import type { Sources } from './config.js'
import { summarize } from './deferred.js'
import { named, reviewActs, templateOf } from './findings/records.js'
import { triggerFindings } from './findings/triggers.js'
import type { Graph } from './graph.js'
import type { Decision } from './reading/record.js'
import type { DecisionSummary } from './section.js'
import type { TestedTrigger, Tester } from './triggers/evaluate.js'
import { readTriggers } from './triggers/parse.js'
import { MOST_TRIGGERS, type Trigger } from './triggers/trigger.js'

/** The trigger of a record that is not in force is listed, and never fires. */
function dormant(trigger: Trigger): TestedTrigger {
  const { condition, isUnfilled } = trigger
  const due = condition?.kind === 'date' && !isUnfilled ? condition.date.day : undefined
  return { ...trigger, state: isUnfilled ? 'unfilled' : condition ? 'waiting' : 'manual', due }
}

/** A record as the report shows it, and what its triggers come to. */
export async function examine(
  record: Decision,
  graph: Graph,
  tester: Tester,
  { now, config }: Sources,
): Promise<{ summary: DecisionSummary; findings: Finding[]; skipped: Skipped[] }> {
  const { path, id, number, title, status, inForce, date } = record
  const { triggers, isLegacyFormat, isCutOff } = readTriggers(record)
  const tested: TestedTrigger[] = []
  for (const trigger of triggers) tested.push(inForce ? await tester.test(trigger, record) : dormant(trigger))
  return {
    summary: {
      path,
      id,
      number,
      title,
      status,
      inForce,
      date,
      supersededBy: graph.successorsOf(record).map((successor) => successor.path),
      successorIds: graph.successorsOf(record).map((successor) => successor.id),
      triggers: tested.map(summarize),
      isLegacyFormat: isLegacyFormat || undefined,
      template: templateOf(record),
      recovered: record.outline.frontMatter.problem,
    },
    skipped: isCutOff
      ? [{ path, reason: `it has more triggers than the limit of ${MOST_TRIGGERS}, and the rest were not read` }]
      : [],
    findings:
      inForce && tested.length > 0
        ? triggerFindings(
            { path, id, name: named(record), acts: reviewActs(record) },
            tested,
            dayOf(now),
            config.decisions.dueSoonDays,
          )
        : [],
  }
}
