import { findingsOf } from '../../core/finding.js'
import { defineRules, POINTER } from '../../core/rule.js'

export const RADAR_RULES = defineRules({
  'radar-target': {
    severity: 'warning',
    heading: 'What keeps breaking',
    signal: 'radar',
    summary: 'One file, or one kind of defect, was fixed again and again.',
    why: 'One cause may be taking many fixes.',
    varies:
      'A warning for a red trunk, for a change that bug reports cite, and where the fixes share a word and rewrite each other. Otherwise a notice, unless `radar.checklist` is `all`.',
    answer:
      'Mend what the fixes have in common, add a test for it, and name the id in that commit or pull request. If it is about a failing workflow that does not test the default branch, list that under `radar.ignoredWorkflows`.',
  },
  'regression-unguarded': {
    severity: 'notice',
    heading: 'Came back with no guard',
    signal: 'false-closes',
    summary: 'A defect returned after a fix that changed no test or CI file.',
    why: 'Nothing fails when it returns again.',
    answer: 'Add such a check with the next fix.',
  },
  'guard-collision': {
    severity: 'warning',
    heading: 'Pull requests that would turn trunk red',
    signal: 'guard-reruns',
    summary: 'An open pull request, merged with trunk, fails a guard that is newer than its branch.',
    why: 'Trunk turns red when it lands.',
    answer: 'Update the branch and fix the line named, or close it.',
  },
  'radar-target-touched': {
    ...POINTER,
    summary: 'The pull request changes a file of an open radar target.',
    why: 'This change may be its lasting fix, or its next fault.',
    answer: 'If this is the lasting fix, name the target.',
  },
})

export const finding = findingsOf(RADAR_RULES)
