import { defineRules } from './rule.js'

export const RADAR_DELIVERY_RULES = defineRules({
  'guard-collision': {
    severity: 'warning',
    heading: 'Pull requests that would turn trunk red',
    signal: 'guard-reruns',
    summary: 'An open pull request, merged with trunk, fails a guard that is newer than its branch.',
  },
})
