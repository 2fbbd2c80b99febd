import { withoutMarkup } from '../../../markdown/document.js'
import type { Day } from '../../../model/dates.js'
import type { DecisionStatus } from '../../../model/sections/decisions.js'
import { clipped } from '../../../model/words.js'
import { readClaims, type Claim } from './claims.js'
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
}

const SECTION =
  /^(statu[st]|context(e|andproblemstatement)?|d[eé]cision(outcome)?|consequences|summary|what|why|description|changelog|background|metadata)$/
export const DECISION_HEADING = /^(the)?(d[eé]cision(outcome)?|decisão|decisión|entscheidung|решение|결정|决策|決定)$/
const LEADING_ID =
  /^(?:\[?(?:[a-z]+-)?ADR(?:-[a-z]+(?=-\d))?[-‐-― #]{0,2}\d[\d.-]*[a-z]?\]?\s*[-–—:.]?|\d{1,6}\s*(?:[.:]|[-–—]))\s+|^ADR:\s+/i
const LOG_ENTRY = /^\[?(ADR[-‐-― ]?\d{1,6})\b/i

function titleHeadingOf({ headings }: Outline): Heading | undefined {
  const [first] = headings
  return first &&
    !SECTION.test(keyOf(first.text.split(':')[0] ?? '')) &&
    (first.level <= 2 || LOG_ENTRY.test(first.text))
    ? first
    : undefined
}

function recordFrom(path: string, text: string, outline: Outline, name: RecordName, sharesFile: boolean): Decision {
  const titleHeading = titleHeadingOf(outline)
  const labels = readLabels(outline, titleHeading)
  const firstSection = outline.headings.find((heading) => heading !== titleHeading)?.line ?? Infinity
  const claims = readClaims(outline, labels, firstSection)
  const stated = statedStatus(outline, labels)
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
    ...{ path, text, titleHeading, status, writtenDate, claims, outline, labels, sharesFile },
    title: clipped(withoutMarkup(title.slice(0, 1000)).replace(LEADING_ID, ''), 200) || name.id,
    series: sharesFile ? path : seriesOf(path),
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

/** Whether the content alone shows it to be a record. */
export function looksLikeRecord({ statusLabel, status, outline, serial }: Decision): boolean {
  const hasDecision = outline.headings.some(({ text }) => DECISION_HEADING.test(keyOf(text)))
  return (
    status !== 'unknown' ||
    (hasDecision &&
      (statusLabel !== undefined ||
        serial !== undefined ||
        outline.headings.some(({ text }) => /^context/i.test(keyOf(text)))))
  )
}

/** A template can carry a believable status, and a real record can be about templates. Its title gives it away. */
export function isTemplate({ title, number, serial, day }: Decision): boolean {
  const isUnnumbered = number === 0 || (serial ?? day) === undefined
  return (
    /^(\{[^}]*\}|\[[^\]]*\]|<[^>]*>|(short )?title( of .*)?)$/i.test(title) ||
    (isUnnumbered && /^(\S+ ){0,4}template$|^template\b|\b(N{3,}|X{3,})\b/i.test(title))
  )
}

/** The records of a file that holds many, each under a heading such as `ADR-001`. */
export function readLog(path: string, text: string): Decision[] {
  const outline = readOutline(path, text)
  const level = outline.headings.find((heading) => LOG_ENTRY.test(heading.text))?.level
  const starts = outline.headings.filter((heading) => heading.level <= (level ?? 0))
  return starts.slice(0, 1000).flatMap((start, index) => {
    const id = start.level === level ? LOG_ENTRY.exec(start.text)?.[1] : undefined
    if (id === undefined) return []
    const end = starts[index + 1]?.line ?? outline.lines.length + 1
    const section: Outline = {
      markup: outline.markup,
      frontMatter: { fields: [], fenceLine: 0, bodyLine: start.line },
      lines: outline.lines.slice(0, end - 1).fill('', 0, start.line - 1),
      headings: outline.headings
        .filter(({ line }) => line >= start.line && line < end)
        .map((one) => ({ ...one, level: one.level - start.level + 1 })),
    }
    return [recordFrom(path, text, section, parseName(id.replace(/[‐-―]/, '-')), true)]
  })
}
