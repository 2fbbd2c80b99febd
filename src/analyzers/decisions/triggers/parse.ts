import { withoutMarkup } from '../../../markdown/document.js'
import { uniqueBy } from '../../../model/collections.js'
import type { TriggerSummary } from '../../../model/sections/decisions.js'
import type { Label } from '../reading/labels.js'
import { BULLET, linesUnder, wrappedText, type Line, type Outline } from '../reading/outline.js'
import type { Decision } from '../reading/record.js'
import {
  dateCondition,
  dependencyCondition,
  fileCondition,
  issueCondition,
  proseCondition,
  type Condition,
} from './conditions.js'

export interface Trigger {
  kind: TriggerSummary['kind']
  /** A checkbox row, a labelled date, or an item of prose. */
  form: 'row' | 'label' | 'prose'
  line: number
  text: string
  isTicked: boolean
  isUnfilled: boolean
  condition?: Condition
}

/** `Type` marks a decision's trigger, where a tick means fired. `Kind` marks a deferred item, where it means closed. */
export interface Row {
  key: 'type' | 'kind'
  word: string
  line: number
  text: string
  isTicked: boolean
}

const ROW =
  /^[\s>]*[-*+]\s+\[([ x]?)\]\s+[*_]{0,2}(type|kind)\s?(?:[*_]{0,2}\s?:|:[*_]{0,2})[*_]{0,2}\s*[`*]{0,2}([a-z]+)[`*]{0,2}\s*(?:[-‐-―−:]+\s*|$)(.*)/i
const CONDITIONS: Partial<Record<string, (text: string) => Condition | undefined>> = {
  date: dateCondition,
  issue: issueCondition,
  dependency: dependencyCondition,
  file: fileCondition,
  metric: () => undefined,
  event: () => undefined,
}
/** Not `review date`, which mostly records a review that took place. */
const DUE_KEY =
  /^((review|revisit|reevaluate|reconsider)(by|on|after|due|before|at)(date)?|next(review|revisit)(date|due|by|on)?|revisit(date)?|sunset(date)?)$/
const EXPIRY_KEY = /^(valid(until|till|through)|expires(on|at)?|expir(y|ation)(date)?)$/
const REVISIT_HEADING =
  /\b(revisit|reconsider|re-?evaluat|refresh triggers?|review (triggers?|criteria|conditions)|when to review)/i
const REVISIT_KEY =
  /^((revisit|reconsider|reevaluate)(if|when|once|triggers?|criteria|conditions)|(refresh|review)triggers?)/
const REVISIT_WORD = /revisit|reconsider|re-?evaluate|triggers/i
const REVISIT_LINE =
  /^[\s>*_-]*(?:revisit|reconsider|re-?evaluate)(?: this(?: decision| ADR)?)?[*_]* (?:(?:if|when|once)\b[*_:]*\s*|(?=(?:on|by|after) \d))/i

