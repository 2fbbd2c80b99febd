import { CITATION_RULES, IDENTIFIER_GONE } from '../../citations/rules.js'
import { findingsOf } from '../../core/finding.js'
import { defineRules, POINTER } from '../../core/rule.js'
import { overlappingTogether } from './groups.js'

export const CATALOG_RULES = defineRules({
  'lesson-recurred': {
    severity: 'warning',
    heading: 'Lessons that broke again',
    signal: 'catalog-recurrence',
    summary: 'A file that a lesson or decision cites kept being fixed after it was written.',
    why: 'Writing the lesson down did not stop the fault.',
    answer: 'Put the lesson into a test or a lint rule.',
    varies: 'warning or notice',
  },
  ...CITATION_RULES,
  'catalog-overlap': {
    severity: 'notice',
    heading: 'Lessons that may be one',
    signal: 'catalog-overlap',
    summary: 'Two lessons seem to describe the same fix, and neither mentions the other.',
    why: 'They will come to disagree.',
    answer: 'Link one to the other, or `--consolidate` them.',
    queued: true,
    grouped: overlappingTogether,
  },
  'catalog-stale': {
    severity: 'notice',
    heading: 'Lessons due for review',
    signal: 'catalog-staleness',
    summary: 'A lesson is old and seldom cited.',
    why: 'Nobody has confirmed that it still holds.',
    answer: 'Read it; if it holds, set `updated:`.',
  },
  'catalog-recall': {
    severity: 'notice',
    heading: 'Lessons that a search would miss',
    signal: 'catalog-embeddings',
    summary: 'A lesson is not among the top three results for its own problem statement.',
    why: 'Someone with that problem will not find it.',
    answer: 'Bring `problem:` and the text in line.',
  },
  'identifier-gone': IDENTIFIER_GONE,
  'lesson-relevant': {
    ...POINTER,
    summary: 'A lesson was written about a file that the pull request changes.',
    why: 'The fault that it describes may return here.',
    answer: 'Read it.',
  },
})

export const finding = findingsOf(CATALOG_RULES)
