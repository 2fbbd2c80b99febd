import { findingsOf } from '../../core/finding.js'
import { defineRules, POINTER } from '../../core/rule.js'
import { listed, plural } from '../../lib/words.js'
import { firedTogether, omittedTogether, stalledTogether } from './groups.js'
import { VERDICTS } from './pull-request/verdicts.js'

const DUE = { heading: 'Decisions due for another look', signal: 'decisions' }
const LINKS = { heading: 'Supersede links to mend', signal: 'decisions' }
const UPKEEP = { heading: 'Records to tidy', signal: 'decisions' }
const RECORDS = { heading: 'Decision records that this changes', signal: 'pull-request', rank: 1 }
const GUARDIAN = { heading: 'Decision Guardian rules to mend', signal: 'decision-guardian' }

export const DECISION_RULES = defineRules({
  'trigger-fired': {
    ...DUE,
    verdict: VERDICTS.due,
    severity: 'warning',
    summary: 'A revisit trigger of a decision in force, or of a deferred item, has fired.',
    why: 'The decision was made for other conditions.',
    answer: 'Tick the proposal or run `renew`, or supersede the decision. Close a deferred item by its own box.',
    varies: 'warning; error on a pull request that rests on it',
    grouped: firedTogether,
  },
  'decision-stale': {
    ...DUE,
    severity: 'warning',
    summary: 'A record gives its own status as stale.',
    why: 'Its own author doubts it, and it still governs.',
    answer: 'Tick the proposal or run `renew`, or supersede it.',
  },
  'upstream-closed': {
    ...DUE,
    severity: 'warning',
    signal: 'issue-scripts',
    summary: 'An upstream issue that a script watches has closed.',
    why: 'The workaround that waited for it may go.',
    answer: 'Work through its checklist, and remove the script.',
  },
  'trigger-due-soon': {
    ...DUE,
    heading: 'Due soon',
    severity: 'notice',
    summary: 'A revisit date is near.',
    why: 'A review takes time to arrange.',
    answer: 'Plan the review.',
  },
  'supersede-one-sided': {
    ...LINKS,
    verdict: VERDICTS.oneSided,
    severity: 'warning',
    summary: 'An accepted record supersedes one that still reads as in force.',
    why: 'Readers follow the wrong one.',
    answer: 'Tick the proposal, or run `retire <id> --in-place`.',
  },
  'supersede-cycle': {
    ...LINKS,
    severity: 'warning',
    summary: 'Records supersede each other in a circle.',
    why: 'No record in the circle is in force.',
    answer: 'Remove the link that is wrong.',
  },
  'supersede-dangling': {
    ...LINKS,
    severity: 'warning',
    summary: 'A supersede link names no record that exists.',
    why: 'A reader cannot find what replaced the decision.',
    answer: 'Correct the link, or restore the record.',
    varies: 'warning or notice',
  },
  'supersede-unaccepted': {
    ...LINKS,
    severity: 'warning',
    summary: 'The successor of a record is not accepted.',
    why: 'It may be that neither record is in force.',
    answer: 'Run `accept` on the successor, or put the old one back in force.',
    varies: 'warning; notice while the old one stands',
  },
  'delta-spec-missing': {
    ...LINKS,
    severity: 'warning',
    summary: 'A superseding record does not say what it adds, changes and removes.',
    why: 'A reader must compare the two records to learn what changed.',
    answer: 'Add a `## Delta-spec` section.',
    varies: 'warning; notice for older records; error on a pull request',
  },
  'duplicate-id': {
    ...UPKEEP,
    verdict: VERDICTS.taken,
    severity: 'warning',
    summary: 'Two records of one series have the same id.',
    why: 'A citation of that id could mean either.',
    answer: 'Give the newer one a free number.',
    varies: "warning; notice when the folder's index says that the number is shared",
  },
  'index-outdated': {
    ...UPKEEP,
    severity: 'warning',
    grouped: omittedTogether,
    summary: "A folder's index lists most of its records, and omits this one.",
    why: 'Those who go by the index never find it.',
    answer: 'Tick the proposal, or run `mend`. If a tool generates the index, run that.',
  },
  'index-status-differs': {
    ...UPKEEP,
    severity: 'notice',
    summary: 'An index gives a record another status than the record itself.',
    why: 'A reader cannot tell whether it is in force.',
    answer: 'Correct the one that is wrong.',
  },
  'proposal-stalled': {
    heading: 'Proposals to settle',
    signal: 'proposal-ages',
    severity: 'notice',
    queued: true,
    rank: 3,
    grouped: stalledTogether,
    summary: 'A record has been proposed for 180 days or more, in a folder that is in use and where most are accepted.',
    why: 'Readers cannot tell whether it binds them.',
    answer: 'Run `accept` or `reject`. Dismiss it if it is open on purpose.',
  },
  'trigger-unreadable': {
    ...UPKEEP,
    severity: 'warning',
    summary:
      'A trigger can never fire, because its date or condition is unclear, or it names a path or dependency that never existed.',
    why: 'Nobody will be told when the decision needs another look.',
    answer: 'Write the date as `YYYY-MM-DD`, or correct the name.',
  },
  'record-too-long': {
    ...UPKEEP,
    severity: 'warning',
    summary: 'A record is over the line limit of its template.',
    why: 'It may hold several decisions.',
    answer: 'Split it.',
  },
  'record-unclear': {
    ...UPKEEP,
    severity: 'notice',
    summary: "A record's date can be read in two ways, or its front matter not at all.",
    why: 'Its dates or its status may be misread.',
    answer: 'Correct it.',
  },
  'retirement-candidate': {
    heading: 'Decisions to retire',
    signal: 'decisions',
    severity: 'notice',
    queued: true,
    summary: 'A record no longer applies, and still stands among those that do.',
    why: 'Readers must open it to learn that it no longer counts.',
    answer: 'Tick the proposal, or run `retire`.',
  },
  'retired-decision-cited': {
    heading: 'Code that cites a decision no longer in force',
    signal: 'decision-citations',
    severity: 'notice',
    summary: 'A source file cites a decision that is no longer in force.',
    why: 'The code gives a reason that no longer holds.',
    answer: 'Check it against the successor.',
  },
  'guardian-malformed': {
    ...GUARDIAN,
    severity: 'warning',
    summary: 'A Decision Guardian entry has a severity, a date or rules that cannot be used.',
    why: 'The entry guards less than it seems to.',
    answer: 'Correct it.',
  },
  'guardian-glob-unmatched': {
    ...GUARDIAN,
    severity: 'warning',
    summary: 'A Decision Guardian entry guards a path where there is no file.',
    why: 'The entry guards nothing there.',
    answer: 'Point it at the code, or archive it.',
  },
  'record-deleted': {
    ...RECORDS,
    verdict: VERDICTS.deleted,
    severity: 'warning',
    summary: 'The pull request deletes a decision record.',
    why: 'Its citations lose their meaning.',
    answer: 'Keep the file, and run `retire`.',
  },
  'record-renumbered': {
    ...RECORDS,
    verdict: VERDICTS.renumbered,
    severity: 'warning',
    summary: 'The pull request gives a record another id.',
    why: 'Citations of the old id lead nowhere.',
    answer: 'Keep the id.',
  },
  'record-rewritten': {
    ...RECORDS,
    verdict: VERDICTS.rewritten,
    severity: 'warning',
    summary: 'The pull request changes what a record in force decides.',
    why: 'That erases why things were done.',
    answer: 'Supersede it with a new record.',
  },
  'record-changed': {
    ...RECORDS,
    severity: 'notice',
    queued: true,
    grouped: (members) => ({
      message: `${members[0]?.group === 'moved' ? 'Moves' : 'Edits'} ${plural(members.length, 'record')}, and leaves their status as it was: ${listed(
        members.map(({ data }) => String(data?.id)),
        10,
      )}.`,
    }),
    summary: 'The pull request adds, edits, moves or withdraws a record.',
    why: 'A decision binds everyone, so a change to one deserves a second look.',
    answer: 'Check that this is meant.',
  },
  'decision-governs': {
    ...POINTER,
    verdict: VERDICTS.guarded,
    heading: 'Decisions that govern these files',
    summary: 'A decision in force covers a file that the pull request changes.',
    why: 'The change may go against it.',
    answer: 'Check the change against it.',
    varies:
      'notice, which opens a comment unless the record only cites the file; a Decision Guardian entry has its own',
  },
  'deferred-related': {
    ...POINTER,
    summary: 'An open deferred item names a decision or a file that the pull request touches.',
    why: 'It is cheapest while this code is open.',
    answer: 'Take it up now, if it fits.',
  },
})

export const finding = findingsOf(DECISION_RULES)