function isUnfilled(text: string): boolean {
  return /^["`]?(<e\.g\.|<[^<>]*>\W*$|\{[^{}]*\}\W*$|yyyy-mm-dd)/i.test(text) && !/^<https?:/.test(text)
}

export function readRows(outline: Outline): Row[] {
  return outline.lines.flatMap((source, index): Row[] => {
    if (!source.includes('[') || !ROW.test(source)) return []
    const [, box, key, word = '', text = ''] = ROW.exec(wrappedText(outline, index + 1)) ?? []
    if (key === undefined) return []
    return [
      {
        key: key.toLowerCase() as Row['key'],
        word: word.toLowerCase(),
        line: index + 1,
        text,
        isTicked: /x/i.test(box ?? ''),
      },
    ]
  })
}

/** The day on which a deferred item was last checked is not the day on which it is due. */
function withoutLastChecked(text: string): string {
  const fields = text.replace(/\W*last[_ -]checked\W{0,3}\d{4}-\d\d-\d\d/gi, '').split(/\s[-‐-―]+\s/)
  const endsInBareDate =
    fields.length >= 3 && /^\d{4}-\d\d-\d\d\W*$/.test(fields.at(-1) ?? '') && !/last[_ -]checked/i.test(text)
  return (endsInBareDate ? fields.slice(0, -1) : fields).join(' — ')
}

/** Undefined for a word that names no kind of trigger. */
export function rowTrigger({ key, word, line, text, isTicked }: Row): Trigger | undefined {
  const read = CONDITIONS[word]
  if (!Object.hasOwn(CONDITIONS, word) || !read) return undefined
  const said = key === 'kind' ? withoutLastChecked(text) : text
  const condition = read(word === 'issue' ? said : said.replaceAll('**', ''))
  return {
    kind: word as Trigger['kind'],
    form: 'row',
    line,
    text: withoutMarkup(said),
    isTicked,
    isUnfilled: isUnfilled(text),
    condition,
  }
}

function labelTriggers(outline: Outline, { key, value, line, form, heading }: Label): Trigger[] {
  const isExpiry = EXPIRY_KEY.test(key)
  if ((!isExpiry && !DUE_KEY.test(key)) || /^(|none|n\/a|never|-|null|~)$/i.test(value)) return []
  const lines =
    form === 'section' && heading
      ? linesUnder(outline, heading, { ownOnly: true }).slice(0, 2)
      : [{ text: value, line }]
  const dated = lines.find(({ text }) => !ROW.test(text) && dateCondition(text))
  // Under a bare "Revisit", what is no date is read as prose.
  if (!dated && key === 'revisit' && form === 'section') return []
  const { text, line: at } = dated ?? { text: value, line }
  const condition = dateCondition(text)
  if (condition?.kind === 'date') condition.firesDayAfter = isExpiry
  return [
    {
      kind: 'date',
      form: 'label',
      line: at,
      text: withoutMarkup(text),
      isTicked: false,
      isUnfilled: isUnfilled(text),
      condition,
    },
  ]
}

function proseTrigger(line: number, item: string): Trigger {
  const text = withoutMarkup(item.replace(BULLET, '').replace(/^\[[ xX]\]\s*/, ''))
  const condition = proseCondition(text)
  const kind = condition?.kind === 'relative-date' ? 'date' : (condition?.kind ?? 'prose')
  return { kind, form: 'prose', line, text, isTicked: false, isUnfilled: isUnfilled(text), condition }
}

/** The outermost bullets; with none, the first paragraph. */
function itemsOf(outline: Outline, lines: readonly Line[]): Trigger[] {
  const bullets = lines.filter(({ text }) => BULLET.test(text))
  const depth = bullets[0]?.text.search(/\S/) ?? 0
  const items = bullets.length > 0 ? bullets.filter(({ text }) => text.search(/\S/) <= depth) : lines.slice(0, 1)
  return items
    .filter(({ text }) => !/^[#=]/.test(text))
    .map(({ line }) => proseTrigger(line, wrappedText(outline, line)))
}

function listBelow({ lines }: Outline, line: number): Line[] {
  const below = lines.slice(line, line + 60).map((text, index) => ({ text, line: line + index + 1 }))
  const depth = BULLET.test(lines[line - 1] ?? '') ? (lines[line - 1]?.search(/\S/) ?? 0) : -1
  const end = below.findIndex(
    ({ text }) => text.trim() !== '' && (BULLET.test(text) ? text.search(/\S/) <= depth : !/^\s/.test(text)),
  )
  return below.slice(0, end < 0 ? undefined : end).filter(({ text }) => BULLET.test(text))
}

function proseTriggers({ outline, labels, text }: Decision): Trigger[] {
  if (!REVISIT_WORD.test(text)) return []
  return outline.lines.flatMap((source, index) => {
    if (!REVISIT_WORD.test(source) || /^[#=]/.test(source)) return []
    const text = wrappedText(outline, index + 1)
    const label = labels.find(({ line, key, form }) => line === index + 1 && form === 'line' && REVISIT_KEY.test(key))
    const lead =
      REVISIT_LINE.exec(text)?.[0] ??
      (label ? /^[^:]*:[*_]*\s*/.exec(text)?.[0] : /^\W*(refresh|revisit) triggers\b.*/i.exec(text)?.[0])
    if (lead === undefined) return []
    const rest = text.slice(lead.length)
    return rest === '' || rest.endsWith(':')
      ? itemsOf(outline, listBelow(outline, index + 1))
      : [proseTrigger(index + 1, rest)]
  })
}

/** `isLegacyFormat`: a revisit heading with no trigger row. */
export function readTriggers(record: Decision): { triggers: Trigger[]; isLegacyFormat: boolean } {
  const { outline, labels, titleHeading } = record
  const rows = readRows(outline).flatMap((row) => (row.key === 'type' ? (rowTrigger(row) ?? []) : []))
  const dates = labels
    .filter(({ isOwn, form, key }) => isOwn || (form === 'line' && !key.startsWith('expir')))
    .flatMap((label) => labelTriggers(outline, label))
  const headings = outline.headings.filter(
    (heading) =>
      heading !== titleHeading && REVISIT_HEADING.test(heading.text) && !/^(option|alternative)/i.test(heading.text),
  )
  const sections = headings
    .map((heading) => linesUnder(outline, heading))
    .filter((lines) => !lines.some(({ text }) => ROW.test(text)))
    .flatMap((lines) => itemsOf(outline, lines))
  const byLine = uniqueBy([...rows, ...dates, ...proseTriggers(record), ...sections], ({ line }) => line)
  // Front matter and a section often give the same day.
  const triggers = uniqueBy(
    byLine,
    ({ form, condition, line }) => (form === 'label' && condition?.kind === 'date' && condition.date.day) || line,
  )
  return {
    triggers: triggers.sort((a, b) => a.line - b.line),
    isLegacyFormat: headings.length > 0 && rows.length === 0,
  }
}
