import type { Verdict } from '../../../core/rule.js'
import { plural } from '../../../lib/words.js'

export const VERDICTS = {
  due: {
    does: (count) => `runs into ${plural(count, 'overdue review')} of a decision`,
    advice: 'Renew the decision or supersede it; this change may do either.',
  },
  guarded: {
    does: (count) => `touches code that ${plural(count, 'decision guards', 'decisions guard')}`,
    advice: 'Check that it keeps to what was decided.',
  },
  rewritten: {
    does: (count) => `rewrites ${plural(count, 'decision')} in force`,
    advice: 'Keep the old words and add an amendment, or supersede the record.',
  },
  deleted: {
    does: (count) => `deletes ${plural(count, 'decision record')}`,
    advice: 'Retire a record instead, so that its citations keep their meaning.',
  },
  renumbered: {
    does: (count) => `renumbers ${plural(count, 'decision record')}`,
    advice: 'Keep the old number.',
  },
  taken: {
    does: (count) => `uses ${plural(count, 'record id that is', 'record ids that are')} taken`,
    advice: 'Take the next free one.',
  },
  oneSided: {
    does: (count) => `leaves ${plural(count, 'replaced decision')} reading as in force`,
    advice: 'Mark the old record as superseded.',
  },
} satisfies Record<string, Verdict>
