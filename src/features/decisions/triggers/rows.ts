import { withoutMarkup } from '../../../lib/markdown/document.js'
import { withoutStruck, wrappedText, type Outline } from '../reading/outline.js'
import { dateCondition } from './due-dates.js'
import { dependencyCondition, fileCondition, issueCondition, type Condition } from './conditions.js'
import { isHistory, isUnfilled, MOST_TRIGGERS, type Trigger } from './trigger.js'

/** `Type` marks a decision's trigger, where a tick means fired. `Kind` marks a deferred item, where it means closed. */
export interface Row {
  key: 'type' | 'kind'
  word: string
  line: number
  text: string
  isTicked: boolean
}

const BOX = String.raw`^[\s>]*(?:[-*+]|\d{1,3}[.)])\s+\[([ x]?)\]\s+`
const KEY = String.raw`[*_]{0,2}(type|kind)\s?(?:[*_]{0,2}\s?:|:[*_]{0,2})[*_]{0,2}\s*`
const WORD = String.raw`[\x60*]{0,2}([a-z]+)[\x60*]{0,2}\s*(?:[-‐-―−:]+\s*|$)`
/** `- [ ] **Type**: date — 2027-03-01` */
export const ROW = new RegExp(`${BOX}${KEY}${WORD}(.*)`, 'i')
/** Beside a slash, two stars belong to a glob. */
const BOLD_MARK = /(?<!\/)\*\*(?!\/)/g
const ISSUE_BY_REFERENCE = /\[([^[\]]{0,100}#\d+)\](?:\[([^[\]]{0,100})\]|(?!\())/g
const LAST_CHECKED = /\W{0,4}last[_ -]checked\W{0,3}\d{4}-\d\d-\d\d/gi
const CONDITIONS: Partial<Record<string, (text: string) => Condition | undefined>> = {
  date: dateCondition,
  issue: issueCondition,
  dependency: dependencyCondition,
  file: fileCondition,
  metric: () => undefined,
  event: () => undefined,
}

/** A line with those that it wraps on to, and with the addresses of the issues that it links by reference. */
export function triggerText(outline: Outline, line: number): string {
  return wrappedText(outline, line).replace(ISSUE_BY_REFERENCE, (link, text: string, name?: string) => {
    const start = `[${name || text}]:`.toLowerCase()
    const definition = outline.lines.find((one) => one.startsWith('[') && one.toLowerCase().startsWith(start))
    return definition ? `[${text}](${definition.slice(start.length).trim().replace(/\s.*/, '')})` : link
  })
}

/** It stops one past the limit. */
export function readRows(outline: Outline): Row[] {
  const rows: Row[] = []
  outline.lines.forEach((source, index) => {
    if (rows.length > MOST_TRIGGERS) return
    const line = index + 1
    const row = source.includes('[') && ROW.test(source) ? ROW.exec(triggerText(outline, line)) : null
    if (!row) return
    const [, box = '', key = '', word = '', text = ''] = row
    rows.push({ key: key.toLowerCase() as Row['key'], word: word.toLowerCase(), line, text, isTicked: /x/i.test(box) })
  })
  return rows
}

/** The day on which a deferred item was last checked is not the day on which it is due. */
function withoutLastChecked(text: string): string {
  const unlabelled = text.replace(LAST_CHECKED, '')
  const fields = unlabelled.split(/\s[-‐-―−]+\s/)
  const endsInBareDate = unlabelled === text && fields.length >= 3 && /^\d{4}-\d\d-\d\d\W*$/.test(fields.at(-1) ?? '')
  return (endsInBareDate ? fields.slice(0, -1) : fields).join(' — ')
}

/** Undefined for a word that names no kind of trigger, and for a row that is struck out. */
export function rowTrigger({ key, word, line, text, isTicked }: Row): Trigger | undefined {
  const read = CONDITIONS[word]
  if (!Object.hasOwn(CONDITIONS, word) || !read) return undefined
  const said = key === 'kind' ? withoutLastChecked(text) : text
  const standing = withoutStruck(said)
  if (isHistory(said)) return undefined
  const condition = read(standing.replace(BOLD_MARK, ''))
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
