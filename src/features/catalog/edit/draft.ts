import { uniq } from 'es-toolkit'
import { linkSplices, type Move } from '../../../citations/mend-links.js'
import type { FileTree } from '../../../core/workspace.js'
import { groupBy } from '../../../lib/collections.js'
import type { Day } from '../../../lib/dates.js'
import { parseDocument, withoutMarkup, type MarkdownDocument } from '../../../lib/markdown/document.js'
import { listOf, plainKey, type Field } from '../../../lib/markdown/front-matter.js'
import { copiedValue, yamlValue, type FieldValue } from '../../../lib/markdown/front-matter-edit.js'
import { code, heading, link, list, paragraph } from '../../../lib/markdown/nodes.js'
import { toMarkdown } from '../../../lib/markdown/write.js'
import { folderOf, relativePath } from '../../../lib/paths.js'
import { applySplices } from '../../../lib/splice.js'
import { archivedPath, type Entry } from '../entries.js'
import { withDistinctLabels } from './labels.js'

/** A heading with the source of its paragraphs, and the sections under it by their plain titles. */
interface Section {
  heading: string
  paragraphs: string[]
  children: Map<string, Section>
}

/** These keys tell of one original's own life. */
const NOT_CARRIED = /^(created|(last)?updated|lastrefreshed|stale(reason|date)|supersededby|consolidates)$/

const emptySection = (text: string): Section => ({ heading: text, paragraphs: [], children: new Map() })
const squeezed = (text: string): string => text.replace(/\s+/g, ' ').trim()

/** The body as headings and what lies between blank lines, keeping code blocks and list items whole. */
function piecesOf({ lines, blocks, frontMatter }: MarkdownDocument): { text: string; level: number; title: string }[] {
  const outline = blocks.filter(({ kind, listDepth, quoted }) => kind === 'heading' && listDepth === 0 && !quoted)
  const headings = new Map(outline.map((block) => [block.line, block]))
  const starts = uniq([
    frontMatter.bodyLine,
    ...blocks
      .filter(({ line }) => lines[line - 2]?.trim() === '' && /^\S/.test(lines[line - 1] ?? ''))
      .map(({ line }) => line),
    ...outline.flatMap(({ line, endLine }) => [line, endLine + 1]),
  ]).sort((a, b) => a - b)
  return starts
    .map((line, index) => ({
      text: lines
        .slice(line - 1, (starts[index + 1] ?? Infinity) - 1)
        .join('\n')
        .replace(/^\n+/, '')
        .trimEnd(),
      level: headings.get(line)?.level ?? 0,
      title: withoutMarkup(headings.get(line)?.text ?? '').toLowerCase(),
    }))
    .filter(({ text }) => text !== '')
}

/** Adds a document's paragraphs under their headings, less those that an earlier document put there. */
function mergeInto(root: Section, document: MarkdownDocument): void {
  const pieces = piecesOf(document)
  const title = pieces.find(({ level }) => level > 0)
  const earlier = new Map<Section, Set<string>>()
  let open: { section: Section; level: number }[] = []
  for (const piece of pieces) {
    if (piece === title && piece.level === 1) continue
    if (piece.level > 0) open = open.filter(({ level }) => level < piece.level)
    const current = open.at(-1)?.section ?? root
    if (piece.level > 0) {
      const section = current.children.get(piece.title) ?? emptySection(piece.text)
      current.children.set(piece.title, section)
      open.push({ section, level: piece.level })
      continue
    }
    if (!earlier.has(current)) earlier.set(current, new Set(current.paragraphs.map(squeezed)))
    if (!earlier.get(current)?.has(squeezed(piece.text))) current.paragraphs.push(piece.text)
  }
}

function sourceOf({ heading: text, paragraphs, children }: Section): string[] {
  return [text, ...paragraphs, ...[...children.values()].flatMap(sourceOf)]
}

/** An original as it would read at the draft's place, with its links still true. */
function atDraft(tree: FileTree, { path, text }: Entry, into: string, moves: readonly Move[]): MarkdownDocument {
  const splices = linkSplices(tree, parseDocument(path, text), [{ from: path, to: into }, ...moves])
  return parseDocument(into, applySplices(text, splices))
}

/** Lists of words are joined. Of any other value, the first original's stands as it was written. */
function carriedField(fields: readonly Field[]): string {
  const [first] = fields
  if (!first) return ''
  const areLists = fields.every((field) => Array.isArray(field.value) && listOf(field).length === field.value.length)
  return `${first.key}:${areLists ? ` ${yamlValue(uniq(fields.flatMap(listOf)))}` : copiedValue(first)}`
}

function frontMatterOf(own: Record<string, FieldValue>, originals: readonly MarkdownDocument[]): string {
  const isOwn = new Set(Object.keys(own).map(plainKey))
  const fields = originals.flatMap(({ frontMatter }) => (frontMatter.problem === undefined ? frontMatter.fields : []))
  const carried = [...groupBy(fields, ({ key }) => plainKey(key))].filter(
    ([key]) => !isOwn.has(key) && !NOT_CARRIED.test(key),
  )
  const lines = [
    ...Object.entries(own).map(([key, value]) => `${key}: ${yamlValue(value)}`),
    ...carried.map(([, ofKey]) => carriedField(ofKey)),
  ]
  return ['---', ...lines, '---'].join('\n')
}

/** One entry from several, for a person to edit. The originals' words are copied as they are, never rewritten. */
export function draftOf(
  tree: FileTree,
  entries: readonly [Entry, ...Entry[]],
  into: string,
  category: string,
  today: Day,
): string {
  const [{ title }] = entries
  const moves = entries.map((entry) => ({ from: entry.path, to: archivedPath(entry) }))
  const originals = withDistinctLabels(entries.map((entry) => atDraft(tree, entry, into, moves)))
  const body = emptySection(toMarkdown(heading(1, title)).trimEnd())
  for (const original of originals) mergeInto(body, original)

  const problem = uniq(entries.flatMap((entry) => entry.problem ?? [])).join(' / ')
  const own = {
    title,
    date: today,
    status: 'draft',
    ...(category !== '' && { category }),
    tags: uniq(entries.flatMap(({ tags }) => tags)),
    ...(problem !== '' && { problem }),
  }
  const sources = moves.map(({ to }) =>
    link(encodeURI(relativePath(folderOf(into), to)).replace(/[#?]/g, encodeURIComponent), code(to)),
  )
  const credit = toMarkdown(heading(2, 'Consolidated from'), paragraph('See also the originals:'), list(sources))
  return [frontMatterOf(own, originals), ...sourceOf(body), credit].join('\n\n')
}
