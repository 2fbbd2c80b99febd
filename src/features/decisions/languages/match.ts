import { deburr, memoize } from 'es-toolkit'
import type { Term, Wording } from './english.js'
import { LANGUAGES } from './table.js'

/** These terms in every language, as one group of a regular expression. Records mix languages, so all are read at once. */
export function wordsFor(...terms: Term[]): string {
  const words = Object.values(LANGUAGES).flatMap((language) => terms.flatMap((term) => language[term] ?? []))
  return `(?:${words.join('|')})`
}

/** Matches a key or a heading that is one of these terms, and nothing more. */
export function keyFor(...terms: Term[]): RegExp {
  return new RegExp(`^${wordsFor(...terms)}$`)
}

/** The month, from 1, that a word names or abbreviates in any language. */
export const monthNamed = memoize((word: string): number | undefined => {
  const start = deburr(word).toLowerCase()
  const fits = (names: string): boolean => names.split('|').some((name) => name.startsWith(start))
  return Object.values(LANGUAGES)
    .map(({ months = '' }) => months.split(' ').findIndex(fits) + 1)
    .find((month) => month > 0)
})

/** One word of what edits write, in every language, as one group of a regular expression. */
export function writtenFor(word: keyof Wording): string {
  return `(?:${Object.values(LANGUAGES)
    .flatMap(({ writes }) => writes?.[word] ?? [])
    .join('|')})`
}
