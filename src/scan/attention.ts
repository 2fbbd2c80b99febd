import { isQueued, type Finding } from '../core/finding.js'
import type { ProposedChange } from '../core/proposed-change.js'
import type { Config, Report } from '../features/index.js'
import { isDependencyUpdate } from './dependency-update.js'

/**
 * The one place that decides what asks for a person's attention. It goes by the severity after the configuration has
 * had its say, so a severity set under `rules:` wins over a feature's demotion to a notice.
 */
export function withAttention(finding: Finding): Finding {
  return { ...finding, queued: finding.severity !== 'notice' || (finding.queued && finding.sameAs === undefined) }
}

/** The same judgement for a pull request, where the setting and the author have a say too. */
export async function withAttentionInPull(
  findings: Finding[],
  change: ProposedChange,
  { check }: Config,
): Promise<Finding[]> {
  if (check.comment === 'all') return findings.map((finding) => ({ ...finding, queued: true }))
  const isPointer = ({ severity, queued, rule }: Finding): boolean =>
    queued && severity === 'notice' && rule !== 'record-changed'
  if (!findings.some(isPointer) || !(await isDependencyUpdate(change))) return findings
  return findings.map((finding) => (isPointer(finding) ? { ...finding, queued: false } : finding))
}

/** A list of files that was cut short may hide anything, so it is worth a word by itself. */
export function opensComment({ findings, check }: Report): boolean {
  return findings.some(isQueued) || check?.cutOff !== undefined
}
