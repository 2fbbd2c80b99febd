import { minBy, partition } from 'es-toolkit'
import { changeFile } from '../../../core/edit.js'
import type { Mended, MendScope } from '../../../core/feature.js'
import { groupBy } from '../../../lib/collections.js'
import { offsetOf, parseDocument } from '../../../lib/markdown/document.js'
import type { Splice } from '../../../lib/splice.js'
import { compareText, listed } from '../../../lib/words.js'
import type { Sources } from '../config.js'
import { forgeBranchOf, readDecisions } from '../read.js'
import type { Decision } from '../reading/record.js'
import { statusIn } from '../reading/status.js'
import { newEntry } from './new-row.js'
import { fileStem, omittedFrom, readIndexes, type Entry, type Index } from './read.js'

/** A line for an index, and the line that it goes after. */
export interface Addition {
  record: Decision
  after: number
  lines: string[]
  /** 1 in a list that runs from old to new, else -1. */
  direction: number
}

function inOrder(a: Decision, b: Decision): number {
  return (a.number ?? 0) - (b.number ?? 0) || compareText(fileStem(a), fileStem(b))
}

/** How many neighbours rise, less those that fall. */
function trendOf(entries: readonly Entry[]): number {
  return entries
    .slice(1)
    .reduce((sum, entry, at) => sum + Math.sign(inOrder(entry.record, (entries[at] ?? entry).record)), 0)
}

/** The entries among which a record belongs. Undefined where lists are by topic, which only a person can tell. */
function listFor({ entries, outline, named }: Index, record: Decision): Entry[] | undefined {
  const lists = [...groupBy(entries, ({ list }) => list).values()]
  const statusOf = ([first]: Entry[]): string | undefined =>
    statusIn(outline.headings.findLast(({ line }) => line < (first?.line ?? 0))?.text ?? '')
  if (lists.some(statusOf)) {
    const [fitting, rival] = lists.filter((list) => statusOf(list) === (record.inForce ? 'accepted' : record.status))
    return rival ? undefined : fitting
  }
  return lists.length === 1 ? lists[0] : lists.find(({ length }) => length >= 0.9 * named.size)
}

/** How a record would be added to an index, if that is beyond doubt. */
export function additionTo(index: Index, record: Decision): Addition | undefined {
  const list = index.isGenerated ? undefined : listFor(index, record)
  const [first, second] = list ?? []
  if (!list || !first) return undefined
  const direction = trendOf(list) < 0 ? -1 : 1
  const previous = list.findLast((entry) => direction * inOrder(entry.record, record) < 0)
  // One of the same status carries the right symbol, where the index has symbols.
  const place = list.indexOf(previous ?? first)
  const alike = list.filter((entry) => entry.record.status === record.status)
  const model = minBy(alike, (entry) => Math.abs(list.indexOf(entry) - place)) ?? previous ?? first
  const text = newEntry(index, model, record)
  if (text === undefined) return undefined
  const plain = alike.length > 0 ? text : text.replace(/^([^[|]*?)\p{Extended_Pictographic}\ufe0f? ?/u, '$1')
  const gap =
    second &&
    second.line > first.endLine + 1 &&
    index.outline.lines[first.endLine] === '' &&
    index.outline.markup === 'markdown'
      ? ['']
      : []
  return {
    record,
    direction,
    after: previous?.endLine ?? first.line - 1,
    lines: previous ? [...gap, plain] : [plain, ...gap],
  }
}

function splicesOf({ path, text }: Index, additions: readonly Addition[]): Splice[] {
  const document = parseDocument(path, text)
  const sorted = additions.toSorted((a, b) => a.direction * inOrder(a.record, b.record))
  return Array.from(
    groupBy(sorted, ({ after }) => after),
    ([after, together]) => {
      const at = offsetOf(document, after + 1)
      const lines = together.flatMap((addition) => addition.lines).join('\n')
      return { start: at, end: at, text: after < document.lines.length ? `${lines}\n` : `\n${lines}` }
    },
  )
}

/** Adds the rows that the indexes in the scope lack. */
export async function mendIndexes(sources: Sources, { covers, spares, change }: MendScope): Promise<Mended> {
  const { workspace, config } = sources
  const { records } = readDecisions(workspace, config, await forgeBranchOf(sources))
  const [indexes, others] = partition(readIndexes(workspace, records), ({ path }) => covers(path))
  const mended: Mended = { covered: indexes.map(({ path }) => path), edits: [], summary: [], warnings: [] }
  const idsOf = (some: readonly Decision[]): string =>
    listed(
      some.map(({ id }) => id),
      10,
    )
  const added = change && new Set(change.changes.filter(({ kind }) => kind === 'added').map(({ path }) => path))
  for (const index of indexes) {
    const omitted = omittedFrom(index).filter(
      ({ path }) => (added?.has(path) ?? true) && !spares('index-outdated', path, index.path),
    )
    const additions = omitted.flatMap((record) => additionTo(index, record) ?? [])
    const left = omitted.filter((record) => !additions.some((addition) => addition.record === record))
    if (additions.length > 0) {
      mended.edits.push(changeFile(index.path, index.text, splicesOf(index, additions)))
      mended.summary.push(`${index.path} now lists ${idsOf(additions.map(({ record }) => record))}`)
    }
    if (left.length > 0) {
      mended.warnings.push(
        index.isGenerated
          ? `${index.path} is generated, so it was left alone. Run its tool again to list ${idsOf(left)}.`
          : `${index.path} does not show where or how to list ${idsOf(left)}. Add that by hand.`,
      )
    }
  }
  // Only the files that are named are edited.
  for (const index of others) {
    const named = omittedFrom(index).filter(({ path }) => covers(path))
    if (named.length > 0)
      mended.warnings.push(
        `${index.path} does not list ${idsOf(named)}. Run \`mend\` on that file to add what it lacks.`,
      )
  }
  return mended
}
