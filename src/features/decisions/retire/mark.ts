import { Refusal } from '../../../lib/errors.js'
import { applySplices, type Splice } from '../../../lib/splice.js'
import type { Lookup } from '../lookup.js'
import type { Label } from '../reading/labels.js'
import { hasSteppedDown, isForge, readLog, readRecord, type Decision } from '../reading/record.js'
import { headerBadge, STATUS_KEY, statusIn } from '../reading/status.js'
import { addStatus, belowTitle, markLabel, paragraphAt, rewriteValue } from './body.js'
import { statusBoxes, tickStatus } from './boxes.js'
import { statusWordings } from './language.js'
import { markFrontMatter } from './front-matter.js'
import { spellings, statusText, type Marking, type NewStatus } from './wording.js'

/** Why a record is retired. */
export type Cause = { successor: Decision } | { successor?: undefined; reason: string }

interface Dialect {
  fits(marking: Marking): boolean
  /** The edits worth trying, the best first. */
  attempts(marking: Marking): Splice[][]
}

function statusLabels({ labels }: Decision): Label[] {
  return labels.filter(({ key, isOwn }) => isOwn && STATUS_KEY.test(key))
}

function forgeLine(record: Decision): Label | undefined {
  return statusLabels(record).find(({ form, heading }) => form === 'line' && !heading)
}

/** `.forge` wants its own line under the title, whatever a Status section says. */
export function lacksForgeLine(record: Decision): boolean {
  return isForge(record) && !/^(superseded|retired)/i.test(forgeLine(record)?.value ?? '')
}

function markForge(marking: Marking): Splice[] {
  const { record, successor } = marking
  const status = { word: successor ? 'Superseded' : 'Retired', rest: statusText(marking).rest }
  const line = forgeLine(record)
  const others = statusLabels(record).filter(
    (label) => label.form === 'section' && statusIn(label.value) !== (successor ? 'superseded' : 'deprecated'),
  )
  return [
    ...(line?.value
      ? rewriteValue(marking, line, status, true)
      : [paragraphAt(record, belowTitle(record), `Status: ${status.word}${status.rest}`)]),
    ...(hasSteppedDown(record) && !successor ? [] : others.slice(0, 1)).flatMap((label) =>
      rewriteValue(marking, label, statusText(marking, label), true),
    ),
    ...(record.statusLabel?.form === 'front-matter' ? markFrontMatter(marking, record.statusLabel) : []),
  ]
}

/** A second statement of the same status would contradict the first afterwards. */
function markEcho(marking: Marking): Splice[] {
  const { record } = marking
  const echo = statusLabels(record).find(
    (label) => label.form !== 'front-matter' && label.line !== record.statusLabel?.line,
  )
  const boxes = echo ? statusBoxes(record, echo) : []
  if (boxes.length > 0) return tickStatus(marking, boxes)
  const agrees = echo && (echo.heading?.level ?? 0) <= 2 && statusIn(echo.value) === record.status
  return agrees ? rewriteValue(marking, echo, statusText(marking, echo), true) : []
}

function markSection(marking: Marking, section: Label): Splice[][] {
  const { record } = marking
  // The section may hold a label or a table, and not the value itself.
  const inner = statusLabels(record).find(
    ({ form, line, value }) => form !== 'section' && line === section.line && value,
  )
  const { word, rest } = statusText(marking, { ...section, value: '' })
  const above = [paragraphAt(record, section.heading?.bodyLine ?? section.line, word + rest)]
  // A short first line is the status even where its word is one that we do not know.
  const first = statusLabels(record).find(({ heading }) => heading === section.heading)
  const isUnknownWord = first && first.value.length <= 30 && !/[:|]/.test(first.value) && !statusIn(first.value)
  const isKnown = record.status !== 'unknown' && !section.value.startsWith('|')
  const values = [isUnknownWord && first, isKnown && (inner ?? section)]
  return [...values.flatMap((label) => (label ? [markLabel(marking, label, true)] : [])), above]
}

