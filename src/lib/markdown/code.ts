import { append } from '../collections.js'
import type { Block, MarkdownDocument } from './document.js'

/** Spaces in its place, so that every offset stays. */
export function blank(text: string): string {
  return ' '.repeat(text.length)
}

/** Pairs runs of backticks as CommonMark does, in linear time. Gives what lies between each pair. */
export function codeSpans(text: string): { start: number; end: number; ticks: number }[] {
  if (!text.includes('`')) return []
  const runs = Array.from(text.matchAll(/`+/g), ({ 0: run, index }) => ({ index, ticks: run.length }))
  const waiting = new Map<number, number[]>()
  for (const { index, ticks } of runs.toReversed()) append(waiting, ticks, index)
  const spans = []
  let position = 0
  for (const { index, ticks } of runs) {
    const later = waiting.get(ticks) ?? []
    later.pop()
    const end = later.at(-1)
    if (index < position || end === undefined || text[index - 1] === '\\') continue
    spans.push({ start: index + ticks, end, ticks })
    position = end + ticks
  }
  return spans
}

/** Whether a block is code. The parser takes the indented paragraphs of a footnote for code too. */
export function isCode({ lines }: MarkdownDocument, { kind, line }: Block): boolean {
  if (kind !== 'code' || /^\s*(```|~~~)/.test(lines[line - 1] ?? '')) return kind === 'code'
  let above = line - 2
  while (lines[above]?.trim() === '') above--
  while (above > 0 && lines[above - 1]?.trim() && !lines[above]?.startsWith('[^')) above--
  return !/^\[\^[^\]]+\]:/.test(lines[above] ?? '')
}

/** The document's text with its front matter and its code blocks blanked. */
export function withoutCodeBlocks(document: MarkdownDocument): string {
  const lines = document.lines.map((line, index) => (index < document.frontMatter.bodyLine - 1 ? blank(line) : line))
  for (const block of document.blocks.filter((block) => isCode(document, block)))
    for (let index = block.line - 1; index < block.endLine; index++) lines[index] = blank(lines[index] ?? '')
  return lines.join('\n')
}
