import { findingsOf } from '../../core/finding.js'
import { defineRules, POINTER } from '../../core/rule.js'

export const RADAR_RULES = defineRules({
  'radar-target': {
    severity: 'warning',
    heading: 'What keeps breaking',
    signal: 'radar',
    summary: 'A file or a class of defect was fixed again and again.',
  },
  'regression-unguarded': {
    severity: 'notice',
    heading: 'Came back with no guard',
    signal: 'false-closes',
    summary: 'A defect returned after a fix that changed no test or CI file.',
  },
  'guard-collision': {
    severity: 'warning',
    heading: 'Pull requests that would turn trunk red',
    signal: 'guard-reruns',
    summary: 'An open pull request, merged with trunk, fails a guard that is newer than its branch.',
  },
  'radar-target-touched': { ...POINTER, summary: 'The pull request changes a file of an open radar target.' },
})

export const finding = findingsOf(RADAR_RULES)
