import { attempt } from 'es-toolkit'
import type { FileTree } from '../../../core/workspace.js'
import { groupBy } from '../../../lib/collections.js'
import { cellsOf } from '../../../lib/markdown/document.js'
import { folderOf, nameOf } from '../../../lib/paths.js'
import { DOCUMENT, homeOf, recordStem, serialOf } from '../reading/names.js'
import { BULLET, indentOf, keyOf, readOutline, type Outline } from '../reading/outline.js'
import type { Decision } from '../reading/record.js'

/** A table's row, a list's item or a toctree's line that stands for one record. */
export interface Entry {
  record: Decision
  line: number
  /** The last line of an item that runs on. */
  endLine: number
  text: string
  /** The same for the entries of one table or list. */
  list: number
  /** The keys of its table's columns. */
  columns: string[]
}

/** A folder's README or index that names more than half of its records. */
export interface Index {
  path: string
  text: string
  outline: Outline
  records: Decision[]
  named: Set<Decision>
  entries: Entry[]
  isGenerated: boolean
}

const INDEX_NAME = /^(0+[-_])?(adr[-_])?(readme|_?index|toc)$/i
const WORD = /[\p{L}\p{N}_.%+-]+/gu
const ID = /\b(?:ADR|[A-Z]{2,6}(?=-))[-‐-― _#]{0,2}(\d{1,6}[a-z]?)\b/g
/** What an entry starts with: an id, a padded number, or any number alone in its cell. A step of a list is none. */
const LEADING_ID =
  /^\s*(?:\d{1,3}[.)] )?[\s|*_[`+-]*(?:(?:ADR|[A-Z]{2,6}(?=-))[-‐-― _#]{0,2}(\d{1,6}[a-z]?)\b|(0\d{1,5}[a-z]?)(?![\w-]))|^\s*\|[\s*_[`#]*(\d{1,6}[a-z]?)[\s*_`]*[|\]]/
const LIVE_ONLY = /\b(active|current|accepted|in force)\b/i
/** A document's name, alone or behind a title. */
const TOCTREE_LINE = /^\s*(?:[^\s:`]\S*|\S.* <[^<>\s]+>)$/
const GENERATED = [
  /(?:<!--|^\s*(?:\.\.|\/\/) )[^>]{0,200}?(?:\badr-?log\b|generated|do not (?:edit|modify))/im,
  /^\W*(?:(?:this|the) (?:\w+ )?(?:file|index|list|table|page|log|readme)(?: below)? (?:is|was) )?(?:auto-?|automatically )?generated (?:by|from|with|automatically|file)/im,
  /\b(?:file|index|list|table|page|log)(?: below)? is (?:auto-?|automatically )generated|\bdo not edit (?:this \w+ )?(?:by hand|manually|directly)/i,
]

export function fileStem({ path }: Decision): string {
  return homeOf(path) === path ? recordStem(path) : nameOf(homeOf(path))
}

function decoded(text: string): string {
  return attempt(() => decodeURIComponent(text))[1] ?? text
}

/** Tells the records that a text names, in its order: by their files, and by their ids. */
function namersOf(
  records: readonly Decision[],
): Record<'byFile' | 'byId' | 'byLeadingId', (text: string) => Decision[]> {
  const stems = groupBy(records, (record) => fileStem(record).toLowerCase())
  const odd = records.filter((record) => fileStem(record).replace(WORD, '') !== '')
  const serials = groupBy(records, ({ serial }) => serial)
  const stemOfWord = (word: string): string =>
    decoded(word)
      .replace(/\.+$/, '')
      .replace(DOCUMENT, '')
      .replace(/\.html$/, '')
      .toLowerCase()
  return {
    byFile: (text) => [
      ...(text.match(WORD) ?? []).flatMap((word) => stems.get(stemOfWord(word)) ?? []),
      ...odd.filter((record) => text.includes(fileStem(record))),
    ],
    byId: (text) => [...text.matchAll(ID)].flatMap(([, id = '']) => serials.get(serialOf(id)) ?? []),
    byLeadingId: (text) => serials.get(serialOf(LEADING_ID.exec(text.slice(0, 100))?.slice(1).join('') ?? '')) ?? [],
  }
}

function entriesOf(
  lines: readonly string[],
  { lines: visible, markup }: Outline,
  subjectOf: (text: string) => Decision | undefined,
): Entry[] {
  const entries: Entry[] = []
  let list = 0
  let columns: string[] = []
  let isInToctree = false
  lines.forEach((text, at) => {
    const last = entries.at(-1)
    if (!/^\s*\|/.test(lines[at - 1] ?? '') && /^\s*\|/.test(text)) columns = cellsOf(text).map(keyOf)
    const isItem = /^\s*\|/.test(visible[at] ?? '') || BULLET.test(visible[at] ?? '')
    if (markup === 'rst' ? /^\S/.test(text) : /^(```|:::)/.test(text)) isInToctree = /toctree(::|\})/.test(text)
    const isToctreeLine = !isItem && isInToctree && TOCTREE_LINE.test(text)
    const isInside = last?.list === list && BULLET.test(last.text) && indentOf(text) > indentOf(last.text)
    const record = !isInside && (isItem || isToctreeLine) ? subjectOf(text) : undefined
    if (record) entries.push({ record, text, list, columns, line: at + 1, endLine: at + 1 })
    else if (isInside || (last?.endLine === at && BULLET.test(last.text) && /^[\p{L}\p{N}]/u.test(text)))
      last.endLine = at + 1
    else if (!isItem && (text.trim() !== '' || last?.text.trimStart().startsWith('|'))) list++
  })
  return entries
}

