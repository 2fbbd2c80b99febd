import { termsOf } from '../../../lib/terms.js'
import { wordsFor } from '../languages/match.js'
import { serialOf } from './names.js'
import { CITED_ID, type Reference } from './references.js'

// Whom a sentence on supersession is about, and whether it means all of a record.

export const PARTIAL = new RegExp(`§|${wordsFor('inPart')}`, 'i')
/** As in "the caching half of" or "Phase 2 of". */
export const PART = new RegExp(String.raw`§|\b${wordsFor('part')}\b`, 'i')
/** A record that is named earlier in the sentence, as in "ADR-3 (superseded by ADR-9)". */
const NAMED_RECORD = /(?:\bADR(?:-[a-z]+)?\W{0,2}\d|\]\([^)]*\)|\b(?:\d{3,}|\d{4}-\d\d-\d\d)-[a-z])(?:[^.]|\.\w)*$/i
/** What a template, or a record that stands, has in the place of a successor. */
export const NO_RECORD = new RegExp(
  String.raw`^[\s:*_\x60([]*(?:${wordsFor('nothing')}(?![\p{L}\d])|[-–—/]+[\s*_)\]]*(?:$|[(|·])|(?:ADR\W?)?(?:x{3,}|n{3,})|[{<](?!<|a |https?:))`,
  'iu',
)

/** Whether the words before a verb make some other record its subject. */
export function isAboutAnother(before: string, ownSerial?: string): boolean {
  const named = NAMED_RECORD.exec(before)?.[0]
  if (named === undefined) return false
  const cited = [...named.matchAll(new RegExp(CITED_ID, 'gi'))].at(-1)?.[2]
  return cited === undefined || serialOf(cited) !== ownSerial
}

/** Whether a link's own text names a part, as `[the caching portions of ADR-1](…)` does. A cited title limits nothing. */
export function linksToPart({ title = '' }: Reference): boolean {
  const id = CITED_ID.exec(title)
  if (!id) return new RegExp(`${PART.source}[^:]{0,12} of `, 'i').test(title) && /^\p{Ll}/u.test(title)
  const [before, after] = [title.slice(0, id.index), title.slice(id.index + id[0].length)]
  return (
    PART.test(before) ||
    PARTIAL.test(before) ||
    /^(['’]s\b|,? ?(§|(section|phase|part|step) \d))|\(.*\b(only|in part)\)/i.test(after)
  )
}

/** Whether the words in brackets after a reference pick one of the several decisions that its record's title lists. */
export function picksFromTitle({ aside = '' }: Reference, title: string): boolean {
  const said = new Set(termsOf(aside))
  const isNamed = title.split(/; | \+ |, (?:and|plus) /).map((clause) => termsOf(clause).some((term) => said.has(term)))
  return isNamed.includes(true) && isNamed.includes(false)
}
