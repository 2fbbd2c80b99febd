import { findingsOf } from '../../core/finding.js'
import { defineRules } from '../../core/rule.js'
import { deltasTogether, readyTogether } from './groups.js'

export const CHANGE_RULES = defineRules({
  'change-ready': {
    severity: 'warning',
    heading: 'Finished changes to archive',
    signal: 'changes',
    summary: 'A change is finished, and not yet archived.',
    why: 'It still reads as work in progress.',
    answer:
      'Tick its proposal, or run `archive <name>` or `archive --all`. There is no proposal while it shares a requirement or has unmerged work.',
    grouped: readyTogether,
  },
  'spec-delta-left': {
    severity: 'warning',
    heading: 'Deltas left in living specs',
    signal: 'changes',
    summary: 'A living OpenSpec spec holds a delta heading, which breaks later archives.',
    why: 'The next archive into that spec will fail or misplace text.',
    answer: 'Fold the block into `## Requirements`.',
    grouped: deltasTogether,
  },
  'change-overlap': {
    severity: 'notice',
    heading: 'Changes that alter the same requirement',
    signal: 'changes',
    summary: 'Several OpenSpec changes alter one requirement, so one archive can undo another.',
    why: 'The later archive overwrites the earlier one.',
    answer: "Archive one, then update the next one's delta.",
  },
  'change-stalled': {
    severity: 'notice',
    heading: 'Stalled changes',
    signal: 'change-ages',
    summary: 'No commit has touched an unfinished change for a long time.',
    why: 'It reads as work under way, and nobody is on it.',
    answer: 'Finish, pause or abandon it.',
  },
  'change-archived-unfinished': {
    severity: 'warning',
    heading: 'Changes archived with open tasks',
    signal: 'pull-request',
    summary: 'A pull request archives a change with open tasks, and records no reason.',
    why: 'The open work drops out of sight.',
    answer: 'Finish the tasks, or use `--force` or `--abandoned`.',
  },
  'change-finished': {
    severity: 'notice',
    heading: 'Changes that this finishes',
    signal: 'pull-request',
    summary: 'A pull request ticks the last task of a change.',
    why: 'Until it is archived, it reads as work in progress.',
    answer: 'Archive it.',
  },
})

export const finding = findingsOf(CHANGE_RULES)