function markStated(marking: Marking): Splice[][] {
  const label = marking.record.statusLabel
  if (!label) return []
  if (label.form === 'section') return markSection(marking, label)
  if (label.form === 'front-matter') return [[...markFrontMatter(marking, label), ...markEcho(marking)]]
  const echo = markEcho(marking)
  return [true, false].map((keepsOld) => [...markLabel(marking, label, keepsOld), ...echo])
}

/** A badge that repeats the status in a picture. */
function markBadge(marking: Marking): Splice[] {
  const { outline, status, statusLabel } = marking.record
  const badge = headerBadge(outline)
  const isLabel =
    badge && (statusLabel?.line === badge.line || statusLabels(marking.record).some(({ line }) => line === badge.line))
  if (!badge || isLabel || statusIn(badge.value) !== status) return []
  return rewriteValue(marking, badge, { ...statusText(marking), rest: '' }, true)
}

/** The first that fits. */
const DIALECTS: Dialect[] = [
  {
    fits: ({ record, status }) => isForge(record) && (status === 'superseded' || status === 'deprecated'),
    attempts: (marking) => [markForge(marking)],
  },
  { fits: ({ record }) => statusBoxes(record).length > 0, attempts: (marking) => [tickStatus(marking)] },
  { fits: ({ record }) => record.statusLabel !== undefined, attempts: markStated },
  {
    fits: ({ record }) => record.outline.frontMatter.fenceLine > 0,
    attempts: (marking) => [
      markFrontMatter(
        marking,
        statusLabels(marking.record).find(({ form }) => form === 'front-matter'),
      ),
    ],
  },
  { fits: () => true, attempts: (marking) => [addStatus(marking)] },
]

export function readAgain(record: Decision, splices: readonly Splice[]): Decision | undefined {
  const text = applySplices(record.text, splices)
  return record.sharesFile
    ? readLog(record.path, text)?.find(({ id }) => id === record.id)
    : readRecord(record.path, text)
}

/** Whether a record itself says that this one supersedes it. Its links are read from `path`. */
export function namesSuccessor(record: Decision, successor: Decision, lookup: Lookup, path = record.path): boolean {
  return record.claims.some(({ direction, isPartial, reference }) => {
    const found = lookup(reference, reference.file === undefined ? record.path : path)
    return direction !== 'supersedes' && !isPartial && found.length === 1 && found[0] === successor
  })
}

/** The edit that marks a record which will be at `path`. It is read again, and refused unless it says what it should. */
export function markStatus(
  record: Decision,
  wanted: NewStatus,
  { peers, lookup, path = record.path }: { peers: readonly Decision[]; lookup: Lookup; path?: string },
): Splice[] {
  const { status, successor } = wanted
  const markings = statusWordings(record).flatMap((wording): Marking[] =>
    wanted.successor
      ? spellings(record, path, wanted.successor).map((reference) => ({ record, peers, wording, ...wanted, reference }))
      : [{ record, peers, wording, ...wanted }],
  )
  const verified = markings
    .flatMap((marking) =>
      (DIALECTS.find((one) => one.fits(marking))?.attempts(marking) ?? []).map((splices) => [
        ...splices,
        ...markBadge(marking),
      ]),
    )
    .find((splices) => {
      const marked = splices.length > 0 ? readAgain(record, splices) : undefined
      if (!marked) return false
      if (status === 'deprecated') return hasSteppedDown(marked)
      return marked.status === status && (!successor || namesSuccessor(marked, successor, lookup, path))
    })
  if (verified) return verified
  const where = record.statusLabel ? `${record.path}:${record.statusLabel.line}` : record.path
  throw new Refusal(
    `${where} would not read as ${status}${successor ? ` by ${successor.id}` : ''} after the edit, so nothing was changed. Mark it by hand, then run this again.`,
  )
}
