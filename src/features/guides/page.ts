import { memoize, once } from 'es-toolkit'
import { blank, codeSpans } from '../../lib/markdown/code.js'
import { offsetOf, parseDocument, type Block, type MarkdownDocument } from '../../lib/markdown/document.js'
import type { Sources } from './config.js'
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
  commandsIn: (span: Span) => ShellCommand[]
  /** Only those that hold a match are taken apart. Those in a programming language hold samples, and are left out. */
  fencesWith: (pattern: RegExp) => Fence[]
  wording: (block: number | undefined) => Wording
}

const SHELL = /^(bash|sh|shell|zsh|fish|console|shell-?session|shellscript|terminal|powershell|pwsh|ps1?|cmd|bat)$/
const PLAIN = /^(|text|txt|plain|plaintext|none|tree|ascii)$/
/** `mkdir build` and `cd build` alone leave no project. */
const STARTS_PROJECT = /create|\b(init|new|degit|cookiecutter|clone)\b/
const LONGEST_SPAN = 400

function fenceOf(document: MarkdownDocument, block: number, home: string | undefined): Fence[] {
  const { line: first, endLine, info, quoted } = document.blocks[block] as Block
  const lines = document.lines
    .slice(first - 1, endLine)
    .map((text, index) => ({ text, line: first + index, start: offsetOf(document, first + index) }))
    .map((source) => (quoted ? { ...source, text: source.text.replace(/^[\s>]+/, blank) } : source))
    .filter(({ text }) => !/^\s*(```|~~~)/.test(text))
  const language = /^[\w-]*/.exec(info.toLowerCase())?.[0] ?? ''
  const kind = SHELL.test(language) ? 'shell' : PLAIN.test(language) ? 'plain' : undefined
  const entries = treeEntries(lines, { mayBeIndented: kind === 'plain' })
  if (entries) return [{ kind: 'tree', block, commands: [], entries }]
  return kind ? [{ kind, block, commands: shellCommands(lines, home), entries: [] }] : []
}

/** For each block, whether a fence before it in its section has taken the reader into another project. */
function blocksElsewhere({ blocks }: MarkdownDocument, fenceAt: (block: number) => Fence[]): boolean[] {
  let isElsewhere = false
  return blocks.map(({ kind, text }, block) => {
    if (kind === 'heading') isElsewhere = false
    if (kind !== 'code' || !STARTS_PROJECT.test(text)) return isElsewhere
    const commands = fenceAt(block)[0]?.commands ?? []
    const hasCloned = commands.some(({ words }) => words.some((word) => word.text === 'clone'))
    const stays = isElsewhere && !hasCloned
    isElsewhere = stays || commands.at(-1)?.isInNewProject === true
    return stays
  })
}

function pageOf(guide: Guide, home: string | undefined): Page {
  const document = parseDocument(guide.path, guide.text)
  const spans: Span[] = []
  document.blocks.forEach(({ kind, line: first, endLine, text }, block) => {
    if (kind === 'code' || !text.includes('`') || isComment({ text })) return
    const start = offsetOf(document, first)
    const source = guide.text.slice(start, offsetOf(document, endLine + 1))
    let line = first
    for (const span of codeSpans(source).filter((found) => found.end - found.start <= LONGEST_SPAN)) {
      while (offsetOf(document, line + 1) <= start + span.start) line++
      spans.push({ text: source.slice(span.start, span.end), line, start: start + span.start, block })
    }
  })
  const fenceAt = memoize((block: number) => fenceOf(document, block, home))
  const [wordsAround, elsewhere] = [once(() => wordingOf(document)), once(() => blocksElsewhere(document, fenceAt))]
  const wording = (block: number | undefined): Wording => ({
    ...wordsAround()(block),
    ...(elsewhere()[block ?? -1] && { isNotOurs: true }),
  })
  const fencesWith = (pattern: RegExp): Fence[] =>
    document.blocks.flatMap(({ kind, text }, block) => (kind === 'code' && pattern.test(text) ? fenceAt(block) : []))
  const commandsIn = (span: Span): ShellCommand[] => shellCommands([span], home)
  return { ...guide, document, spans, commandsIn, fencesWith, wording }
}

/** Identical files are parsed once. */
export function pagesOf({ repository }: Pick<Sources, 'repository'>, guides: readonly Guide[]): Page[] {
  const byText = new Map<string, Page>()
  return guides.map((guide) => {
    const page = byText.get(guide.text) ?? pageOf(guide, repository?.name)
    byText.set(guide.text, page)
    return { ...page, path: guide.path }
  })
}

export function isComment(block: { text: string } | undefined): boolean {
  return block?.text.startsWith('<!--') === true
}
