import type { Term } from '../../core/feature.js'

export const DECISION_TERMS: Term[] = [
  {
    pattern: /\bTriggers:/,
    meaning:
      'A trigger is a date or a condition at which a decision should be looked at again; it fires when that comes.',
  },
  {
    pattern: /\bLEGACY-FORMAT\b/,
    meaning: 'LEGACY-FORMAT marks a record that gives its triggers in prose, and not as rows.',
  },
  { pattern: /\bPENDING\b/, meaning: 'PENDING marks a trigger that no program can test.' },
  { pattern: /\bDeferred items:/, meaning: 'A deferred item is work that a note puts off until a trigger fires.' },
  {
    pattern: /\bUpstream issues:/,
    meaning: 'An upstream issue is one in another project that a workaround here waits for.',
  },
  {
    pattern: /\bDelta-specs:/,
    meaning: 'A delta-spec is the section in which a record says what it changes in the one that it replaces.',
  },
]
