import { memoize } from 'es-toolkit'

const STOP_WORDS = new Set(
  `a an and are as at be been but by can could did do does for from had has have how if in into is it its may more must
  no not of on one only or other our should so such than that the their them then there these they this those to too two
  use used uses using was we were what when where which while who will with without would you your`.split(/\s+/),
)

const WORD = /[\p{L}\p{M}\p{N}]+/gu
const CAMEL_JOINT = /(?<=[\p{Ll}\p{N}])(?=\p{Lu})/u

function termsOfWord(word: string): string[] {
  const terms: string[] = []
  for (const part of /^[A-Za-z\d][a-z\d]*$/.test(word) ? [word] : word.split(CAMEL_JOINT)) {
    const term = part.toLowerCase()
    if (term.length < 2 || STOP_WORDS.has(term) || /^\d+$/.test(term)) continue
    terms.push(term.length > 3 && term.endsWith('s') && !term.endsWith('ss') ? term.slice(0, -1) : term)
  }
  return terms
}

/** The words that carry a text's meaning, in order: lower case, camelCase split, plurals folded, no numbers. */
export function termsOf(text: string): string[] {
  return /^[A-Za-z\d]+$/.test(text) ? termsOfWord(text) : (text.match(WORD) ?? []).flatMap(termsOfWord)
}

/** A word, or words with marks beyond ASCII between them. This is several times quicker to find than `WORD`. */
const RUN = /[A-Za-z\d\x80-\uffff]+/g

/** Counts the terms of one text after another. Texts share most of their words, so each is worked out once. */
export function termCounter(): (text: string) => Map<string, number> {
  const termsIn = memoize(termsOf)
  return (text) => {
    const counts = new Map<string, number>()
    for (const run of text.match(RUN) ?? []) {
      for (const term of termsIn(run)) counts.set(term, (counts.get(term) ?? 0) + 1)
    }
    return counts
  }
}

/** For each term, how many of the documents' texts hold it. */
export function textsHolding<T>(documents: readonly T[], textOf: (document: T) => string): Map<string, number> {
  const tallies = new Map<string, { texts: number; lastText: number }>()
  const talliesIn = memoize((run: string) =>
    termsOf(run).map((term) => {
      const tally = tallies.get(term) ?? { texts: 0, lastText: -1 }
      tallies.set(term, tally)
      return tally
    }),
  )
  documents.forEach((document, index) => {
    for (const run of new Set(textOf(document).match(RUN))) {
      for (const tally of talliesIn(run)) {
        if (tally.lastText !== index) tally.texts++
        tally.lastText = index
      }
    }
  })
  return new Map(Array.from(tallies, ([term, tally]) => [term, tally.texts]))
}
