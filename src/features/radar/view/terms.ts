import type { Term } from '../../../core/feature.js'

const MEANINGS: [RegExp, string][] = [
  [/\bWindow:/, 'The window is the span of recent commits that the radar reads.'],
  [/\btrunk\b/i, 'Trunk is the default branch.'],
  [/\bSOP\b/, 'An SOP is a team’s own written procedure for when CI keeps failing.'],
  [
    /\bLens \d/,
    'A lens is one way of reading the history: the first looks at the mix of work, the second at what keeps breaking.',
  ],
  [
    /\b(Grow|Run share)\b/,
    'Run is fixes and upkeep, Grow is new features, and Transform is work that a document declares a change of direction.',
  ],
  [/\bHarness\b/, 'Harness is commits that only plan or hand over work, such as those marked “plan” or “wip”.'],
  [/\brgt\b/, '“rgt” is the front-matter key by which a document declares its work as Run, Grow or Transform.'],
  [/\btargets?\b/i, 'A target is something that keeps being fixed, which the radar follows from run to run.'],
  [/\bseams?\b/i, 'A seam is a file that took several fixes on different days.'],
  [/\b(its|one|recent|chronic) class\b|\bclasses\b/i, 'A class is a set of issues that seem to report one defect.'],
  [/\bchronic\b/, 'Chronic means that it has kept being fixed over the last year.'],
  [/\bconcentrated authoring\b/i, 'Concentrated authoring is a file being written, and not one that keeps breaking.'],
  [/\bkinship\b/i, 'Kinship is the links by which project documents name each other’s issues as related.'],
  [/\bumbrellas?\b/i, 'An umbrella is one issue that gathers several bugs with the same cause.'],
  [/\bfalse.closes?\b/i, 'A false close is an issue that was closed while its defect remained.'],
  [/\bguards?\b/i, 'A guard is a test or lint check that CI runs.'],
  [/\bCI.churn\b/, 'CI churn is effort spent on keeping CI going instead of on the product.'],
  [
    /\bE[1-8]\b/,
    'E1 to E8 are the signs of CI churn: failing runs (E1), slow merges (E2), pull requests that collide (E3), a fast-growing test suite (E4), repeated fixes (E5), flaky runs (E6), tight timeouts (E7) and upkeep that crowds out other work (E8).',
  ],
  [/\bsignals?\b/i, 'A signal is one source of evidence.'],
]

export const RADAR_TERMS: Term[] = MEANINGS.map(([pattern, meaning]) => ({ pattern, meaning }))
