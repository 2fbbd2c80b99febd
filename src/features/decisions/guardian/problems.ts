import type { Finding } from '../../../core/finding.js'
import type { Results } from '../../../core/report.js'
import { ranSignal } from '../../../core/signal.js'
import { groupBy } from '../../../lib/collections.js'
import { dayOf, daysBetween, isDay, type Day } from '../../../lib/dates.js'
import { matchingPaths } from '../../../lib/globs.js'
import { mapInTime } from '../../../lib/time-limit.js'
import { clipped, listedPaths, plural } from '../../../lib/words.js'
import type { Sources } from '../config.js'
import { finding } from '../rules.js'
import { readGuardianFiles, type GuardianDecision } from './read.js'
import { fileRulesOf } from './rules.js'

const SIGNAL = 'decision-guardian'
const TEN_YEARS = 3652

function malformed({ path, id }: GuardianDecision, line: number, field: string, message: string): Finding {
  const evidence = { kind: 'file', path, line } as const
  return finding({
    rule: 'guardian-malformed',
    path,
    line,
    about: [id, field],
    facts: [message],
    message,
    evidence: [evidence],
  })
}

function oddSeverity(decision: GuardianDecision): Finding[] {
  const { id, oddSeverity: odd } = decision
  if (!odd) return []
  const message = `${id} has the severity “${clipped(odd.word, 40)}”, which counts as info. Write info, warning or critical.`
  return [malformed(decision, odd.line, 'severity', message)]
}

function unusableRules(decision: GuardianDecision): Finding[] {
  const { id, rules, condition } = decision
  if (!rules || condition?.available !== false) return []
  const message = `The rules of ${id} match nothing, because they cannot be read (${clipped(condition.reason)}). Mend them.`
  return [malformed(decision, rules.line, 'rules', message)]
}

/** Mistakes that would leave a decision guarding less than its author thinks. */
export function malformedDecisions(decisions: readonly GuardianDecision[]): Finding[] {
  return decisions
    .filter(({ inForce }) => inForce)
    .flatMap((decision) => [...oddSeverity(decision), ...unusableRules(decision)])
}

function doubtAboutDate(day: string, today: Day): string | undefined {
  if (!isDay(day)) return 'is no date. Write it as YYYY-MM-DD'
  // The writer's calendar may be a day ahead of ours.
  if (daysBetween(today, day) > 1) return 'is in the future. Correct it'
  return daysBetween(day, today) > TEN_YEARS ? 'is over 10 years ago. Check that the decision still holds' : undefined
}

/** A date changes nothing about what is guarded, so it is only a notice. */
function oddDate(decision: GuardianDecision, today: Day): Finding[] {
  const { id, date } = decision
  const doubt = date && doubtAboutDate(date.written.slice(0, 10), today)
  if (!date || !doubt) return []
  const message = `The date of ${id}, “${clipped(date.written, 40)}”, ${doubt}.`
  return [{ ...malformed(decision, date.line, 'date', message), severity: 'notice' }]
}

export function tooSlow(decision: GuardianDecision): Finding {
  return malformed(
    decision,
    decision.line,
    'patterns',
    `The patterns of ${decision.id} took too long and were stopped, so it was not checked. Simplify them.`,
  )
}

export function duplicateGuardianIds(decisions: readonly GuardianDecision[]): Finding[] {
  return [...groupBy(decisions, ({ id }) => id)].flatMap(([id, [first, ...others]]) =>
    others.map(({ path, line }) =>
      finding({
        rule: 'duplicate-id',
        signal: SIGNAL,
        path,
        line,
        about: [id],
        facts: [first?.path ?? ''],
        message: `${id} is also the id of a decision in \`${first?.path ?? ''}\`. Give one of them another.`,
        evidence: [{ kind: 'file', path: first?.path ?? path, line: first?.line }],
        data: { id, paths: [first?.path, path] },
      }),
    ),
  )
}

function unmatchedGlobs(decision: GuardianDecision, files: readonly string[]): Finding[] {
  const { path, id, condition, rules } = decision
  const ruleGlobs = condition?.available
    ? fileRulesOf(condition.value).map(({ pattern }) => ({ glob: pattern, line: rules?.line }))
    : []
  const dead = [...decision.globs, ...ruleGlobs].filter(
    ({ glob }) => !glob.startsWith('!') && matchingPaths(glob, files).length === 0,
  )
  if (dead.length === 0) return []
  const [line, globs] = [dead[0]?.line, dead.map(({ glob }) => glob)]
  const message = `${id} guards ${listedPaths(globs)}, where there is no file. Point it at the code, or archive the decision.`
  return [
    finding({
      rule: 'guardian-glob-unmatched',
      path,
      line,
      about: [id],
      facts: globs,
      message,
      evidence: [{ kind: 'file', path, line }],
      data: { globs },
    }),
  ]
}

/** What a scan says of Decision Guardian files. */
export function auditGuardianFiles({ workspace, config, now }: Sources): Results {
  const { paths, decisions, skipped } = readGuardianFiles(workspace, config)
  const inForce = decisions.filter((decision) => decision.inForce)
  const { results, late } = mapInTime(inForce, (decision) => unmatchedGlobs(decision, workspace.files))
  return {
    findings: [
      ...duplicateGuardianIds(decisions),
      ...malformedDecisions(decisions),
      ...inForce.flatMap((decision) => oddDate(decision, dayOf(now))),
      ...late.map(tooSlow),
      ...[...results.values()].flat(),
    ],
    signals: [
      ranSignal(SIGNAL, decisions.length, `${plural(decisions.length, 'decision')} in ${plural(paths.length, 'file')}`),
    ],
    skipped,
  }
}
