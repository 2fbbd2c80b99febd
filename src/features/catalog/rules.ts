import { CITATION_RULES } from '../../citations/rules.js'
import { findingsOf } from '../../core/finding.js'
import { defineRules, POINTER } from '../../core/rule.js'

export const CATALOG_RULES = defineRules({
  'lesson-recurred': {
    severity: 'warning',
    heading: 'Lessons that broke again',
    signal: 'catalog-recurrence',
    summary: 'A file that a lesson or decision cites kept being fixed after it was written.',
  },
  ...CITATION_RULES,
  'catalog-overlap': {
    severity: 'notice',
    heading: 'Lessons that may be one',
    signal: 'catalog-overlap',
    summary: 'Two lessons seem to describe the same fix, and neither mentions the other.',
    queued: true,
  },
  'catalog-stale': {
    severity: 'notice',
    heading: 'Lessons due for review',
    signal: 'catalog-staleness',
    summary: 'A lesson is old and seldom cited.',
  },
  'catalog-recall': {
    severity: 'notice',
    heading: 'Lessons that a search would miss',
    signal: 'catalog-embeddings',
    summary: 'A lesson is not among the top three results for its own problem statement.',
  },
  'identifier-gone': {
    severity: 'notice',
    heading: 'Lessons that quote names that left the code',
    signal: 'catalog-identifiers',
    summary: 'A lesson quotes an identifier that was in the code when the line was written, and no longer is.',
  },
  'lesson-relevant': {
    ...POINTER,
    mostUnfolded: 3,
    summary: 'A lesson was written about a file that the pull request changes.',
  },
})

export const finding = findingsOf(CATALOG_RULES)
