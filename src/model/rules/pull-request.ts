import { defineRules } from './rule.js'

const RECORDS = { heading: 'Decision records that this changes', signal: 'pull-request' }
const HELP = { heading: 'Worth knowing', signal: 'pull-request', severity: 'notice' } as const

export const PULL_REQUEST_RULES = defineRules({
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
  'report-edited': {
    heading: 'Stored reports',
    signal: 'pull-request',
    severity: 'warning',
    summary: 'The pull request edits or removes a stored report.',
  },
  'config-invalid': {
    heading: 'Configuration',
    signal: 'pull-request',
    severity: 'warning',
    summary: 'The pull request leaves the configuration unreadable.',
  },
  'decision-governs': {
    severity: 'notice',
    heading: 'Decisions that govern these files',
    signal: 'pull-request',
    summary: 'A decision in force covers a file that the pull request changes.',
  },
  'deferred-related': {
    ...HELP,
    summary: 'An open deferred item names a decision or a file that the pull request touches.',
  },
  'lesson-relevant': { ...HELP, summary: 'A lesson was written about a file that the pull request changes.' },
  'radar-target-touched': { ...HELP, summary: 'The pull request changes a file of an open radar target.' },
})
