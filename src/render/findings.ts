import { SEVERITIES, type Evidence, type Finding } from '../core/finding.js'
import { citeEvidence, citeFinding, type RepositoryLinks } from '../core/links.js'
import { ruleOf } from '../features/index.js'
import { groupBy } from '../lib/collections.js'
import { code, folded, item, list, paragraph, strong, type Contents } from '../lib/markdown/nodes.js'
import { listed, plural } from '../lib/words.js'

const MOST_EVIDENCE = 5

export function byHeading(findings: readonly Finding[]): [string, Finding[]][] {
  return [...groupBy(findings, (finding) => ruleOf(finding).heading)]
}

/** As in `1 error and 3 warnings`. */
export function severityCounts(findings: readonly Finding[]): string {
  const counts = SEVERITIES.map((name) => ({
    name,
    count: findings.filter(({ severity }) => severity === name).length,
  }))
  return listed(counts.filter(({ count }) => count > 0).map(({ name, count }) => plural(count, name)))
}

/** Evidence that the finding's own line does not already give. */
export function addsSomething({ path, line, message }: Finding, evidence: Evidence): boolean {
  if (evidence.kind !== 'file' || evidence.path !== path || (evidence.line ?? line) !== line) return true
  return evidence.quote !== undefined && !message.includes(evidence.quote)
}

function findingItem(links: RepositoryLinks, finding: Finding): ReturnType<typeof item> {
  const evidence = finding.evidence.filter((entry) => addsSomething(finding, entry))
  const more = evidence.length - MOST_EVIDENCE
  return item(
    [finding.severity === 'error' && [strong('Error:'), ' '], citeFinding(links, finding), ' ', code(finding.id)],
    list([
      ...evidence.slice(0, MOST_EVIDENCE).map((entry) => citeEvidence(links, entry)),
      more > 0 && `${more} more in the JSON`,
    ]),
  )
}

/** One fold for each heading. Past `most` for a heading, findings are only counted. */
export function findingSections(findings: readonly Finding[], links: RepositoryLinks, most = Infinity): Contents {
  return byHeading(findings).map(([title, group]) =>
    folded(
      `${title} (${group.length})`,
      list(group.slice(0, most).map((finding) => findingItem(links, finding))),
      group.length > most && paragraph(`${group.length - most} more did not fit here. The JSON has them all.`),
    ),
  )
}
