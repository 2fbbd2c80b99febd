import { folderOf, nameOf, relativePath } from '../../../lib/paths.js'
import { keyFor } from '../languages/match.js'
import { homeOf } from '../reading/names.js'
import { BULLET } from '../reading/outline.js'
import type { Decision } from '../reading/record.js'
import { cellsIn, isRow, refilled, statusAsListed, statusCell } from './cells.js'
import { fileStem, type Entry, type Index } from './read.js'

// A new entry is written after the pattern of one that is there. What cannot be known of the record stays empty.

const LINK = /\[((?:[^[\]]|\[[^\]]*\])*)\](?:\(<?([^)\s>]*)[^)]*\)|\[[^\]]*\])/
const TITLE_COLUMN = /^(title|name|decision|adr|record|subject|topic|description|summary|titre|titel|t[ií]tulo)/
const DATE_COLUMN = keyFor('dateKey', 'createdKey', 'decidedKey')
const NUMBERED =
  /^(\P{L}*?(?:\p{L}{1,12}[-_ ]?){0,2}?)(\d{1,6})(?![\p{L}\d]|-\d)(\P{L}*?)(?:([\p{L}\d`"'(].*?)([*_]*\s*))?$/u

interface Copy {
  index: Index
  model: Decision
  record: Decision
  /** Set once the title has its place. */
  hasTitle: boolean
}

function titleOf(copy: Copy): string {
  copy.hasTitle = true
  const { title } = copy.record
  return title.replace(/`[^`]*`|[[\]<*\\]/g, (mark) => (mark.length > 1 ? mark : `\\${mark}`)).replaceAll('|', '\\|')
}

function addressOf({ index, model, record }: Copy, old: string | undefined): string {
  const encoded = (path: string): string =>
    encodeURI(path).replace(/[()#?]/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`)
  const isBeside = folderOf(homeOf(model.path)) === folderOf(homeOf(record.path))
  const at = old?.lastIndexOf(encoded(fileStem(model))) ?? -1
  if (old === undefined || at < 0 || !isBeside) return encoded(relativePath(folderOf(index.path), record.path))
  const ending = old.slice(at + encoded(fileStem(model)).length).replace(/#.*/, '')
  const own = nameOf(model.path) === fileStem(model) + ending ? nameOf(record.path) : fileStem(record) + ending
  return old.slice(0, at) + encoded(own)
}

/** Words that name the model, by its file, or by its number with or without a title. Undefined for other words. */
function renamed(copy: Copy, text: string): string | undefined {
  const { model, record } = copy
  if (text.includes(fileStem(model)) && (model.slug !== '' || /^\W*\S+\W*$/.test(text)))
    return /^\W*\S+\W*$/.test(text) ? text.replace(fileStem(model), () => fileStem(record)) : fileStem(record)
  const [, lead = '', digits, gap = '', words, tail = ''] = NUMBERED.exec(text) ?? []
  if (digits === undefined || Number(digits) !== model.number || record.serial === undefined) return undefined
  const isPadded =
    digits.startsWith('0') ||
    copy.index.entries.some((entry) => entry.text.includes(`${lead}0`) && lead !== '') ||
    digits.length === /\d+/.exec(record.id)?.[0].length
  return (
    lead +
    record.serial.padStart(isPadded ? digits.length : 0, '0') +
    gap +
    (words === undefined ? '' : titleOf(copy) + tail)
  )
}

/** Text around a link, and the link itself. Undefined without a link. */
function relinked(copy: Copy, text: string): string | undefined {
  const link = LINK.exec(text)
  if (!link) return undefined
  const [whole, words = '', address] = link
  const [before, after] = [text.slice(0, link.index), text.slice(link.index + whole.length)]
  const lead = /[\p{L}\d]/u.test(before) ? (renamed(copy, before) ?? /[*_]*$/.exec(before)?.[0] ?? '') : before
  const name = renamed(copy, words) ?? titleOf(copy)
  const [, close = '', gap = '', rest = ''] = /^([*_]*)([\s:.–—-]*)(.*)/.exec(after) ?? []
  const title = /\p{L}/u.test(rest) && !copy.hasTitle ? gap + titleOf(copy) : ''
  return `${lead}[${name}](${addressOf(copy, address)})${close}${title}`
}

function statusOf({ index, record }: Copy, model: string): string {
  if (record.status === 'unknown') return ''
  return statusAsListed(index, record.status, model) ?? /\p{L}+/u.exec(record.statusLabel?.value ?? '')?.[0] ?? ''
}

function newTableRow(copy: Copy, entry: Entry): string {
  const columns = entry.columns
  const status = statusCell(entry)
  let hasLink = false
  const cells = cellsIn(entry).map((cell, column) => {
    const [text, key = ''] = [cell.text.trim(), columns[column]]
    const content = (): string | undefined => {
      if (cell.at === status?.at) return statusOf(copy, text)
      if (DATE_COLUMN.test(key)) return copy.record.date ?? ''
      const isOwnLink = text.includes(encodeURI(fileStem(copy.model))) || (!hasLink && column < 2)
      const linked = isOwnLink ? relinked(copy, text) : undefined
      hasLink ||= linked !== undefined
      const isTitle = !copy.hasTitle && (TITLE_COLUMN.test(key) || text === copy.model.title)
      return linked ?? (column < 2 || isOwnLink ? renamed(copy, text) : undefined) ?? (isTitle ? titleOf(copy) : '')
    }
    return refilled(cell, content() ?? '')
  })
  return `${/^\s*/.exec(entry.text)?.[0] ?? ''}|${cells.join('|')}${entry.text.trimEnd().endsWith('|') ? '|' : ''}`
}

function newToctreeLine(copy: Copy, { text }: Entry): string | undefined {
  const [, indent = '', words, address] = /^(\s*)(\S.*) <([^<>]+)>$/.exec(text) ?? []
  if (words === undefined) return renamed(copy, text)
  return `${indent}${renamed(copy, words) ?? titleOf(copy)} <${addressOf(copy, address)}>`
}

function newItem(copy: Copy, entry: Entry): string | undefined {
  const bullet = BULLET.exec(entry.text)?.[0]
  if (bullet === undefined) return newToctreeLine(copy, entry)
  const status = statusCell(entry)
  const body = entry.text.slice(bullet.length, status?.at)
  const gap = status ? (/(?:\s\(|\s[-–—]\s|:\s)$/.exec(body)?.[0] ?? '') : ''
  const named = body.slice(0, body.length - gap.length).replace(/(\s+|\\)$/, '')
  const text = relinked(copy, named) ?? renamed(copy, named)
  const word = status ? statusOf(copy, status.text) : ''
  const lead = bullet.replace(/\d+/, (digits) =>
    String(Number(digits) === copy.model.number ? (copy.record.number ?? digits) : digits),
  )
  return text && lead + text + (word && gap + word + (gap.endsWith('(') ? ')' : ''))
}

/** The line for a record, in the style of an entry. Undefined where that style is not understood. */
export function newEntry(index: Index, entry: Entry, record: Decision): string | undefined {
  if (index.outline.markup !== 'markdown' && (isRow(entry) || BULLET.test(entry.text))) return undefined
  const copy = { index, record, model: entry.record, hasTitle: false }
  const text = isRow(entry) ? newTableRow(copy, entry) : newItem(copy, entry)
  const namesIt =
    text?.includes(encodeURI(fileStem(record))) || (record.serial !== undefined && text?.includes(record.serial))
  return namesIt && text?.includes('[[') === false ? text : undefined
}
