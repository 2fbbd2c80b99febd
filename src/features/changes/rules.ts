import { findingsOf } from '../../core/finding.js'
import { defineRules } from '../../core/rule.js'

export const CHANGE_RULES = defineRules({
  'change-ready': {
    severity: 'warning',
    heading: 'Finished changes to archive',
    signal: 'changes',
    summary: 'A change has passed its gate and is not archived.',
  },
  'spec-delta-left': {
    severity: 'warning',
    heading: 'Deltas left in living specs',
    signal: 'changes',
    summary: 'A living OpenSpec spec holds a delta heading, which breaks later archives.',
  },
  'change-overlap': {
    severity: 'notice',
    heading: 'Changes that alter the same requirement',
    signal: 'changes',
    summary: 'Several OpenSpec changes alter one requirement, so one archive can undo another.',
  },
  'change-stalled': {
    severity: 'notice',
    heading: 'Stalled changes',
    signal: 'change-ages',
    summary: 'No commit has touched an unfinished change for a long time.',
  },
  'change-archived-unfinished': {
    severity: 'warning',
    heading: 'Changes archived with open tasks',
    signal: 'pull-request',
    summary: 'A pull request archives a change with open tasks, and records no reason.',
  },
  'change-finished': {
    severity: 'notice',
    heading: 'Changes that this finishes',
    signal: 'pull-request',
    summary: 'A pull request ticks the last task of a change.',
  },
})

export const finding = findingsOf(CHANGE_RULES)
