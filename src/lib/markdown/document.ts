import { once } from 'es-toolkit'
import MarkdownIt, { type Token } from 'markdown-it'
import { indexByLine } from '../collections.js'
import { readFrontMatter, type FrontMatter } from './front-matter.js'
import { MARKDOWN_LIMITS } from './limits.js'
import { lineMarks } from './line-marks.js'

/** A leaf of the document's structure. Lines count from 1 and include the front matter. */
export interface Block {
  kind: 'heading' | 'paragraph' | 'row' | 'code' | 'html'
  line: number
  endLine: number
  /** Its source with inline markup, but without list, quote or heading markers. A row is its whole line. */
  text: string
  /** 1 to 6 for a heading, else 0. */
  level: number
  /** How many lists it is inside. */
  listDepth: number
  /** The first block of a list item. */
  opensItem: boolean
  quoted: boolean
  /** What follows the opening fence of a code block. */
  info: string
}

export interface MarkdownDocument {
  path: string
  text: string
  lines: readonly string[]
  frontMatter: FrontMatter
  /** Parsed on first use. */
  readonly blocks: readonly Block[]
  /** Whether text nested past the limit is missing from `blocks`. */
  readonly isTooDeep: boolean
  /** Where each line starts in `text`. Computed on first use. */
  readonly lineOffsets: readonly number[]
}

// Only the block pass runs: the inline pass is most of the cost, and its tokens carry no lines.
const parser = once(() => {
  const markdown = new MarkdownIt({ html: true, maxNesting: MARKDOWN_LIMITS.nesting })
  markdown.core.ruler.enableOnly(['block'])
  // Tokens are handed over and not kept: those of a long table's cells would take gigabytes.
  markdown.block.State = class extends markdown.block.State {
    // The library's own constructor finds the lines by looking at each character.
    constructor(...[source, ...rest]: ConstructorParameters<typeof markdown.block.State>) {
      super('', ...rest)
      Object.assign(this, lineMarks(source))
    }

    override push(type: string, tag: string, nesting: Token['nesting']): Token {
      // The library's own constructor takes half the time of a parse, for fields that no block rule reads.
      const level = nesting < 0 ? --this.level : nesting > 0 ? this.level++ : this.level
      const token = { type, tag, nesting, level, map: null, content: '', info: '', markup: '' } as unknown as Token
      ;(this.env.onToken as (token: Token) => void)(token)
      return token
    }
  }
  return markdown
})

const KINDS: Record<string, Block['kind']> = {
  heading_open: 'heading',
  paragraph_open: 'paragraph',
  tr_open: 'row',
  fence: 'code',
  code_block: 'code',
  html_block: 'html',
}

function parseBlocks(lines: readonly string[], bodyLine: number): { blocks: Block[]; isTooDeep: boolean } {
  const blocks: Block[] = []
  // A rule fills its token in after it has pushed it, so a block is whole only once the next begins.
  let open: { block: Block; token: Token; inline?: Token } | undefined
  const close = (): void => {
    if (!open?.token.map) return
    const { block, token, inline = token } = open
    const [line, endLine] = [open.token.map[0] + bodyLine, open.token.map[1] + bodyLine - 1]
    const text = block.kind === 'row' ? (lines[line - 1]?.trim() ?? '') : inline.content
    const level = block.kind === 'heading' ? Number(token.tag.slice(1)) : 0
    blocks.push(Object.assign(block, { line, endLine, text, level, info: token.info.trim() }))
  }
  let [listDepth, quoteDepth, opensItem, isTooDeep] = [0, 0, false, false]
  const onToken = (token: Token): void => {
    const { type, nesting, level } = token
    isTooDeep ||= level >= MARKDOWN_LIMITS.nesting - 1
    if (type.startsWith('list_item_')) [listDepth, opensItem] = [listDepth + nesting, nesting > 0]
    if (type.startsWith('blockquote_')) quoteDepth += nesting
    const kind = KINDS[type]
    if (type === 'inline' && open && open.block.kind !== 'row') open.inline = token
    if (!kind) return
    close()
    const block = {
      kind,
      line: 0,
      endLine: 0,
      text: '',
      level: 0,
      listDepth,
      opensItem,
      quoted: quoteDepth > 0,
      info: '',
    }
    open = { block, token }
    opensItem = false
  }
  parser().parse(lines.slice(bodyLine - 1).join('\n'), { onToken })
  close()
  return { blocks, isTooDeep }
}

