import { defineRules } from './rule.js'

export const RADAR_RULES = defineRules({
  'radar-target': {
    severity: 'warning',
    heading: 'What keeps breaking',
    signal: 'radar',
    summary: 'A file or a class of defect was fixed again and again.',
  },
})