function readIndex(path: string, text: string, records: Decision[]): Index[] {
  const { byFile, byId, byLeadingId } = namersOf(records)
  const lines = text.split('\n')
  const isMajority = ({ size }: Set<Decision>): boolean => size * 2 > records.length
  const filed = new Set(lines.flatMap(byFile))
  const outline = readOutline(path, text)
  const entries = entriesOf(lines, outline, (line) => {
    const [numbered, files] = [byLeadingId(line), byFile(line)]
    // A row without a link of its own may link to its successor.
    return files.find((record) => numbered.includes(record)) ?? (numbered.length === 1 ? numbered[0] : files[0])
  })
  // A shared number hides an omission, so ids count only where files do not. Prose that cites records is no index.
  if (!isMajority(filed) && !isMajority(new Set(entries.map(({ record }) => record)))) return []
  const unlinked = entries
    .filter((entry) => !byFile(entry.text).some(({ serial }) => serial === entry.record.serial))
    .map(({ record }) => record)
  const named = new Set([
    ...filed,
    ...(isMajority(filed) ? unlinked : [...lines.flatMap(byId), ...lines.flatMap(byLeadingId)]),
  ])
  return [{ path, text, outline, records, named, entries, isGenerated: GENERATED.some((mark) => mark.test(text)) }]
}

export function readIndexes(tree: FileTree, records: readonly Decision[]): Index[] {
  const bySeries = groupBy(
    records.filter(({ sharesFile, isCompanion }) => !sharesFile && !isCompanion),
    ({ series }) => series,
  )
  const taken = new Set(records.map(({ path }) => path))
  const paths = tree.files.filter(
    (path) =>
      bySeries.has(folderOf(path)) && DOCUMENT.test(path) && INDEX_NAME.test(recordStem(path)) && !taken.has(path),
  )
  // An index that is a link to the README has the same text.
  const texts = [...tree.readAll(paths)].flatMap(([path, text]) => (text.available ? { path, text: text.value } : []))
  return texts
    .filter(
      (one) => one === texts.findLast(({ path, text }) => text === one.text && folderOf(path) === folderOf(one.path)),
    )
    .flatMap(({ path, text }) => readIndex(path, text, bySeries.get(folderOf(path)) ?? []))
}

/**
 * Those that it should name and does not. An index that names no proposal, or no ended record, leaves them out by
 * intent if it says so, or if it passes over several.
 */
export function omittedFrom({ records, named, outline }: Index): Decision[] {
  const kindOf = ({ inForce, status }: Decision): string =>
    inForce ? 'in force' : status === 'proposed' ? status : 'ended'
  const kinds = new Set([...named].map(kindOf))
  const folders = new Set([...named].map(({ path }) => folderOf(homeOf(path))))
  const missing = records.filter((record) => !named.has(record) && folders.has(folderOf(homeOf(record.path))))
  const newest = Math.max(...[...named].map(({ number }) => number ?? 0))
  const passedOver = groupBy(
    missing.filter(({ number }) => (number ?? 0) <= newest),
    kindOf,
  )
  const isOfLiveRecords = outline.headings.some(({ text }) => LIVE_ONLY.test(text))
  const isLeftOut = (record: Decision): boolean => {
    const kind = kindOf(record)
    const alike = passedOver.get(kind) ?? []
    if (record.inForce || kinds.has(kind)) return false
    return (kind === 'ended' && isOfLiveRecords) || (alike.length > 1 && alike.includes(record))
  }
  return missing.filter((record) => !isLeftOut(record))
}
