import type { Day } from '../../../lib/dates.js'
import { keyFor, writtenFor } from '../languages/match.js'
import type { Label } from '../reading/labels.js'
import type { Decision } from '../reading/record.js'
import { remark } from '../retire/wording.js'
import { isEmpty, isInLog, ISO_DAY, isText, withDay, type Renewal } from './dates.js'

const LAST_REVIEW = keyFor('lastReviewKey')
const OUR_DUE = new RegExp(String.raw`(?<=\(|^)${writtenFor('wasDue')} ${ISO_DAY}(?:; )?`)

/** The label that a review updates. A bare `Reviewed:` in the body may be the day on which the proposal was. */
export function lastReviewLabel(record: Decision): Label | undefined {
  const takesReview = (label: Label): boolean => {
    const { form, key, value } = label
    if (form === 'front-matter') return isText(record, label) && withDay(value, '') !== undefined
    const namesNext = /\bnext\b.*\d{4}/i.test(value.replace(/\(.*/, ''))
    return (value !== '' || isEmpty(record, label)) && !/^(date)?reviewed/.test(key) && !namesNext
  }
  return record.labels.find(
    (label) => LAST_REVIEW.test(label.key) && !isInLog(record, label, LAST_REVIEW) && takesReview(label),
  )
}

/** What a review found: the date that it answers, and the reviewer's note. */
export function findingsOfReview({ wording, review }: Renewal, wasDue: Day | undefined): string {
  return [wasDue && `${wording.wasDue} ${wasDue}`, review?.note].filter(Boolean).join('; ')
}

/** What people wrote at earlier reviews stays behind the latest one. Dates alone make way. */
export function reviewValue(renewal: Renewal, found: string, form: Label['form'], old = ''): string {
  const { record, wording, today } = renewal
  const said = found === '' ? '' : ` ${remark(record, found, form)}`
  if (old.startsWith(today + said)) return old
  const note = renewal.review?.note
  const earlier = old
    .replace(OUR_DUE, '')
    .replace(note === undefined ? ' ()' : ` ${remark(record, note, form)}`, '')
    .replace(' ()', '')
    .replace(new RegExp(`^${ISO_DAY}; ${writtenFor('was')} `), '')
  const alone = earlier.includes('; ') ? undefined : withDay(earlier, today)
  return alone === undefined ? `${today}${said}; ${wording.was} ${earlier}` : alone + said
}
