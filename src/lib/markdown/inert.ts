import type { Nodes, PhrasingContent } from 'mdast'

const ZERO_WIDTH = '\u200b'
// Control characters, and the marks that reorder text on screen.
const UNPRINTABLE = /[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu
// What GitHub turns into a link with a backlink, or closes after a keyword. It does neither in a code span.
const REFERENCE =
  /((?:https?:\/\/|\bwww\.)[^\s<>`]*[^\s<>`.,;:!?)\]'"]|(?:\b[\w.-]{1,100}\/)?(?:\b[\w.-]{1,100})?#\d\w*|(?<![a-z])GH-\d\w*)/i

/** Breaks what our own readers or a runner would act on wherever it stands: a hidden marker, a workflow command. */
export function withoutCommands(text: string): string {
  return text
    .replace(UNPRINTABLE, '')
    .replaceAll('<!--', `<${ZERO_WIDTH}!--`)
    .replaceAll('##[', `##${ZERO_WIDTH}[`)
    .replace(/^([^\S\n]*):(?=:)/gm, `$1:${ZERO_WIDTH}`)
}

function oneLine(text: string): string {
  return withoutCommands(text.replace(/[\r\n\u2028\u2029]+/g, ' '))
}

/** The one function through which all text passes: no mention, reference, closing keyword or marker survives it. */
function inertText(text: string, isInLink: boolean): PhrasingContent[] {
  const parts = isInLink ? [oneLine(text)] : oneLine(text).split(REFERENCE)
  return parts.flatMap((part, index): PhrasingContent[] => {
    if (index % 2 === 1) return [{ type: 'inlineCode', value: part }]
    return part === '' ? [] : [{ type: 'text', value: part.replace(/@(?=\w)/g, `@${ZERO_WIDTH}`) }]
  })
}

/** Joins neighbours of one kind: a mention could form across two texts, and two code spans would read as one. */
function merged(nodes: readonly Nodes[]): Nodes[] {
  const result: Nodes[] = []
  for (const node of nodes) {
    const last = result.at(-1)
    if ((node.type === 'text' || node.type === 'inlineCode') && last?.type === node.type) {
      result[result.length - 1] = { type: node.type, value: last.value + node.value }
    } else result.push(node)
  }
  return result
}

/** Markdown's own escaping covers HTML and markup. This covers what GitHub adds. */
export function inert<T extends Nodes>(node: T, isInLink = false): T {
  if (node.type === 'code') return { ...node, value: withoutCommands(node.value) }
  if (node.type === 'inlineCode') return { ...node, value: oneLine(node.value) }
  if (!('children' in node)) return node
  const inside = isInLink || node.type === 'link'
  const children = merged(
    merged(node.children).flatMap((child): Nodes[] =>
      child.type === 'text' ? inertText(child.value, inside) : [child],
    ),
  )
  return { ...node, children: children.map((child) => inert(child, inside)) }
}
