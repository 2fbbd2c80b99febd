import type * as mdast from 'mdast'

// Builders for all Markdown that we write. They load no parser, so the terminal can use the same trees.
// A string is always text: `toMarkdown` makes it inert, whoever wrote it. Only its backticks have meaning.

export type Inline = mdast.PhrasingContent
export type Content = mdast.BlockContent
/** Nested freely; `false` and `undefined` are left out. */
export type Phrase = string | Inline | false | undefined | readonly Phrase[]
export type Contents = Content | false | undefined | readonly Contents[]

function fromText(value: string): Inline[] {
  return value
    .split(/(?<!`)`([^`\n]+)`(?!`)/)
    .flatMap((part, index): Inline[] =>
      part === '' ? [] : [{ type: index % 2 === 0 ? 'text' : 'inlineCode', value: part }],
    )
}

export function inlines(phrase: Phrase): Inline[] {
  if (!phrase) return []
  if (typeof phrase === 'string') return fromText(phrase)
  return 'type' in phrase ? [phrase] : phrase.flatMap(inlines)
}

export function contents(content: Contents): Content[] {
  if (!content) return []
  return 'type' in content ? [content] : content.flatMap(contents)
}

export function joined(phrases: readonly Phrase[], separator: Phrase = ', '): Inline[] {
  const parts = phrases.map(inlines).filter((part) => part.length > 0)
  return parts.flatMap((part, index) => (index === 0 ? part : [...inlines(separator), ...part]))
}

export function code(value: string): Inline {
  return { type: 'inlineCode', value }
}

export function strong(...phrases: Phrase[]): Inline {
  return { type: 'strong', children: inlines(phrases) }
}

export function emphasis(...phrases: Phrase[]): Inline {
  return { type: 'emphasis', children: inlines(phrases) }
}

export function struck(...phrases: Phrase[]): Inline {
  return { type: 'delete', children: inlines(phrases) }
}

/** Small print, for what is seldom read. */
export function small(...phrases: Phrase[]): Inline[] {
  return [{ type: 'html', value: '<sub>' }, ...inlines(phrases), { type: 'html', value: '</sub>' }]
}

/** `url` must be one that we built or that GitHub gave us, never one from a document. */
export function link(url: string, ...phrases: Phrase[]): Inline {
  return { type: 'link', url, children: inlines(phrases) }
}

export const lineBreak: Inline = { type: 'break' }

/** A live `#12`, for the few places where we mean GitHub to link it. */
export function issueNumber(number: number): Inline {
  return { type: 'html', value: `#${number}` }
}

/** A hidden comment of our own, inline or as a block. */
export function marker(text: string): mdast.Html {
  if (/[<>\n]|--/.test(text)) throw new RangeError(`A marker cannot hold ${JSON.stringify(text)}.`)
  return { type: 'html', value: `<!-- ${text} -->` }
}

export function heading(depth: mdast.Heading['depth'], ...phrases: Phrase[]): Content {
  return { type: 'heading', depth, children: inlines(phrases) }
}

export function paragraph(...phrases: Phrase[]): Content {
  return { type: 'paragraph', children: inlines(phrases) }
}

export function quote(...body: Contents[]): Content {
  return { type: 'blockquote', children: contents(body) }
}

export function codeBlock(value: string, lang?: string): Content {
  return { type: 'code', value, lang }
}

export function item(phrase: Phrase, ...body: Contents[]): mdast.ListItem {
  return { type: 'listItem', spread: false, children: [paragraph(phrase), ...contents(body)] }
}

export function checkbox(checked: boolean, phrase: Phrase, ...body: Contents[]): mdast.ListItem {
  return { ...item(phrase, ...body), checked }
}

/** Nothing, when there are no entries. */
export function list(entries: readonly (mdast.ListItem | Phrase)[], { ordered = false } = {}): Content | undefined {
  const children = entries.flatMap((entry) => {
    if (!entry) return []
    return typeof entry === 'object' && 'type' in entry && entry.type === 'listItem' ? [entry] : [item(entry)]
  })
  return children.length === 0 ? undefined : { type: 'list', ordered, spread: false, children }
}

/** Nothing, when there are no rows. */
export function table(header: readonly Phrase[], rows: readonly (readonly Phrase[])[]): Content | undefined {
  const toRow = (cells: readonly Phrase[]): mdast.TableRow => ({
    type: 'tableRow',
    children: cells.map((cell) => ({ type: 'tableCell', children: inlines(cell) })),
  })
  return rows.length === 0 ? undefined : { type: 'table', children: [header, ...rows].map(toRow) }
}

export const FOLD_START = '<details><summary>'
export const FOLD_END = '</details>'

/** A `<details>` block. The terminal leaves it out. `summary` must be our own words. */
export function folded(summary: string, ...body: Contents[]): Content[] {
  const inner = contents(body)
  if (inner.length === 0) return []
  const start = `${FOLD_START}${summary.replace(/[<>&\n]/g, ' ')}</summary>`
  return [{ type: 'html', value: start }, ...inner, { type: 'html', value: FOLD_END }]
}

/** A heading with its body; nothing when the body is empty. */
export function section(depth: mdast.Heading['depth'], title: Phrase, ...body: Contents[]): Content[] {
  const inner = contents(body)
  return inner.length === 0 ? [] : [heading(depth, title), ...inner]
}

/** Text that is safe between the double quotes of a Mermaid label. */
export function mermaidLabel(text: string): string {
  return `"${text.replace(/[^\p{L}\p{N} .,:/()'+_…-]+/gu, ' ').trim()}"`
}
