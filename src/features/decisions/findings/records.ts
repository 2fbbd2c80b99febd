import type { Evidence, Finding } from '../../../core/finding.js'
import { clipped, commandLine } from '../../../lib/words.js'
import { targetOf } from '../lookup.js'
import type { Decision } from '../reading/record.js'
import { finding } from '../rules.js'

const LINE_LIMITS = { light: 400, full: 3000 }

export function named({ id, title, serial }: Decision): string {
  return serial === undefined ? `“${clipped(title, 80)}”` : title === id ? id : `${id} “${clipped(title, 80)}”`
}

/** Its status line, or else its title. */
export function statusEvidence({ path, statusLabel, titleHeading }: Decision): Evidence & { kind: 'file' } {
  return {
    kind: 'file',
    path,
    line: statusLabel?.line ?? titleHeading?.line ?? 1,
    quote: statusLabel && clipped(statusLabel.value),
  }
}

/** What a finding about a whole record starts from. */
export function onRecord(record: Decision): { path: string; line?: number; about: string[]; evidence: [Evidence] } {
  const evidence = statusEvidence(record)
  return { path: record.path, line: evidence.line, about: record.sharesFile ? [record.id] : [], evidence: [evidence] }
}

/** Which of forgeplan's two templates it follows. */
export function templateOf({ outline, titleHeading }: Decision): 'light' | 'full' | undefined {
  const has = (heading: RegExp): boolean => outline.headings.some(({ text }) => heading.test(text))
  if (has(/^Compliance ?\/ ?Revisit Trigger/i) && has(/^Decision drivers/i) && has(/^Considered options/i))
    return 'full'
  return /^ADR-\d+:/i.test(titleHeading?.text ?? '') && has(/^Revisit Triggers? \(Evidence Decay\)/i)
    ? 'light'
    : undefined
}

export function overlongRecords(records: readonly Decision[]): Finding[] {
  return records.flatMap((record) => {
    const template = record.inForce && templateOf(record)
    const { lines, frontMatter } = record.outline
    const length = lines.length - frontMatter.bodyLine + Number(!record.text.endsWith('\n'))
    if (!template || length <= LINE_LIMITS[template]) return []
    const advice =
      template === 'light'
        ? 'Split it into smaller decisions, or move it to the full template.'
        : 'Check whether it has grown into several decisions.'
    const message = `${named(record)} has ${length} lines, over the limit of ${LINE_LIMITS[template]} for a ${template} record. ${advice}`
    return finding({
      ...onRecord(record),
      rule: 'record-too-long',
      facts: [template],
      message,
      data: { class: 'LINE-LIMIT-EXCEEDED', lines: length },
    })
  })
}

/** The two answers to a decision that is due. The act names no day, so that an approval outlasts the night. */
export function reviewActs(record: Decision, typed = targetOf(record)): Pick<Finding, 'proposal' | 'next'> {
  return {
    proposal: {
      action: `records that ${record.id} still holds, and sets its next review`,
      request: { command: 'renew', targets: [targetOf(record)] },
    },
    next: [
      { when: 'Still holds?', command: commandLine('decay-radar', 'renew', typed) },
      { when: 'If not:', command: commandLine('decay-radar', 'retire', typed, '--reason', '<why>') },
    ],
  }
}

export function isStale({ inForce, statusLabel }: Decision): boolean {
  return inForce && /^\W*stale\b/i.test(statusLabel?.value ?? '')
}

export function staleRecords(records: readonly Decision[]): Finding[] {
  return records.filter(isStale).map((record) =>
    finding({
      ...onRecord(record),
      rule: 'decision-stale',
      facts: [],
      message: `${named(record)} is marked stale, and still in force. Decide whether it holds.`,
      ...reviewActs(record),
    }),
  )
}

export function unclearRecords(records: readonly Decision[]): Finding[] {
  return records.flatMap((record) => {
    const {
      path,
      writtenDate: date,
      outline: { frontMatter },
    } = record
    const unclear = (line: number, what: string, message: string): Finding =>
      finding({
        rule: 'record-unclear',
        path,
        line,
        about: [record.id, what],
        facts: [message],
        message,
        evidence: [{ kind: 'file', path, line }],
      })
    const isUnread = frontMatter.problem !== undefined && frontMatter.fields.length === 0
    return [
      ...(date && date.day === undefined
        ? [unclear(date.line, 'date', `Its date “${date.written}” ${date.problem}. Write it as YYYY-MM-DD.`)]
        : []),
      ...(isUnread ? [unclear(1, 'front matter', `Its front matter was not read: ${frontMatter.problem ?? ''}.`)] : []),
    ]
  })
}
