import { uniq } from 'es-toolkit'

const OWN = /(?<![\w/&.-])(?:#|GH-)([1-9]\d{0,8})\b/gi
const QUALIFIED = /(?<![\w/.-])([\w.-]{1,100}\/[\w.-]{1,100})#(\d{1,9})\b/g
const ADDRESS = /https?:\/\/[^/\s]{1,100}\/([\w.-]{1,100}\/[\w.-]{1,100})\/(?:issues|pull)\/(\d{1,9})/g
const CLOSES = /\b(?:fix(?:e[sd])?|close[sd]?|resolve[sd]?):? {1,3}(\S{1,300})/gi
const KINSHIP =
  /\b(?:same[ -](?:[\w-]{1,40} ){0,2}(?:seam|family|class)|opposite[ -]direction|duplicates?|(?:regression|recurrence) of)\b/i
const DENIAL = /(?:\b(?:not|no|never|unlike)|n't)(?: [\w-]{1,20}){0,2} $/i

export function isSameRepository(a: string | undefined, b: string | undefined): boolean {
  return a?.toLowerCase() === b?.toLowerCase()
}

/** The issues and pull requests of this repository that a text names. `repository` is `owner/name`. */
export function numbersIn(text: string, repository: string | undefined): number[] {
  const spelledOut = [...text.matchAll(QUALIFIED), ...text.matchAll(ADDRESS)].flatMap(([, name, number]) =>
    isSameRepository(name, repository) ? [Number(number)] : [],
  )
  return uniq([...Array.from(text.matchAll(OWN), ([, number]) => Number(number)), ...spelledOut])
}

/** Those that follow one of GitHub's closing keywords. */
export function numbersClosedBy(text: string, repository: string | undefined): number[] {
  return uniq([...text.matchAll(CLOSES)].flatMap(([, word = '']) => numbersIn(word, repository)))
}

/** Whether a clause says that two defects are one, and does not merely give background. */
export function claimsKinship(clause: string): boolean {
  const at = clause.search(KINSHIP)
  return at >= 0 && !DENIAL.test(clause.slice(Math.max(at - 60, 0), at))
}
