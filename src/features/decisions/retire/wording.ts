import { capitalize, escape, maxBy } from 'es-toolkit'
import { groupBy } from '../../../lib/collections.js'
import { link, paragraph, type Phrase } from '../../../lib/markdown/nodes.js'
import { toMarkdown } from '../../../lib/markdown/write.js'
import { folderOf, relativePath } from '../../../lib/paths.js'
import type { Wording } from '../languages/english.js'
import { keyFor } from '../languages/match.js'
import type { Label } from '../reading/labels.js'
import { isForge, type Decision } from '../reading/record.js'

/** The status that a record is to have. */
export type NewStatus =
  | { status: 'superseded'; successor: Decision }
  | { status: 'accepted' | 'rejected' | 'deprecated'; successor?: undefined; reason?: string }

/** How one record is to be marked. */
export type Marking = { record: Decision; peers: readonly Decision[]; wording: Wording } & (
  | {
      status: 'superseded'
      successor: Decision
      /** The successor in one of its spellings: in the body, and in front matter. */
      reference: { body: string; field: string }
    }
  | Exclude<NewStatus, { status: 'superseded' }>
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

/** A person's words in brackets, as text that no markup acts on. */
export function remark({ outline }: Decision, words: string, form?: Label['form']): string {
  if (form === 'html') return escape(`(${words})`)
  const text = outline.markup === 'markdown' && form !== 'front-matter' ? inline(`(${words})`) : `(${words})`
  return form === 'cell' ? text.replace(/(?<!\\)\|/g, '\\|') : text
}

export function inCaseOf(model: string, word: string): string {
  const letters = /\p{L}{2}/u.exec(model)?.[0] ?? word
  if (letters === letters.toLowerCase()) return word.toLowerCase()
  return /^\P{L}*\p{Lu}{4,}(?!\p{L})/u.test(model) ? word.toUpperCase() : word
}

/** Some tools know a decision in force only as `active` or `approved`. */
function usualWord({ status, peers, record, wording }: Marking): string {
  if (status !== 'accepted' || wording.accepted !== 'Accepted') return wording[status]
  const words = peers.flatMap(
    (peer) => /^\W*(accepted|active|approved|adopted)\b/i.exec(peer.statusLabel?.value ?? '')?.[1] ?? [],
  )
  const [usual] = maxBy([...groupBy(words, capitalize)], ([, { length }]) => length) ?? []
  return usual ?? (record.path.includes('.forgeplan/') ? 'Active' : wording.accepted)
}

/** In the case of the word that it replaces. Front matter is in lower case unless its key is not. */
export function statusWord(marking: Marking, label?: Label): string {
  const line = label?.form === 'front-matter' ? marking.record.text.split('\n', label.line).at(-1) : undefined
  return inCaseOf(label?.value || (/\p{L}{2}/u.exec(line ?? '')?.[0] ?? ''), usualWord(marking))
}

export function statusText(marking: Marking, label?: Label): StatusText {
  const word = statusWord(marking, label)
  if (marking.successor) return { word, rest: ` ${marking.wording.by} ${marking.reference.body}` }
  return { word, rest: marking.reason === undefined ? '' : ` ${remark(marking.record, marking.reason, label?.form)}` }
}

/** The ways to name a successor from a record that will be at `path`, the most usual first. An id can be ambiguous. */
export function spellings(record: Decision, path: string, successor: Decision): { body: string; field: string }[] {
  const { id, sharesFile } = successor
  const file = relativePath(folderOf(path), successor.path)
  const address = encodeURI(file).replace(/[()#?]/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`)
  const markdown = inline(link(address, id))
  const linked = { markdown, asciidoc: `xref:${address}[${id}]`, rst: `\`${id} <${address}>\`_` }[record.outline.markup]
  const prefersLink =
    record.outline.markup === 'markdown' && !isForge(record) && !sharesFile && record.statusLabel?.form !== 'html'
  return [
    { body: prefersLink ? linked : id, field: id },
    { body: linked, field: address },
    { body: linked, field: markdown },
  ]
}
