import { defineRules } from './rule.js'

export const CATALOG_RULES = defineRules({
  'lesson-recurred': {
    severity: 'warning',
    heading: 'Lessons that broke again',
    signal: 'catalog-recurrence',
    summary: 'A file that a lesson or decision cites kept being fixed after it was written.',
  },
  'reference-deleted': {
    severity: 'warning',
    heading: 'Documents that cite code that is gone',
    signal: 'catalog-drift',
    summary: 'A document cites a path that git shows was deleted.',
  },
  'reference-moved': {
    severity: 'warning',
    heading: 'Documents that cite code that moved',
    signal: 'catalog-drift',
    summary: 'A document cites a path that git shows was renamed.',
  },
  'link-broken': {
    severity: 'warning',
    heading: 'Links that lead nowhere',
    signal: 'catalog-links',
    summary: 'A relative link, or a path in the front matter of a lesson, names a file that is not there.',
  },
  'decision-code-gone': {
    severity: 'notice',
    heading: 'Decisions whose code is gone',
    signal: 'decision-drift',
    summary: 'Every path that a decision in force cites once existed and was deleted.',
  },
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
})
