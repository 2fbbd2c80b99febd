import { findingsOf } from './finding.js'
import { defineRules } from './rule.js'

export const COMMON_RULES = defineRules({
  'report-edited': {
    heading: 'Stored reports',
    signal: 'pull-request',
    severity: 'warning',
    rank: 1,
    summary: 'The pull request edits or removes a stored report.',
  },
  'config-invalid': {
    heading: 'Configuration',
    signal: 'pull-request',
    severity: 'warning',
    rank: 1,
    summary: 'The pull request leaves the configuration unreadable.',
  },
})

export const finding = findingsOf(COMMON_RULES)
