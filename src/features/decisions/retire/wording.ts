import { link, paragraph, type Phrase } from '../../../lib/markdown/nodes.js'
import { toMarkdown } from '../../../lib/markdown/write.js'
import { folderOf, relativePath } from '../../../lib/paths.js'
import { keyFor, wordingFor } from '../languages.js'
import type { Label } from '../reading/labels.js'
import { isForge, type Decision } from '../reading/record.js'

/** How one record is to be marked. */
export type Marking = { record: Decision; peers: readonly Decision[] } & (
  | {
      successor: Decision
      /** The successor in one of its spellings: in the body, and in front matter. */
      reference: { body: string; field: string }
    }
  | { successor?: undefined; reason: string }
)

/** A status, as `Superseded` and ` by ADR-9`, so that emphasis can stay on the word alone. */
export interface StatusText {
  word: string
  rest: string
}

export const SUCCESSOR_KEY = keyFor('successorKey')

function inline(phrase: Phrase): string {
  return toMarkdown(paragraph(phrase)).trim()
}

/** In the case of the word that it replaces. Front matter is in lower case unless its key is not. */
export function statusWord({ successor, record }: Marking, label?: Label): string {
  const word = wordingFor(label?.key)[successor ? 'superseded' : 'deprecated']
  const line = label?.form === 'front-matter' ? record.text.split('\n', label.line).at(-1) : undefined
  const model = /[A-Za-z]{2}/.exec(label?.value || (line ?? ''))?.[0] ?? word
  if (model === model.toLowerCase()) return word.toLowerCase()
  return /^\W*[A-Z]{4,}\b/.test(label?.value ?? '') ? word.toUpperCase() : word
}

export function statusText(marking: Marking, label?: Label): StatusText {
  const word = statusWord(marking, label)
  if (marking.successor) return { word, rest: ` ${wordingFor(label?.key).by} ${marking.reference.body}` }
  const note = `(${marking.reason})`
  const text = marking.record.outline.markup === 'markdown' ? inline(note) : note
  return { word, rest: ` ${label?.form === 'cell' ? text.replace(/(?<!\\)\|/g, '\\|') : text}` }
}

/** The ways to name a successor from a record that will be at `path`, the most usual first. An id can be ambiguous. */
export function spellings(record: Decision, path: string, successor: Decision): { body: string; field: string }[] {
  const { id, sharesFile } = successor
  const file = relativePath(folderOf(path), successor.path)
  const address = encodeURI(file).replace(/[()#?]/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`)
  const markdown = inline(link(address, id))
  const linked = { markdown, asciidoc: `xref:${address}[${id}]`, rst: `\`${id} <${address}>\`_` }[record.outline.markup]
  const prefersLink = record.outline.markup === 'markdown' && !isForge(record) && !sharesFile
  return [
    { body: prefersLink ? linked : id, field: id },
    { body: linked, field: address },
    { body: linked, field: markdown },
  ]
}
