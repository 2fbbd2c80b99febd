import { withoutMarkup } from '../../../lib/markdown/document.js'
import {
  BULLET,
  indentOf,
  linesUnder,
  withoutStruck,
  type Heading,
  type Line,
  type Outline,
} from '../reading/outline.js'
import type { Decision } from '../reading/record.js'
import { proseCondition } from './conditions.js'
import { ROW, triggerText } from './rows.js'
import { isHistory, isUnfilled, MOST_TRIGGERS, type Trigger } from './trigger.js'

/** Not "Revisited", which tells of a review that took place. */
const REVISIT_HEADING =
  /\b(revisit(?!ed)|reconsider(?!ed)|re-?evaluat(?!ed)|refresh triggers?|review (triggers?|criteria|conditions)|when to review)/i
const REVISIT_KEY =
  /^((revisit|reconsider|reevaluate)(if|when|once|triggers?|criteria|conditions)|(refresh|review)triggers?)/
const REVISIT_SENTENCE =
  /^[\s>*_-]*(?:revisit|reconsider|re-?evaluate)(?: this(?: decision| ADR)?)?[*_]* (?:(?:if|when|once)\b[*_:]*\s*|(?=(?:on|by|after) \d))/i
const REVISIT_WORD = /revisit|reconsider|re-?evaluate|trigger/i
const LABEL = /^[^:]*:[*_]*\s*/
const LIST_TITLE = /^\W*(refresh|revisit) triggers\b.*/i
const LONGEST_LIST = 60

function proseTrigger(line: number, item: string): Trigger {
  const source = item.replace(BULLET, '').replace(/^\[[ xX]\]\s*/, '')
  const [text, standing] = [withoutMarkup(source), withoutStruck(source)]
  const condition = proseCondition(withoutMarkup(standing.replaceAll('``', '`')), standing)
  const kind = condition?.kind === 'relative-date' ? 'date' : (condition?.kind ?? 'prose')
  return { kind, form: 'prose', line, text, isTicked: false, isUnfilled: isUnfilled(text), condition }
}

/** The outermost bullets; with none, the first paragraph. */
function itemsOf(outline: Outline, lines: readonly Line[]): Trigger[] {
  const bullets = lines.filter(({ text }) => BULLET.test(text))
  const depth = indentOf(bullets[0]?.text ?? '')
  const items = bullets.length > 0 ? bullets.filter(({ text }) => indentOf(text) <= depth) : lines.slice(0, 1)
  return items
    .filter(({ text }) => !/^[#=]/.test(text) && ROW.exec(text)?.[2]?.toLowerCase() !== 'kind')
    .slice(0, MOST_TRIGGERS + 1)
    .map(({ line }) => ({ line, text: triggerText(outline, line) }))
    .filter(({ text }) => !isHistory(ROW.exec(text)?.[4] ?? text.replace(BULLET, '').replace(/^\[.\]/, '')))
    .map(({ line, text }) => proseTrigger(line, text))
}

/** The bullets that a line introduces. */
function listBelow({ lines }: Outline, line: number): Line[] {
  const opening = lines[line - 1] ?? ''
  const depth = BULLET.test(opening) ? indentOf(opening) : -1
  const list: Line[] = []
  for (const [index, text] of lines.slice(line, line + LONGEST_LIST).entries()) {
    const isBullet = BULLET.test(text)
    if (isBullet ? indentOf(text) <= depth : indentOf(text) === 0) break
    if (isBullet) list.push({ text, line: line + index + 1 })
  }
  return list
}

/** Lines such as `Revisit if traffic doubles`, and the lists that they introduce. */
export function revisitSentences({ outline, labels, text: whole, sharesFile }: Decision): Trigger[] {
  if (!sharesFile && !REVISIT_WORD.test(whole)) return []
  const labelled = new Set(
    labels.filter(({ key, form }) => form === 'line' && REVISIT_KEY.test(key)).map(({ line }) => line),
  )
  let found = 0
  return outline.lines.flatMap((source, index) => {
    if (found > MOST_TRIGGERS || !REVISIT_WORD.test(source) || /^[#=]/.test(source)) return []
    const line = index + 1
    const text = triggerText(outline, line)
    const lead = (REVISIT_SENTENCE.exec(text) ?? (labelled.has(line) ? LABEL : LIST_TITLE).exec(text))?.[0]
    if (lead === undefined) return []
    found++
    const rest = text.slice(lead.length)
    return rest === '' || rest.endsWith(':') ? itemsOf(outline, listBelow(outline, line)) : [proseTrigger(line, rest)]
  })
}

export function revisitHeadings({ outline, titleHeading }: Decision): Heading[] {
  return outline.headings.filter(
    (heading) =>
      heading !== titleHeading && REVISIT_HEADING.test(heading.text) && !/^(option|alternative)/i.test(heading.text),
  )
}

export function itemsUnder(outline: Outline, heading: Heading): Trigger[] {
  return itemsOf(outline, linesUnder(outline, heading))
}
