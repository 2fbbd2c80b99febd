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
  return (text.match(WORD) ?? []).flatMap(termsOfWord)
}

/** By UTF-16 unit: 1 in a word, 2 between words, 0 not yet known. */
const unitKinds = new Uint8Array(0x10000)

function isInWord(unit: number): boolean {
  return (unitKinds[unit] ||= String.fromCharCode(unit).search(WORD) === 0 ? 1 : 2) === 1
}

/**
 * Visits the terms of one text after another, each as the value that `valueOf` gives it.
 * Texts share most of their words, so each is worked out once and then known by a hash: cutting every word out as a
 * string takes several times as long.
 */
function termReader<T>(valueOf: (term: string) => T): (text: string, visit: (value: T) => void) => void {
  const known = new Map<number, { word: string; values: T[] }>()
  return (text, visit) => {
    for (let end = 0; end < text.length; end++) {
      const start = end
      let hash = 0
      for (; end < text.length && isInWord(text.charCodeAt(end)); end++) {
        hash = (Math.imul(hash, 1_000_003) + text.charCodeAt(end)) & 0x3fffffff
      }
      if (end === start) continue
      let entry = known.get(hash)
      if (entry?.word.length !== end - start || !text.startsWith(entry.word, start)) {
        const word = text.slice(start, end)
        known.set(hash, (entry = { word, values: termsOfWord(word).map(valueOf) }))
      }
      for (const value of entry.values) visit(value)
    }
  }
}

/** Counts the terms of one text after another. */
export function termCounter(): (text: string) => Map<string, number> {
  const read = termReader((term) => term)
  return (text) => {
    const counts = new Map<string, number>()
    read(text, (term) => counts.set(term, (counts.get(term) ?? 0) + 1))
    return counts
  }
}

/** For each term, how many of the documents' texts hold it. */
export function textsHolding<T>(documents: readonly T[], textOf: (document: T) => string): Map<string, number> {
  const tallies = new Map<string, { texts: number; lastText: number }>()
  const read = termReader((term) => {
    const tally = tallies.get(term) ?? { texts: 0, lastText: -1 }
    tallies.set(term, tally)
    return tally
  })
  documents.forEach((document, index) => {
    read(textOf(document), (tally) => {
      if (tally.lastText !== index) tally.texts++
      tally.lastText = index
    })
  })
  return new Map(Array.from(tallies, ([term, tally]) => [term, tally.texts]))
}
