import { isPlainObject } from 'es-toolkit'
import { fieldOf, type FrontMatter } from '../../../lib/markdown/front-matter.js'
import { clipped } from '../../../lib/words.js'
import { writtenFor } from '../languages/match.js'
import type { Claim } from './claims.js'
import type { Label } from './labels.js'
import { keyOf, linesUnder, wrappedText, type Outline } from './outline.js'
import { leadingReferences } from './references.js'

// Supersession that is stated with no verb.

export interface Link {
  target: string
  relation: string
  /** forgeplan writes `relation`, and in either direction. Other tools write `kind`, and mean what they say. */
  isDirected: boolean
  line: number
}

const DIRECTIONS: Partial<Record<string, Claim['direction']>> = {
  supersedes: 'supersedes',
  supersededby: 'superseded-by',
}
/** From the start of a status to where its successor may stand. */
const STATUS_LEAD = /^\P{L}*\p{L}+(?:[\s*_,;:.(—–→>-]|\)|(?:on |in )?\d{4}-\d\d-\d\d(?![-_.]\p{L}))*/u
/** Of a row of boxes, the last choice that is ticked. */
const TICKED_CHOICE = /.*(?:\[[xX✓✔]\]|[☑☒])(.*?)(?:\[ \]|☐|$)/
const BY = new RegExp(String.raw`^${writtenFor('by')}:? `, 'i')
const POINTING = /^\W*?(?:(?:please )?see(?: also)?|refer to|now|with|through|via|voir|siehe|ver)\b[\s:]*/i

/** As in `links: { supersedes: [1] }`. */
function byRelation(value: unknown): unknown[] {
  return Object.entries(isPlainObject(value) ? value : {}).flatMap(([kind, targets]: [string, unknown]) =>
    [targets].flat().map((target) => ({ kind, target })),
  )
}

/** Front matter's `links` or `relations`: a list of targets, each with its relation. */
export function readLinks(frontMatter: FrontMatter): Link[] {
  const field = fieldOf(frontMatter, 'links') ?? fieldOf(frontMatter, 'relations')
  const items: unknown[] = Array.isArray(field?.value) ? field.value : byRelation(field?.value)
  return items.flatMap((item) => {
    const { id, target = id, relation, kind, type, rel } = (item ?? {}) as Record<string, unknown>
    const word = relation ?? kind ?? type ?? rel
    return typeof target === 'string' && typeof word === 'string'
      ? [{ target, relation: word.toLowerCase(), isDirected: relation === undefined, line: field?.line ?? 1 }]
      : []
  })
}

export function linkedClaims(frontMatter: FrontMatter): Omit<Claim, 'isAtTop'>[] {
  return readLinks(frontMatter).flatMap(({ target, relation, isDirected, line }) => {
    const stated = Object.hasOwn(DIRECTIONS, keyOf(relation)) ? DIRECTIONS[keyOf(relation)] : undefined
    if (!stated) return []
    const direction = stated === 'supersedes' && !isDirected ? 'either' : stated
    const quote = clipped(`${stated.replace('-', ' ')}: ${target}`)
    return leadingReferences(target).references.map((reference) => ({
      direction,
      reference,
      isPartial: false,
      line,
      quote,
    }))
  })
}

/** The successors of a superseded record that names them without "by", as in `Superseded, see ADR-9`. */
export function successorsAfter(outline: Outline, label: Label, claims: readonly Claim[]): Claim[] {
  if (claims.some(({ direction }) => direction !== 'supersedes')) return []
  const { line, value, heading, form } = label
  const isSection = form === 'section' && heading
  const written = isSection ? wrappedText(outline, line) : value
  const status = TICKED_CHOICE.exec(written)?.[1] ?? written
  const below = isSection ? linesUnder(outline, heading, { ownOnly: true }).find((one) => one.line > line) : undefined
  const said = status.replace(STATUS_LEAD, '')
  // No sentence is read beside a box, so its "by" points as "see" does.
  const rest =
    (status === written ? said : said.replace(BY, 'see ')) ||
    (POINTING.test(below?.text ?? '') ? (below?.text ?? '') : '')
  return (
    leadingReferences(rest.replace(POINTING, ''))
      // A number alone may be a year.
      .references.filter(
        ({ file, title, serial }) => (file ?? (title && serial)) !== undefined || (POINTING.test(rest) && serial),
      )
      .map((reference) => ({
        direction: 'superseded-by',
        reference,
        isPartial: false,
        isAtTop: false,
        line,
        quote: clipped(status),
      }))
  )
}
