import type { Evidence } from '../../../core/finding.js'
import { append } from '../../../lib/collections.js'
import type { Case } from './issue-index.js'

/** The signals' names, as reports and the live issue store them. */
export const SIGNALS = {
  kinship: 'kinship',
  similarity: 'issue-similarity',
  falseCloses: 'false-closes',
  crossRepo: 'cross-repo-reports',
  logs: 'operational-logs',
  fastFollows: 'bug-reports-after-merge',
  umbrellas: 'umbrellas',
} as const

/** A reason to take some cases for one defect. */
export interface Link {
  cases: Case[]
  signal: (typeof SIGNALS)[keyof typeof SIGNALS]
  /** Completes "they are tied by …". */
  because: string
  source?: Evidence
  /** The name that a person gave the class. */
  name?: string
}

export function hasActivity({ cases }: { cases: readonly Case[] }): boolean {
  return cases.some(({ isActive }) => isActive)
}

/** Active in the window, and not known to be all closed. */
export function isAlive(group: { cases: readonly Case[] }): boolean {
  return hasActivity(group) && group.cases.some(({ issue }) => issue?.state !== 'closed')
}

/** Links that share a case, directly or through others, end in one group. */
export function connected<T extends { cases: readonly Case[] }>(links: readonly T[]): { cases: Case[]; links: T[] }[] {
  const linksOf = new Map<Case, T[]>()
  for (const link of links) for (const member of link.cases) append(linksOf, member, link)
  const seen = new Set<Case>()
  return [...linksOf.keys()].flatMap((first) => {
    if (seen.has(first)) return []
    const [cases, within] = [new Set([first]), new Set<T>()]
    // A set visits what is added while it is walked.
    for (const member of cases) {
      seen.add(member)
      for (const link of linksOf.get(member) ?? []) {
        if (!within.has(link)) for (const other of link.cases) cases.add(other)
        within.add(link)
      }
    }
    return [{ cases: [...cases].sort((a, b) => a.number - b.number), links: [...within] }]
  })
}
