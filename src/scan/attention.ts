import type { Finding } from '../core/finding.js'

/**
 * The one place that decides what asks for a person's attention. It goes by the severity after the configuration has
 * had its say, so a severity set under `rules:` wins over a feature's demotion to a notice.
 */
export function withAttention(finding: Finding): Finding {
  return { ...finding, queued: finding.severity !== 'notice' || (finding.queued && finding.sameAs === undefined) }
}
