import type { Day } from '../../../lib/dates.js'
import { withoutMarkup } from '../../../lib/markdown/document.js'
import { clipped } from '../../../lib/words.js'
import { keyFor } from '../languages/match.js'
import type { DecisionStatus } from '../section.js'
import { readClaims, type Claim } from './claims.js'
import { successorsAfter } from './other-claims.js'
import { leadingReferences } from './references.js'
import { createdOn, type Dated } from './created.js'
import { readLabels, type Label } from './labels.js'
import { isInRetiredFolder, nameOfRecord, parseName, seriesOf, type RecordName } from './names.js'
import { keyOf, readOutline, type Heading, type Outline } from './outline.js'
import { statedStatus } from './status.js'

export interface Decision extends RecordName {
  path: string
  /** The whole file. */
  text: string
  title: string
  titleHeading?: Heading
  /** Where its header ends. Infinity when it has no section. */
  firstSectionLine: number
  series: string
  status: DecisionStatus
  /** Where it gives its status. */
  statusLabel?: Label
  inForce: boolean
  date: Day | null
  /** The date as the record writes it, usable or not. */
  writtenDate?: Dated
  claims: Claim[]
  outline: Outline
  labels: Label[]
  /** One of several records in its file. The outline then holds its own section alone. */
  sharesFile: boolean
  /** The id with which its title starts, where the path gives less: `ADR-WEB-0013` in `0013-queues.md`. */
  titleId?: Pick<RecordName, 'prefix' | 'serial'>
  /** It adds to the record whose id it carries, and is read for its triggers. */
  isCompanion?: boolean
}

