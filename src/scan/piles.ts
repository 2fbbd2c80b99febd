import { isQueued, type Finding } from '../core/finding.js'
import { RULES } from '../features/index.js'
import { groupBy } from '../lib/collections.js'

/** More hand edits of one kind than this read as a wall. */
const MOST_ITEMS = 3
const PILE = 'by-hand'

function isByHand({ proposal, next }: Finding): boolean {
  return proposal === undefined && next === undefined
}

/** Where a rule would list many items that no command ends, they become one group, to be mended in one sitting. */
export function withPiles(findings: readonly Finding[]): Finding[] {
  const pilable = findings.filter((finding) => isQueued(finding) && RULES[finding.rule]?.pilesUp)
  const piled = new Set(
    [...groupBy(pilable, ({ rule }) => rule).values()].flatMap((ofRule) => {
      const items = [...groupBy(ofRule, ({ id, group }) => group ?? id).values()]
      const byHand = items.filter((members) => members.every(isByHand))
      return byHand.length > MOST_ITEMS ? byHand.flat() : []
    }),
  )
  return findings.map((finding) => (piled.has(finding) ? { ...finding, group: PILE } : finding))
}
