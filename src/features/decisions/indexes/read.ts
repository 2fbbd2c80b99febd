import { attempt } from 'es-toolkit'
import type { FileTree } from '../../../core/workspace.js'
import { groupBy } from '../../../lib/collections.js'
import { folderOf, nameOf } from '../../../lib/paths.js'
import { BULLET, indentOf, readOutline, type Outline } from '../reading/outline.js'
import { DOCUMENT, homeOf, recordStem, serialOf } from '../reading/names.js'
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
const ID = /\b(?:ADR|[A-Z]{2,6}(?=-))[-‐-― _#]{0,2}(\d{1,6}[a-z]?)\b|^[\s|*_[`+-]*(\d{1,6}[a-z]?)(?![\w-]|\.\s+\[)/g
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
function namersOf(records: readonly Decision[]): Record<'byFile' | 'byId', (text: string) => Decision[]> {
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
    byId: (text) => [...text.matchAll(ID)].flatMap(([, id, number]) => serials.get(serialOf(id ?? number ?? '')) ?? []),
  }
}

function entriesOf(
  lines: readonly string[],
  { lines: visible, markup }: Outline,
  subjectOf: (text: string) => Decision | undefined,
): Entry[] {
  const entries: Entry[] = []
  let list = 0
  lines.forEach((text, at) => {
    const last = entries.at(-1)
    const isItem = /^\s*\|/.test(visible[at] ?? '') || BULLET.test(visible[at] ?? '')
    const isToctreeLine = !isItem && (markup === 'rst' ? /^\s+\S+$/ : /^$./).test(text)
    const isInside = last?.list === list && BULLET.test(last.text) && indentOf(text) > indentOf(last.text)
    const record = !isInside && (isItem || isToctreeLine) ? subjectOf(text) : undefined
    if (record) entries.push({ record, text, list, line: at + 1, endLine: at + 1 })
    else if (isInside || (last?.endLine === at && BULLET.test(last.text) && /^[\p{L}\p{N}]/u.test(text)))
      last.endLine = at + 1
    else if (!isItem && (text.trim() !== '' || last?.text.trimStart().startsWith('|'))) list++
  })
  return entries
}

function readIndex(path: string, text: string, records: Decision[]): Index[] {
  const { byFile, byId } = namersOf(records)
  const lines = text.split('\n')
  const isMajority = ({ size }: Set<Decision>): boolean => size * 2 > records.length
  const filed = new Set(lines.flatMap(byFile))
  const outline = readOutline(path, text)
  const entries = entriesOf(lines, outline, (line) => {
    const [first, rival] = byId(line.slice(0, 40))
    const files = byFile(line)
    // A row without a link of its own may link to its successor.
    return first &&
      first.serial !== rival?.serial &&
      !files.some(({ serial }) => serial === first.serial) &&
      /^[\W_]*(ADR\W*)?\d+[\W_]*\|/i.test(line)
      ? first
      : (files[0] ?? first)
  })
  // A shared number hides an omission, so ids count only where files do not. Prose that cites records is no index.
  if (!isMajority(filed) && !isMajority(new Set(entries.map(({ record }) => record)))) return []
  const unlinked = entries
    .filter((entry) => !byFile(entry.text).some(({ serial }) => serial === entry.record.serial))
    .map(({ record }) => record)
  const named = new Set([...filed, ...(isMajority(filed) ? unlinked : lines.flatMap(byId))])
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

/** Those that it should name and does not. An index that names no proposal, or no ended record, leaves them out by intent. */
export function omittedFrom({ records, named }: Index): Decision[] {
  const kindOf = ({ inForce, status }: Decision): string =>
    inForce ? 'in force' : status === 'proposed' ? status : 'ended'
  const kinds = new Set([...named].map(kindOf))
  const folders = new Set([...named].map(({ path }) => folderOf(homeOf(path))))
  const missing = records.filter((record) => !named.has(record))
  // The newest record is often the only proposal, and is simply not listed yet.
  const isLoneProposal = (record: Decision): boolean =>
    record.status === 'proposed' && missing.filter(({ status }) => status === 'proposed').length === 1
  return missing.filter(
    (record) => (kinds.has(kindOf(record)) || isLoneProposal(record)) && folders.has(folderOf(homeOf(record.path))),
  )
}
