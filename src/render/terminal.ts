import type { RootContent, Table } from 'mdast'
import picocolors from 'picocolors'
import { withoutCommands } from '../lib/markdown/inert.js'
import { contents, FOLD_END, FOLD_START, type Content, type Contents } from '../lib/markdown/nodes.js'
import { plainScreen, unbroken, withSpaces, type Screen } from './screen.js'

export type Colours = ReturnType<typeof picocolors.createColors>

export function colours(enabled: boolean): Colours {
  return picocolors.createColors(enabled)
}

const PLAIN = plainScreen(colours(false))
const WIDEST_COLUMN = 60

interface Layout {
  screen: Screen
  /** Folds are opened, and not left out. */
  withFolds?: boolean
}

/** Foreign text on one line, with no escape sequence or workflow command in it. */
export function printable(text: string): string {
  return withoutCommands(text.replace(/[\r\n]+/g, ' '))
}

function inlineText(nodes: readonly RootContent[], screen: Screen): string {
  const { paint } = screen
  const one = (node: RootContent): string => {
    if (node.type === 'text') return printable(node.value)
    if (node.type === 'inlineCode') return paint.cyan(unbroken(printable(node.value)))
    if (node.type === 'html') return node.value.startsWith('<') ? '' : node.value
    if (node.type === 'break') return '\n'
    const text = 'children' in node ? inlineText(node.children, screen) : ''
    if (node.type === 'link') return screen.link(unbroken(text), printable(node.url))
    return node.type === 'strong' ? paint.bold(text) : node.type === 'delete' ? paint.strikethrough(text) : text
  }
  return nodes.map(one).join('')
}

function tableLines({ children }: Table, paint: Colours): string[] {
  const rows = children.map((row) => row.children.map((cell) => withSpaces(inlineText(cell.children, PLAIN))))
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

function blockLines(node: RootContent, layout: Layout, margin = 0): string[] {
  const { screen } = layout
  const { paint } = screen
  const indented = (children: readonly RootContent[], width = 2): string[] =>
    shownOf(children, layout)
      .flatMap((child) => blockLines(child, layout, margin + width))
      .map((line) => ' '.repeat(width) + line)
  switch (node.type) {
    case 'heading':
      return screen.wrap(
        (node.depth <= 2 ? paint.underline : String)(paint.bold(inlineText(node.children, screen))),
        margin,
      )
    case 'paragraph':
      return inlineText(node.children, screen)
        .split('\n')
        .flatMap((line) => screen.wrap(line, margin))
    case 'html':
      return node.value.startsWith(FOLD_START) ? [paint.dim(`${printable(node.value.replace(/<[^>]*>/g, ''))}:`)] : []
    case 'blockquote':
      return indented(node.children)
    case 'list':
      return node.children.flatMap((item, index) => {
        const box = typeof item.checked === 'boolean' ? ` [${item.checked ? 'x' : ' '}]` : ''
        const lead = `${node.ordered ? `${index + 1}.` : '-'}${box} `
        const [first = '', ...rest] = indented(item.children, lead.length)
        return [lead + first.trimStart(), ...rest]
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

function shownOf<T extends RootContent>(nodes: readonly T[], { withFolds }: Layout): T[] {
  let depth = 0
  return nodes.filter((node) => {
    if (node.type === 'html') depth += Number(node.value.startsWith(FOLD_START)) - Number(node.value === FOLD_END)
    return depth === 0 || withFolds
  })
}

/** A Markdown tree for a terminal: charts and, unless asked for, folds are left out, and so is a heading that has nothing else. */
export function toTerminal(body: Contents, screen: Screen, { withFolds = false } = {}): string {
  const layout = { screen, withFolds }
  const kept: { node: Content; text: string }[] = []
  for (const node of shownOf(contents(body), layout).reverse()) {
    const text = blockLines(node, layout).join('\n')
    const next = kept.at(-1)?.node
    const isEmptySection = node.type === 'heading' && (!next || (next.type === 'heading' && next.depth <= node.depth))
    if (text !== '' && !isEmptySection) kept.push({ node, text })
  }
  return kept
    .reverse()
    .map(({ text }) => `${text}\n`)
    .join('\n')
}
