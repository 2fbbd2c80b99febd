import { defineRules } from './rule.js'

export const CHANGE_RULES = defineRules({
  'change-ready': {
    severity: 'warning',
    heading: 'Finished changes to archive',
    signal: 'changes',
    summary: 'A change has passed its gate and is not archived.',
  },
})
