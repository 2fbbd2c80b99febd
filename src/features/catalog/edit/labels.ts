import { blank, codeSpans, withoutCodeBlocks } from '../../../lib/markdown/code.js'
import { labelKey, parseDocument, type MarkdownDocument } from '../../../lib/markdown/document.js'
import { applySplices, type Splice } from '../../../lib/splice.js'

/** A label and what it stands for, up to the next definition or the next paragraph that is not indented. */
const DEFINITION = /^[ >]{0,8}\[([^[\]\n]{1,200})\]:(.*(?:\n(?![ >]{0,8}\[[^[\]\n]{1,200}\]:|\n\S).*){0,200})/dgm
const USE = /(?<!\\)\[([^[\]]{1,500})\](?:\[(?!\^)([^[\]]{0,200})\])?(?!\()/dg

/** The text with all code blanked. A code span keeps its place, as a label may be one. */
function proseOf(document: MarkdownDocument): string {
  const paragraphs = withoutCodeBlocks(document).split('\n\n')
  const withoutSpans = (text: string): string =>
    applySplices(
      text,
      codeSpans(text).map(({ start, end }) => ({ start, end, text: blank(text.slice(start, end)) })),
    )
  return paragraphs.map(withoutSpans).join('\n\n')
}

function relabelled(
  document: MarkdownDocument,
  prose: string,
  suffixes: ReadonlyMap<string, string>,
): MarkdownDocument {
  const splices = [...prose.matchAll(USE)].flatMap((use): Splice[] => {
    const [start = 0, end = 0] = use.indices?.[use[2] ? 2 : 1] ?? []
    const label = document.text.slice(start, end)
    const suffix = suffixes.get(labelKey(label))
    if (suffix === undefined) return []
    const isDefinition = prose[end + 1] === ':' && /(^|\n)[ >]*\[$/.test(prose.slice(Math.max(0, start - 12), start))
    if (use[2] || isDefinition || label.startsWith('^')) return [{ start: end, end, text: suffix }]
    // Here the label is also what the reader sees, and that stays.
    return [{ start: end + 1, end: use.index + use[0].length, text: `[${label}${suffix}]` }]
  })
  return parseDocument(document.path, applySplices(document.text, splices))
}

/** Where two documents give one label of a link or footnote different meanings, the later gets a label of its own. */
export function withDistinctLabels(documents: readonly MarkdownDocument[]): MarkdownDocument[] {
  const isUsed = (label: string): boolean => documents.some(({ text }) => text.toLowerCase().includes(`[${label}]`))
  const meanings = new Map<string, string>()
  return documents.map((document, index) => {
    const prose = proseOf(document)
    const suffixes = new Map<string, string>()
    const own = new Set<string>()
    for (const { indices } of prose.matchAll(DEFINITION)) {
      const [label = '', meaning = ''] = [1, 2].map((group) => document.text.slice(...(indices?.[group] ?? [])).trim())
      const key = labelKey(label)
      if (own.has(key)) continue
      own.add(key)
      if (!meanings.has(key)) meanings.set(key, meaning)
      if (meanings.get(key) === meaning) continue
      let suffix = `-${index + 1}`
      while (isUsed(key + suffix)) suffix += `-${index + 1}`
      suffixes.set(key, suffix)
    }
    return suffixes.size === 0 ? document : relabelled(document, prose, suffixes)
  })
}
