import { findingsOf } from '../core/finding.js'
import { defineRules } from '../core/rule.js'

export const CITATION_RULES = defineRules({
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
})

export const finding = findingsOf(CITATION_RULES)
