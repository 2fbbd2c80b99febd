import { once } from 'es-toolkit'
import { blank, codeSpans } from '../../lib/markdown/code.js'
import { offsetOf, parseDocument, type MarkdownDocument } from '../../lib/markdown/document.js'
import type { Guide } from './files.js'
import { treeEntries, type TreeEntry } from './paths/trees.js'
import { shellCommands, type ShellCommand, type SourceLine } from './shell.js'
import { wordingOf, type Wording } from './wording.js'

interface InBlock {
  /** Its index in the document's blocks. */
  block: number
}

export type Span = SourceLine & InBlock

export interface Fence extends InBlock {
  /** A `plain` fence names no language, and may hold commands, output or a diagram. */
  kind: 'shell' | 'plain' | 'tree'
  commands: ShellCommand[]
  entries: TreeEntry[]
}

/** A guide, taken apart once for all its checks. */
export interface Page extends Guide {
  document: MarkdownDocument
  spans: Span[]
  /** Those in a programming language are left out: they hold samples. */
  fences: Fence[]
  wording: (block: number | undefined) => Wording
}

const SHELL = /^(bash|sh|shell|zsh|fish|console|shell-?session|shellscript|terminal|powershell|pwsh|ps1?|cmd|bat)$/
const PLAIN = /^(|text|txt|plain|plaintext|none|tree|ascii)$/
const LONGEST_SPAN = 400

function fenceOf(info: string, lines: SourceLine[], block: number): Fence[] {
  const language = /^[\w-]*/.exec(info.toLowerCase())?.[0] ?? ''
  const kind = SHELL.test(language) ? 'shell' : PLAIN.test(language) ? 'plain' : undefined
  const entries = treeEntries(lines, { mayBeIndented: kind === 'plain' })
  if (entries) return [{ kind: 'tree', block, commands: [], entries }]
  return kind ? [{ kind, block, commands: shellCommands(lines), entries: [] }] : []
}

function pageOf(guide: Guide): Page {
  const document = parseDocument(guide.path, guide.text)
  const spans: Span[] = []
  const fences: Fence[] = []
  document.blocks.forEach(({ kind, line: first, endLine, info, quoted, text }, block) => {
    if (kind !== 'code' && (!text.includes('`') || isComment({ text }))) return
    if (kind === 'code') {
      const inside = document.lines
        .slice(first - 1, endLine)
        .map((text, index) => ({ text, line: first + index, start: offsetOf(document, first + index) }))
        .map((source) => (quoted ? { ...source, text: source.text.replace(/^[\s>]+/, blank) } : source))
        .filter(({ text }) => !/^\s*(```|~~~)/.test(text))
      fences.push(...fenceOf(info, inside, block))
      return
    }
    const start = offsetOf(document, first)
    const source = guide.text.slice(start, offsetOf(document, endLine + 1))
    let line = first
    for (const span of codeSpans(source).filter((found) => found.end - found.start <= LONGEST_SPAN)) {
      while (offsetOf(document, line + 1) <= start + span.start) line++
      spans.push({ text: source.slice(span.start, span.end), line, start: start + span.start, block })
    }
  })
  const wording = once(() => wordingOf(document))
  return { ...guide, document, spans, fences, wording: (block) => wording()(block) }
}

/** Identical files are parsed once. */
export function pagesOf(guides: readonly Guide[]): Page[] {
  const byText = new Map<string, Page>()
  return guides.map((guide) => {
    const page = byText.get(guide.text) ?? pageOf(guide)
    byText.set(guide.text, page)
    return { ...page, path: guide.path }
  })
}

export function isComment(block: { text: string } | undefined): boolean {
  return block?.text.startsWith('<!--') === true
}
