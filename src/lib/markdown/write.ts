import type { Root } from 'mdast'
import { remark } from 'remark'
import remarkGfm from 'remark-gfm'
import { inert } from './inert.js'
import { contents, type Contents } from './nodes.js'

// remark is slow to load: import this module only on paths that write Markdown.
const writer = remark()
  .data('settings', { bullet: '-', emphasis: '_', rule: '-', resourceLink: true })
  .use(remarkGfm, { tablePipeAlign: false })

/** Ends with a newline. */
export function toMarkdown(...body: Contents[]): string {
  return writer.stringify(inert<Root>({ type: 'root', children: contents(body) }))
}
