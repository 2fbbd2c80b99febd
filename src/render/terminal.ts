import type { RootContent, Table } from 'mdast'
import picocolors from 'picocolors'
import { withoutCommands } from '../lib/markdown/inert.js'
import { contents, FOLD_END, FOLD_START, type Content, type Contents } from '../lib/markdown/nodes.js'

export type Colours = ReturnType<typeof picocolors.createColors>

export function colours(enabled: boolean): Colours {
  return picocolors.createColors(enabled)
}

const NO_COLOURS = colours(false)
const WIDEST_COLUMN = 60

/** Foreign text on one line, with no escape sequence or workflow command in it. */
export function printable(text: string): string {
  return withoutCommands(text.replace(/[\r\n]+/g, ' '))
}

function inlineText(nodes: readonly RootContent[], paint: Colours): string {
  const one = (node: RootContent): string => {
    if (node.type === 'text') return printable(node.value)
    if (node.type === 'inlineCode') return paint.cyan(printable(node.value))
    if (node.type === 'html') return node.value.startsWith('<') ? '' : node.value
    if (node.type === 'break') return '\n'
    const text = 'children' in node ? inlineText(node.children, paint) : ''
    return node.type === 'strong' ? paint.bold(text) : node.type === 'delete' ? paint.strikethrough(text) : text
  }
  return nodes.map(one).join('')
}

function tableLines({ children }: Table, paint: Colours): string[] {
  const rows = children.map((row) => row.children.map((cell) => inlineText(cell.children, NO_COLOURS)))
  const widths = (rows[0] ?? []).map((_, column) =>
    rows.reduce((width, row) => Math.max(width, row[column]?.length ?? 0), 0),
  )
  return rows
    .map((row) =>
      row
        .map((cell, column) => cell.padEnd(Math.min(widths[column] ?? 0, WIDEST_COLUMN)))
        .join('  ')
        .trimEnd(),
    )
    .map((line, index) => `  ${index === 0 ? paint.dim(line) : line}`)
}

function blockLines(node: RootContent, paint: Colours): string[] {
  const indented = (children: readonly RootContent[]): string[] =>
    unfolded(children)
      .flatMap((child) => blockLines(child, paint))
      .map((line) => `  ${line}`)
  switch (node.type) {
    case 'heading':
      return [(node.depth <= 2 ? paint.underline : String)(paint.bold(inlineText(node.children, paint)))]
    case 'paragraph':
      return inlineText(node.children, paint).split('\n')
    case 'blockquote':
      return indented(node.children)
    case 'list':
      return node.children.flatMap((item, index) => {
        const [first = '', ...rest] = indented(item.children)
        const box = typeof item.checked === 'boolean' ? ` [${item.checked ? 'x' : ' '}]` : ''
        return [`${node.ordered ? `${index + 1}.` : '-'}${box} ${first.trimStart()}`, ...rest]
      })
    case 'table':
      return tableLines(node, paint)
    case 'code':
      return node.lang === 'mermaid'
        ? []
        : withoutCommands(node.value)
            .split('\n')
            .map((line) => `    ${line}`)
    default:
      return []
  }
}

function unfolded<T extends RootContent>(nodes: readonly T[]): T[] {
  let depth = 0
  return nodes.filter((node) => {
    if (node.type === 'html') depth += Number(node.value.startsWith(FOLD_START)) - Number(node.value === FOLD_END)
    return depth === 0
  })
}

/** A Markdown tree for a terminal: folds and charts are left out, and so is a heading that has nothing else. */
export function toTerminal(body: Contents, paint: Colours): string {
  const kept: { node: Content; text: string }[] = []
  for (const node of unfolded(contents(body)).reverse()) {
    const text = blockLines(node, paint).join('\n')
    const next = kept.at(-1)?.node
    const isEmptySection = node.type === 'heading' && (!next || (next.type === 'heading' && next.depth <= node.depth))
    if (text !== '' && !isEmptySection) kept.push({ node, text })
  }
  return kept
    .reverse()
    .map(({ text }) => `${text}\n`)
    .join('\n')
}
