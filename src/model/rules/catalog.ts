import { defineRules } from './rule.js'

export const CATALOG_RULES = defineRules({
  'reference-moved': {
    severity: 'warning',
    heading: 'Documents that cite code that moved',
    signal: 'catalog-drift',
    summary: 'A document cites a path that git shows was renamed.',
  },
})
