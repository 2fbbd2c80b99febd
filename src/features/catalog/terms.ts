import type { Term } from '../../core/feature.js'

export const CATALOG_TERMS: Term[] = [
  { pattern: /^Catalog$/, meaning: 'The catalog is the lessons that were written down after a problem was solved.' },
  {
    pattern: /\bRouting tier\b/,
    meaning:
      'The routing tier follows from the number of entries: a few are each listed, and many are sorted into places to start.',
  },
  { pattern: /\bscore > threshold\b/, meaning: 'The score rises with an entry’s age, and falls as others cite it.' },
  { pattern: /\bBM25\b/, meaning: 'BM25 measures the words that two entries share.' },
  {
    pattern: /\b(cosine|embeddings)\b/i,
    meaning: 'Embeddings are optional, and compare entries by meaning; their measure is the cosine.',
  },
]
