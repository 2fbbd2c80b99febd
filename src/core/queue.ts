import { shortDigest } from '../lib/digest.js'
import type { Finding } from './finding.js'
import type { Rule } from './rule.js'

/** One thing to do: a finding, or the findings that one act ends. */
export interface QueueItem extends Pick<
  Finding,
  'id' | 'rule' | 'severity' | 'message' | 'proposal' | 'alternatives' | 'next'
> {
  members: [Finding, ...Finding[]]
}

/** A group keeps its id as members come and go. */
export function groupId(rule: string, group: string): string {
  return shortDigest('group', rule, group)
}

/** The findings as a reader sees them, in their own order. */
export function queueItems(findings: readonly Finding[], rules: Readonly<Record<string, Rule>>): QueueItem[] {
  const groups = new Map<string, QueueItem['members']>()
  for (const finding of findings) {
    const { id, rule, group } = finding
    const key = group !== undefined && rules[rule]?.grouped ? groupId(rule, group) : id
    const members = groups.get(key)
    if (members) members.push(finding)
    else groups.set(key, [finding])
  }
  return Array.from(groups, ([id, members]) => {
    const [first] = members
    const together = members.length > 1 && rules[first.rule]?.grouped?.(members)
    return together ? { id, rule: first.rule, severity: first.severity, ...together, members } : { ...first, members }
  })
}
