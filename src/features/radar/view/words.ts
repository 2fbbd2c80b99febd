import { commitLink, issueLink, type RepositoryLinks } from '../../../core/links.js'
import { joined, type Inline, type Phrase } from '../../../lib/markdown/nodes.js'
import { plural } from '../../../lib/words.js'

const SMALL_NUMBERS = 'no one two three four five six seven eight nine'.split(' ')

/** `three features`, `12 fixes`: as a person writes a count in a sentence. */
export function counted(count: number, singular: string, several?: string): string {
  return plural(count, singular, several).replace(/^\d(?= )/, (digit) => SMALL_NUMBERS[Number(digit)] ?? digit)
}

/** `three weeks`, `10 days`, `week`: what follows "the last". */
export function period(days: number): string {
  if (days === 1 || days === 7) return days === 1 ? 'day' : 'week'
  return days % 7 === 0 ? counted(days / 7, 'week') : counted(days, 'day')
}

/** Whole in a sentence; tables keep the decimal. */
export function percent(share: number): string {
  return `${Math.round(share)}%`
}

export function exactPercent(share: number | undefined): string {
  return share === undefined ? '–' : `${share.toFixed(1)}%`
}

/** A change of under this many points is noise. */
export const NOTABLE_POINTS = 5

/** From this percentage of unclassified commits, a swing in them could pass for a change in the work. */
export const MUCH_UNCLASSIFIED = 15

/** `a, b and c`, for phrases. */
export function series(phrases: readonly Phrase[]): Phrase {
  return joined([joined(phrases.slice(0, -1)), phrases.at(-1)], ' and ')
}

export function sentences(...phrases: Phrase[]): Inline[] {
  return joined(phrases, ' ')
}

/** A pull request where there is one, else the commit. */
export function changeLink(links: RepositoryLinks, { unit, sha }: { unit: string; sha: string }): Inline {
  return unit.startsWith('#') ? issueLink(links, Number(unit.slice(1))) : commitLink(links, sha)
}
