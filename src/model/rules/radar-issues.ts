import { defineRules } from './rule.js'

export const RADAR_ISSUE_RULES = defineRules({
  'regression-unguarded': {
    severity: 'notice',
    heading: 'Came back with no guard',
    signal: 'false-closes',
    summary: 'A defect returned after a fix that changed no test or CI file.',
  },
})
