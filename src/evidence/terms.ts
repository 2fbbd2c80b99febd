const STOP_WORDS = new Set(
  `a an and are as at be been but by can could did do does for from had has have how if in into is it its may more must
  no not of on one only or other our should so such than that the their them then there these they this those to too two
  use used uses using was we were what when where which while who will with without would you your`.split(/\s+/),
)

const WORD = /[\p{L}\p{M}\p{N}]+/gu
const CAMEL_JOINT = /(?<=[\p{Ll}\p{N}])(?=\p{Lu})/u

function termsOfWord(word: string): string[] {
  return word
    .split(CAMEL_JOINT)
    .map((part) => part.toLowerCase())
    .filter((part) => part.length > 1 && !/^\d+$/.test(part) && !STOP_WORDS.has(part))
    .map((part) => (part.length > 3 && part.endsWith('s') && !part.endsWith('ss') ? part.slice(0, -1) : part))
}

/** The words that carry a text's meaning, in order: lower case, camelCase split, plurals folded, no numbers. */
export function termsOf(text: string): string[] {
  return (text.match(WORD) ?? []).flatMap(termsOfWord)
}

/** Counts the terms of one text after another. Texts share most of their words, so each is worked out once. */
export function termCounter(): (text: string) => Map<string, number> {
  const known = new Map<string, string[]>()
  return (text) => {
    const counts = new Map<string, number>()
    for (const word of text.match(WORD) ?? []) {
      let terms = known.get(word)
      if (!terms) known.set(word, (terms = termsOfWord(word)))
      for (const term of terms) counts.set(term, (counts.get(term) ?? 0) + 1)
    }
    return counts
  }
}
