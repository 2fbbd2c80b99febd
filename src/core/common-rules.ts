import { findingsOf } from './finding.js'
import { defineRules } from './rule.js'

export const COMMON_RULES = defineRules({
  'report-edited': {
    heading: 'Stored reports',
    signal: 'pull-request',
    severity: 'warning',
    rank: 1,
    summary: 'The pull request edits or removes a stored report.',
    why: 'Later runs read stored reports.',
    answer: 'Leave it as it was.',
  },
  'config-invalid': {
    heading: 'Configuration',
    signal: 'pull-request',
    severity: 'warning',
    rank: 1,
    summary: 'The pull request leaves the configuration unreadable.',
    why: 'Every later run would fail.',
    answer: 'Correct the key named.',
  },
})

export const finding = findingsOf(COMMON_RULES)