const SECTION = keyFor('sectionHeading')
export const DECISION_HEADING = keyFor('decisionHeading')
const CONTEXT_HEADING = keyFor('contextHeading')
const LEADING_ID =
  /^(?:\[?(?:[a-z]+-)?ADR(?:-[a-z]+(?=-\d))?[-‐-― #]{0,2}\d[\d.-]*[a-z]?\]?\s*[-–—:.]?|\d{1,6}\s*(?:[.:]|[-–—]))\s+|^(?:ADR|Architectur(?:e|al) Decision Record):\s+/i
const PLACEHOLDER_TITLE = /^(\{[^}]*\}|\[[^\]]*\]|<[^>]*>|(short )?title( of .*)?)$/i
const TEMPLATE_TITLE = /^(\S+ ){0,4}template$|^template\b|\b(N{3,}|X{3,})\b/i
/** Each record of a shared file keeps the lines above it as blanks, so their number times the file's length is bounded. */
const MOST_LOG_LINES = 10_000_000
const LOG_ENTRY = /^\[?(ADR[-‐-― ]?\d{1,6})\b/i

function titleHeadingOf({ headings }: Outline): Heading | undefined {
  const [first] = headings
  return first &&
    !SECTION.test(keyOf(first.text.split(':')[0] ?? '')) &&
    (first.level <= 2 || LOG_ENTRY.test(first.text))
    ? first
    : undefined
}

function idIn(title: string, name: RecordName): Decision['titleId'] {
  if (name.serial !== undefined && !/^\W?[A-Za-z]+-(?!\d)|^\W?(?!ADR)[A-Z]+-/.test(title)) return undefined
  const [{ prefix = '', serial } = {}] = /^\W?\p{L}/u.test(title) ? leadingReferences(title).references : []
  const isKnown = serial === undefined || (serial === name.serial && prefix === name.prefix)
  return isKnown || (name.serial ?? serial) !== serial ? undefined : { prefix, serial }
}

function recordFrom(path: string, text: string, outline: Outline, name: RecordName, sharesFile: boolean): Decision {
  const titleHeading = titleHeadingOf(outline)
  const labels = readLabels(outline, titleHeading)
  const firstSectionLine = outline.headings.find((heading) => heading !== titleHeading)?.line ?? Infinity
  const claims = readClaims(outline, labels, firstSectionLine, name.serial)
  const stated = statedStatus(outline, labels, claims)
  if (stated.status === 'superseded' && stated.label) claims.push(...successorsAfter(outline, stated.label, claims))
  const hasBanner = claims.some(
    ({ direction, isPartial, isAtTop }) => direction === 'superseded-by' && isAtTop && !isPartial,
  )
  const status = stated.label === undefined && hasBanner ? 'superseded' : stated.status
  const writtenDate = createdOn(outline, labels, titleHeading)
  const statedTitle = labels.find(({ key, isOwn }) => isOwn && key === 'title')
  const title =
    (statedTitle?.form === 'front-matter' ? statedTitle.value : undefined) ||
    titleHeading?.text ||
    statedTitle?.value ||
    name.slug.replace(/[-_]+/g, ' ')
  return {
    path,
    text,
    titleHeading,
    firstSectionLine,
    status,
    writtenDate,
    claims,
    outline,
    labels,
    sharesFile,
    title: clipped(withoutMarkup(title.slice(0, 1000)).replace(LEADING_ID, ''), 200) || name.id,
    series: sharesFile ? path : seriesOf(path),
    titleId: idIn(title, name),
    statusLabel: stated.label,
    inForce: (status === 'accepted' || status === 'unknown') && !isInRetiredFolder(path),
    date: writtenDate?.day ?? name.day ?? null,
    // Last: in Node 20, keys that follow an opening spread give each object a shape of its own, which is slow.
    ...name,
  }
}

export function readRecord(path: string, text: string): Decision {
  return recordFrom(path, text, readOutline(path, text), nameOfRecord(path), false)
}

export function hasSteppedDown({ status }: Decision): boolean {
  return status === 'superseded' || status === 'deprecated'
}

export function isForge({ series }: Decision): boolean {
  return /(^|\/)\.forge\/adr$/.test(series)
}

export function hasSection({ outline }: Decision, key: RegExp): boolean {
  return outline.headings.some(({ text }) => key.test(keyOf(text)))
}

export function isWholeRecord(record: Decision): boolean {
  return hasSection(record, DECISION_HEADING) && hasSection(record, CONTEXT_HEADING)
}

/** Whether the content alone shows it to be a record. */
export function looksLikeRecord(record: Decision): boolean {
  const { statusLabel, status, serial } = record
  const hasMore = statusLabel !== undefined || serial !== undefined || hasSection(record, CONTEXT_HEADING)
  return status !== 'unknown' || (hasSection(record, DECISION_HEADING) && hasMore)
}

/** A file whose only mark is `adr` in its name must have more than one part of a record. */
export function isPlainlyRecord(record: Decision): boolean {
  const parts = [record.status !== 'unknown', hasSection(record, DECISION_HEADING), hasSection(record, CONTEXT_HEADING)]
  return parts.filter(Boolean).length > 1
}

/** A template can carry a believable status, and a real record can be about templates. Its title gives it away. */
export function isTemplate({ title, number, serial, day }: Decision): boolean {
  const isUnnumbered = number === 0 || (serial ?? day) === undefined
  return PLACEHOLDER_TITLE.test(title) || (isUnnumbered && TEMPLATE_TITLE.test(title))
}

/** The records of a file that holds many, each under a heading such as `ADR-001`. Undefined when they are too many. */
export function readLog(path: string, text: string): Decision[] | undefined {
  if (!/ADR[-‐-― ]?\d/i.test(text)) return []
  const { markup, lines, headings } = readOutline(path, text)
  const level = headings.find((heading) => LOG_ENTRY.test(heading.text))?.level ?? 0
  const starts = headings.flatMap((heading, at) => (heading.level <= level ? [{ ...heading, at }] : []))
  const entries = starts.flatMap((start, index) => {
    const id = start.level === level ? LOG_ENTRY.exec(start.text)?.[1] : undefined
    return id === undefined ? [] : [{ id, start, next: starts[index + 1] }]
  })
  if (entries.length * lines.length > MOST_LOG_LINES) return undefined
  return entries.map(({ id, start, next }) => {
    const section: Outline = {
      markup,
      frontMatter: { fields: [], fenceLine: 0, bodyLine: start.line },
      lines: lines.slice(0, next && next.line - 1).fill('', 0, start.line - 1),
      headings: headings.slice(start.at, next?.at).map((one) => ({ ...one, level: one.level - level + 1 })),
    }
    return recordFrom(path, text, section, parseName(id.replace(/[‐-―]/, '-')), true)
  })
}
