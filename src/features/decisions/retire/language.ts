import { maxBy, sumBy, uniq } from 'es-toolkit'
import { ENGLISH_WORDING, type Term, type Wording } from '../languages/english.js'
import { LANGUAGES, type Language } from '../languages/table.js'
import { keyOf } from '../reading/outline.js'
import type { Decision } from '../reading/record.js'

const STATUS_TERMS = ['proposed', 'accepted', 'rejected', 'deprecated', 'superseded'] as const

function fits(language: Language, terms: readonly Term[], end: string, texts: readonly string[]): boolean {
  const words = terms.flatMap((term) => language[term] ?? [])
  const pattern = new RegExp(`^\\P{L}*(?:${words.join('|')})${end}`, 'iu')
  return words.length > 0 && texts.some((text) => pattern.test(text.normalize('NFC')))
}

function statesIn(language: Language, value = ''): boolean {
  return fits(language, STATUS_TERMS, '(?!\\p{L})', [value.replace(/^[^[]*\[[xX]\]/, '')])
}

/** The language of a status as it is written, if it is one that we write. */
export function wordingOfStatus(value: string | undefined): Wording | undefined {
  return Object.values(LANGUAGES).find((language) => statesIn(language, value))?.writes
}

/** The language of a record's labels, headings and status. */
export function wordingOf({ statusLabel, labels, outline }: Decision): Wording {
  const keys = [
    ...labels.filter(({ isOwn }) => isOwn).map(({ key }) => key),
    ...outline.headings.map(({ text }) => keyOf(text)),
  ]
  const signs = (language: Language): number =>
    Number(statesIn(language, statusLabel?.value)) +
    // German shares the English word.
    sumBy(['statusKey', 'dateKey', 'decisionHeading', 'pastHeading', 'nextReviewKey'] as const, (term) =>
      Number(
        fits(
          language,
          [term],
          '$',
          keys.filter((key) => key !== 'status' && key !== 'date'),
        ),
      ),
    )
  return maxBy(Object.values(LANGUAGES), signs)?.writes ?? ENGLISH_WORDING
}

/** The languages in which to try a new status. Many teams keep the English words in a record of another language. */
export function statusWordings(record: Decision): Wording[] {
  const stated = wordingOfStatus(record.statusLabel?.value)
  return uniq([stated ?? wordingOf(record), ENGLISH_WORDING])
}
