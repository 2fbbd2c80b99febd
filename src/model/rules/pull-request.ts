import { defineRules } from './rule.js'

export const PULL_REQUEST_RULES = defineRules({
  'decision-governs': {
    severity: 'notice',
    heading: 'Decisions that govern these files',
    signal: 'pull-request',
    summary: 'A decision in force covers a file that the pull request changes.',
  },
})
