import type { Nodes } from 'mdast'
import { remark } from 'remark'
import remarkGfm from 'remark-gfm'
import { finishesWithin } from '../time-limit.js'
import { offsetOf, type MarkdownDocument } from './document.js'

/** Where a link's address stands in the text, without angle brackets or a title. */
export interface LinkSpan {
  start: number
  end: number
  line: number
}

const PARSE_LIMIT_MS = 5000
const ADDRESS = /\s*(?:<([^<>\n]*)>|((?:\\.|[^\s()\\]|\([^\s()]*\))+))/dy
const HTML_ADDRESS = /\b(?:href|src)\s*=\s*(?:"([^"]*)"|'([^']*)')/dgi

const reader = remark().use(remarkGfm)

function spanOf(match: RegExpExecArray | null, shift: number, line: number): LinkSpan[] {
  const [start, end] = match?.indices?.[1] ?? match?.indices?.[2] ?? []
  return start === undefined || end === undefined ? [] : [{ start: start + shift, end: end + shift, line }]
}

function spansIn(node: Nodes, text: string): LinkSpan[] {
  const { offset: start = 0, line = 1 } = node.position?.start ?? {}
  const source = (): string => text.slice(start, node.position?.end.offset)
  const addressAfter = (opener: string, from: number): LinkSpan[] => {
    const at = source().indexOf(opener, from - start)
    ADDRESS.lastIndex = start + at + opener.length
    return at < 0 ? [] : spanOf(ADDRESS.exec(text), 0, line)
  }
  if (node.type === 'html') return [...source().matchAll(HTML_ADDRESS)].flatMap((match) => spanOf(match, start, line))
  if (node.type === 'definition') return addressAfter(']:', start)
  if (node.type === 'image') return addressAfter('](', start)
  if (!('children' in node)) return []
  const inner = node.children.flatMap((child) => spansIn(child, text))
  return node.type === 'link'
    ? [...inner, ...addressAfter('](', node.children.at(-1)?.position?.end.offset ?? start)]
    : inner
}

/** The links, images and definitions outside code. Undefined when the document is too tangled to parse in time. */
export function linkSpans(document: MarkdownDocument): LinkSpan[] | undefined {
  const bodyStart = offsetOf(document, document.frontMatter.bodyLine)
  const text = document.text.slice(0, bodyStart).replace(/[^\n]/g, ' ') + document.text.slice(bodyStart)
  let spans: LinkSpan[] | undefined
  try {
    // A few kilobytes of nested lists can hold remark for minutes.
    if (!document.isTooDeep) finishesWithin(PARSE_LIMIT_MS, () => (spans = spansIn(reader.parse(text), text)))
  } catch {
    // Nested emphasis overflows its stack.
  }
  return spans
}
