// English names every term and every word that edits write, so the other languages take their keys from it.

/** Each term is the alternatives of a regular expression. Keys and headings are spelt as `keyOf` gives them. */
export const ENGLISH_TERMS = {
  statusKey: '(current|decision|adr)?status',
  // The words with which a status starts.
  proposed: 'proposed|proposal|draft|pending|wip|(in |under )?(review|consideration|discussion)',
  accepted:
    'accepted|approved|implemented|implementable|active|adopted|decided|agreed|ratified|amended|merged|shipped|done|completed?|in (force|effect)|final|stale',
  partlyInForce:
    '(partly|partially) (super[sc]ee?ded|implemented)|super[sc]eded [(]?(in part|partly|partial(ly)?)|super[sc]eded by [^.;:]{1,200}? [(]?(in part|partly|partially)(?=[).]|$)',
  rejected:
    'rejected|declined|withdrawn|abandoned|not (accepted|adopted|approved|pursued)|cancell?ed|discarded|dropped|dismissed|denied|won.?t (do|fix|implement)',
  deprecated:
    'deprecated|retired|obsoleted?|archived|reverted|reversed|revoked|rescinded|repealed|retracted|overturned|rolled back|migrated(?! from)|discontinued|decommissioned|outdated|inactive|void(ed)?|no longer (in force|in use|valid|applies|applicable|relevant|active|used)',
  superseded: '((provisionally|fully|effectively|now) )?super[sc]ee?ded|replaced',

  /** `retire` fills this key. The next is only read. */
  successorKey: '(super[sc]ee?ded|replaced)by',
  otherSuccessorKey: '(deprecated|obsoleted)by|successors?',
  predecessorKey: 'super[sc]edes|replaces|obsoletes',
  /** A sentence is searched for the two phrases only on a line that has one of these. */
  supersessionStem: 'super[sc]e|replace|deprecated|obsoleted',
  supersededByPhrase: String.raw`(super[sc]ee?ded|replaced|deprecated|obsoleted)( (on )?\d{4}-\d\d-\d\d)?[*_]{0,2}[ -](by|in favou?r of)`,
  supersedesPhrase: 'super[sc]edes|replaces',
  inPart: String.raw`\b(in part|part(ial)?ly|partial|parts? of|portions?|sections?|clauses?|aspects?|amend(s|ed)|except|on (the|this|that|one) [\w -]{0,40}point|with (respect|regard) to|as regards)\b|(?<!-)\bonly\b(?!-)|^['’]s\b|^\W{0,3}(for|on|regarding) (?!\d)`,
  part: 'half|parts?|portions?|sections?|clauses?|aspects?|paragraphs?|(phase|step|stage|point|item|rule|decision) #?[0-9]+',
  nothing: 'none|n/?a|null|nil|nothing|not (yet|applicable)|no (one|adr|record)|tb[dc]',
  and: 'and',

  /** As a record's first heading, these are no title. */
  sectionHeading:
    'status|context(andproblemstatement)?|decision(outcome)?|consequences|summary|what|why|description|changelog|background|metadata',
  /** Under these, a label speaks of the record itself. */
  aboutHeading:
    'meta(data)?|info(rmation)?|(document|decision|adr|record)(info(rmation)?|metadata|details|record)?|header|summary|overview|details|decisionoutcome|status.*|tldr',
  contextHeading: 'context.*',
  decisionHeading: '(the)?decision(outcome)?',
  summaryHeading: 'tldr|summary|what|description|abstract',
  changelogHeading: 'changelog|changehistory|(revision|version)?history|revisions',
  /** They tell of the past, or of what might be. */
  historyHeading: '.*(changelog|history|option|alternative|rollback|revisit).*',
  /** A path under these is part of an account of how things were, or of what was done then. */
  pastHeading:
    '(technical|historical|business|decision|problem)(context|background)|(context|background|consequences).*|.*consequences|problem(statement)?|compliance|files?(changed|modified|touched|created).*|(changed|modified)files',
  reasoningHeading: '(context|rationale|consequences|why|motivation|decisiondrivers).*',
  /** An edit under these leaves the decision as it was. */
  upkeepHeading:
    '(status|links|references|related|changelog|history|amend|update|addend|confirmation|moreinformation).*|notes?|.*(revisit|validuntil|affected).*',
  template: 'template',

  createdKey: 'created(on|at|date)?|creation(date)?|datecreated|started',
  dateKey: '(version)?date',
  decidedKey:
    'decided(on|at)?|decisiondate|dateofdecision|date(accepted|decided|proposed|documented)|(accepted|proposed|approved)(on|date)?|revdate',
  updatedKey: '(last)?(updated|revised)',
  /** The day on which a review is due. Of several under the second key, the latest stands. */
  reviewKey:
    '(review|revisit|reevaluate|reconsider|reassess)(by|on|after|due|before|at|deadline)(date|on|by)?|revisit(date|in)?|resubmission|(reevaluation|reassessment)(date|due)|(scheduled|planned|target)review(date)?|tobereviewedon|dueforreview',
  nextReviewKey:
    'next(scheduled|planned)?(review|revisit|reevaluation|reassessment)(date|due|by|on|at|scheduled)?(date)?',
  lastReviewKey: 'last(review(ed)?|revisited)(on|at|date)?|reviewed(on|at|date)?|date(last)?reviewed',
  intervalKey: 'review(in|every|interval|cycle|cadence|frequency|period|schedule)|revisitevery',
  reviewHeading:
    '(next|decision|future)?(review|revisit|reevaluation)(dates?|schedule|plan|timeline|cycle|cadence|and.*)?',
  afterDay: 'st|nd|rd|th',
  beforeMonth: 'of',
}

export type Term = keyof typeof ENGLISH_TERMS | 'beforeYear' | 'afterYear' | 'afterMonth'

/** What an edit writes. Each word must be one that the terms above read. */
export const ENGLISH_WORDING = {
  status: 'Status',
  accepted: 'Accepted',
  rejected: 'Rejected',
  superseded: 'Superseded',
  by: 'by',
  deprecated: 'Deprecated',
  was: 'was:',
  lastReview: 'Last reviewed',
  nextReview: 'Next review',
  wasDue: 'was due',
  renewed: 'renewed',
}

export type Wording = typeof ENGLISH_WORDING