/** Several checks in a row read the same document. */
let latest: ({ text: string } & ReturnType<typeof parseBlocks>) | undefined

/** Reads text as `FileTree.read` gives it. Never throws, and takes linear time. */
export function parseDocument(path: string, text: string): MarkdownDocument {
  const lines = text.split('\n')
  const frontMatter = readFrontMatter(lines)
  const structure = once(() => {
    if (latest?.text !== text) latest = { text, ...parseBlocks(lines, frontMatter.bodyLine) }
    return latest
  })
  const lineOffsets = once(() => {
    let next = 0
    return lines.map((line) => (next += line.length + 1) - line.length - 1)
  })
  return {
    path,
    text,
    lines,
    frontMatter,
    get blocks() {
      return structure().blocks
    },
    get isTooDeep() {
      return structure().isTooDeep
    },
    get lineOffsets() {
      return lineOffsets()
    },
  }
}

/** A link's address without its backslashes and entities, such as `&amp;`. */
export function unescaped(address: string): string {
  return /[&\\]/.test(address) ? parser().utils.unescapeAll(address) : address
}

/** A reference link's label, as it is matched with its definition. */
export function labelKey(label: string): string {
  return label.trim().replace(/\s+/g, ' ').toLowerCase()
}

/** Where a line starts; past the last line, the end of the text. */
export function offsetOf({ lineOffsets, text }: MarkdownDocument, line: number): number {
  return lineOffsets[line - 1] ?? text.length
}

/** The blocks under a heading, up to the next heading of its level or above. */
export function blocksUnder(blocks: readonly Block[], heading: Block): Block[] {
  const section: Block[] = []
  for (let index = indexByLine(blocks, heading) + 1; index < blocks.length; index++) {
    const block = blocks[index]
    if (!block || (block.kind === 'heading' && block.level <= heading.level)) break
    section.push(block)
  }
  return section
}

/** A list item's checkbox and the text after it. */
export function checkboxOf({ kind, opensItem, text }: Block): { ticked: boolean; text: string } | undefined {
  const box = kind === 'paragraph' && opensItem ? /^\[([ xX])\](?!\()\s*/.exec(text) : null
  return box ? { ticked: box[1] !== ' ', text: text.slice(box[0].length) } : undefined
}

/** A table row's cells. A pipe that is escaped or inside a code span divides nothing. */
export function cellsOf(row: string): string[] {
  const cells = ['']
  for (const [piece] of row.trim().matchAll(/`[^`]*`|\\\||[^`\\|]+|[^]/g)) {
    if (piece === '|') cells.push('')
    else cells.push((cells.pop() ?? '') + (piece === '\\|' ? '|' : piece))
  }
  if (cells[0] === '') cells.shift()
  if (cells.at(-1) === '') cells.pop()
  return cells.map((cell) => cell.trim())
}

/** The group is what only looks like emphasis: a code span, `__init__.py`, `a__b`, and the stars of a glob. */
const CODE_OR_MARKUP =
  /(`[^`]*`|__\w{1,50}__(?=\.\w|\/)|(?<=[a-z\d])__(?=[a-z\d])|(?<=\/)\*\*(?=\/)|\*\*(?=\/\*))|<!--[^]{0,1000}?-->|\*\*|__|~~/gi

/** Inline Markdown as a person reads it: links become their text, and emphasis and comments go. Code spans stay. */
export function withoutMarkup(inline: string): string {
  return inline
    .replace(/(`[^`]*`)|!?\[([^[\]]{0,500})\](?:\([^()]{0,1000}\)|\[[^[\]]{0,200}\])/g, '$1$2')
    .replace(CODE_OR_MARKUP, '$1')
    .replace(/\s+/g, ' ')
    .trim()
}
