import { findingsOf } from '../../core/finding.js'
import { defineRules, POINTER } from '../../core/rule.js'

const DUE = { heading: 'Decisions due for another look', signal: 'decisions' }
const LINKS = { heading: 'Supersede links to mend', signal: 'decisions' }
const UPKEEP = { heading: 'Records to tidy', signal: 'decisions' }
const RECORDS = { heading: 'Decision records that this changes', signal: 'pull-request', rank: 1 }
const GUARDIAN = { heading: 'Decision Guardian rules to mend', signal: 'decision-guardian' }

export const DECISION_RULES = defineRules({
  'trigger-fired': {
    ...DUE,
    severity: 'warning',
    summary: 'A revisit trigger of a decision in force, or of a deferred item, has fired.',
  },
  'decision-stale': { ...DUE, severity: 'warning', summary: 'A record gives its own status as stale.' },
  'upstream-closed': {
    ...DUE,
    severity: 'warning',
    signal: 'issue-scripts',
    summary: 'An upstream issue that a script watches has closed.',
  },
  'trigger-due-soon': { ...DUE, heading: 'Due soon', severity: 'notice', summary: 'A revisit date is near.' },
  'supersede-one-sided': {
    ...LINKS,
    severity: 'warning',
    summary: 'An accepted record supersedes one that still reads as in force.',
  },
  'supersede-cycle': { ...LINKS, severity: 'warning', summary: 'Records supersede each other in a circle.' },
  'supersede-dangling': { ...LINKS, severity: 'warning', summary: 'A supersede link names no record that exists.' },
  'supersede-unaccepted': { ...LINKS, severity: 'warning', summary: 'The successor of a record is not accepted.' },
  'delta-spec-missing': {
    ...LINKS,
    severity: 'warning',
    summary: 'A superseding record does not say what it adds, changes and removes.',
  },
  'duplicate-id': { ...UPKEEP, severity: 'warning', summary: 'Two records of one series have the same id.' },
  'trigger-unreadable': {
    ...UPKEEP,
    severity: 'warning',
    summary: 'A trigger can never fire, because its date or condition is unclear.',
  },
  'record-too-long': { ...UPKEEP, severity: 'warning', summary: 'A record is over the line limit of its template.' },
  'record-unclear': {
    ...UPKEEP,
    severity: 'notice',
    summary: "A record's date can be read in two ways, or its front matter not at all.",
  },
  'retirement-candidate': {
    heading: 'Decisions to retire',
    signal: 'decisions',
    severity: 'notice',
    queued: true,
    summary: 'A record no longer applies, and still stands among those that do.',
  },
  'retired-decision-cited': {
    heading: 'Code that cites a decision no longer in force',
    signal: 'decision-citations',
    severity: 'notice',
    summary: 'A source file cites a decision that is no longer in force.',
  },
  'guardian-malformed': {
    ...GUARDIAN,
    severity: 'warning',
    summary: 'A Decision Guardian entry has a severity, a date or rules that cannot be used.',
  },
  'guardian-glob-unmatched': {
    ...GUARDIAN,
    severity: 'warning',
    summary: 'A Decision Guardian entry guards a path where there is no file.',
  },
  'record-deleted': { ...RECORDS, severity: 'warning', summary: 'The pull request deletes a decision record.' },
  'record-renumbered': { ...RECORDS, severity: 'warning', summary: 'The pull request gives a record another id.' },
  'record-rewritten': {
    ...RECORDS,
    severity: 'warning',
    summary: 'The pull request changes what a record in force decides.',
  },
  'record-changed': {
    ...RECORDS,
    severity: 'notice',
    summary: 'The pull request adds a record, or changes its status or what it supersedes.',
  },
  'decision-governs': {
    ...POINTER,
    heading: 'Decisions that govern these files',
    summary: 'A decision in force covers a file that the pull request changes.',
  },
  'deferred-related': {
    ...POINTER,
    summary: 'An open deferred item names a decision or a file that the pull request touches.',
  },
})

export const finding = findingsOf(DECISION_RULES)
