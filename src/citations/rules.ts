import { findingsOf } from '../core/finding.js'
import { defineRules, type Rule, type Verdict } from '../core/rule.js'
import { plural } from '../lib/words.js'
import { brokenTogether, deletedTogether, movedTogether } from './groups.js'

export const BREAKS_CITATIONS: Verdict = {
  does: (count) => `breaks ${plural(count, 'citation')}`,
  advice: 'Cite what is there now, or say that it is gone.',
}

export const CITATION_RULES = defineRules({
  'reference-deleted': {
    verdict: BREAKS_CITATIONS,
    severity: 'warning',
    heading: 'Documents that cite code that is gone',
    signal: 'catalog-drift',
    summary: 'A document cites a path that git shows was deleted.',
    why: 'The advice may have gone with it.',
    answer: 'Cite what replaced it, say that it was removed, or archive the entry.',
    varies:
      'a notice in an account of the past, for a path that git ignores, and in a scan for any unlinked path in a decision',
    grouped: deletedTogether,
    pilesUp: true,
  },
  'reference-moved': {
    verdict: BREAKS_CITATIONS,
    severity: 'warning',
    heading: 'Documents that cite code that moved',
    signal: 'catalog-drift',
    summary: 'A document cites a path that git shows was renamed.',
    why: 'Readers look in the wrong place.',
    answer: 'Tick the proposal or run `mend`; by hand where the rename is not safe.',
    varies:
      'a notice in an account of the past, for a path that git ignores, and in a scan for a folder, a bare name or an old or explained move in a decision',
    grouped: movedTogether,
    pilesUp: true,
  },
  'link-broken': {
    severity: 'warning',
    heading: 'Links that lead nowhere',
    signal: 'catalog-links',
    summary: 'A link into the repository, or a path in the front matter of a lesson, names a file that is not there.',
    why: 'A reader who follows it finds nothing.',
    answer: 'Correct or remove it. It is never rewritten.',
    varies:
      'a notice for an address that a page of the site may have chosen for itself, and for a path among the symptoms of a lesson',
    grouped: brokenTogether,
    pilesUp: true,
  },
  'decision-code-gone': {
    severity: 'notice',
    heading: 'Decisions whose code is gone',
    signal: 'decision-drift',
    summary: 'Every path that a decision in force cites once existed and was deleted.',
    why: 'The decision may govern nothing now.',
    answer: 'Check whether it still governs anything.',
  },
})

export const IDENTIFIER_GONE: Rule = {
  severity: 'notice',
  heading: 'Documents that quote names that left the code',
  signal: 'catalog-identifiers',
  summary: 'A guide or lesson quotes an identifier that was in the code when the line was written, and no longer is.',
  why: 'A reader will search for a name that is not there.',
  answer: 'Name what replaced it, or remove the mention.',
}

export const finding = findingsOf(CITATION_RULES)
