import { defineRules } from './rule.js'

export const DECISION_RULES = defineRules({
  'trigger-fired': {
    severity: 'warning',
    heading: 'Decisions due for another look',
    signal: 'decisions',
    summary: 'A revisit trigger of a decision in force has fired.',
  },
})
