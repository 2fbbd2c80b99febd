import { offsetOf, parseDocument, type MarkdownDocument } from '../../../lib/markdown/document.js'
import { fieldOf, listOf, type Field } from '../../../lib/markdown/front-matter.js'
import { holdsComments, setFields } from '../../../lib/markdown/front-matter-edit.js'
import type { Splice } from '../../../lib/splice.js'
import type { Label } from '../reading/labels.js'
import { keyOf } from '../reading/outline.js'
import type { Decision } from '../reading/record.js'
import { statusWord, SUCCESSOR_KEY, type Marking } from './wording.js'

const NOTHING = /^(n\/?a|none|null|[-–—])?$/i

export function isBlank(value: string): boolean {
  return NOTHING.test(value.replace(/[*_`]/g, '').trim())
}

function successorField({ outline }: Decision): Field | undefined {
  return outline.frontMatter.fields.find(({ key }) => SUCCESSOR_KEY.test(keyOf(key)))
}

/** Where the project has a key such as `superseded_by`, fills it as the project's other records do. */
function successorKey(document: MarkdownDocument, { record, peers }: Marking, name: string): Splice[] | undefined {
  const own = successorField(record)
  const fields = peers.flatMap((peer) => successorField(peer) ?? [])
  const example = fields.find((field) => !listOf(field).every(isBlank))
  const key = (own ?? example ?? fields[0])?.key
  if (key === undefined) return undefined
  const [sample = ''] = listOf(example)
  const value = /^\d/.test(sample) ? name.replace(/^ADR-/, '') : name
  const held = listOf(own).filter((item) => !isBlank(item))
  // What the key already holds is not ours to drop.
  if (held.length > 0) return held.includes(value) || held.includes(name) ? [] : undefined
  const isList = Array.isArray((example ?? own)?.value)
  const quote = /["']/.exec(example?.raw ?? '')?.[0] ?? ''
  return setFields(document, { [key]: isList ? [value] : value }).map((splice) => ({
    ...splice,
    text:
      example && document.frontMatter.form === 'yaml'
        ? splice.text.replace(/'(\d+)'/g, `${quote}$1${quote}`)
        : splice.text,
  }))
}

/** forgeplan's own command links the old record to the new one. */
function forgeplanLink(document: MarkdownDocument, { path }: Decision, name: string): Splice[] | undefined {
  const { form, fields } = document.frontMatter
  const isPlainYaml = form === 'yaml' && fields.every(({ line }) => !document.lines[line - 1]?.startsWith(' '))
  if (!/(^|\/)\.forgeplan\//.test(path) || !isPlainYaml) return undefined
  const links = fieldOf(document.frontMatter, 'links')
  const indent = /^\s*?\n( *)- /.exec(links?.raw ?? '')?.[1]
  const entry = `${indent ?? ''}- target: ${name}\n${indent ?? ''}  relation: supersedes\n`
  if (links && indent === undefined) {
    const [start, end] = [offsetOf(document, links.line), offsetOf(document, links.endLine + 1)]
    return ['', '[]'].includes(links.raw.trim()) ? [{ start, end, text: `links:\n${entry}` }] : undefined
  }
  if (links?.raw.includes(entry.trimEnd())) return []
  const at = offsetOf(document, links ? links.endLine + 1 : document.frontMatter.fenceLine)
  return [{ start: at, end: at, text: links ? entry : `links:\n${entry}` }]
}

/** Other tools check this value against a list, so the successor gets a key where it can, and a reason is a comment. */
export function markFrontMatter(marking: Marking, label?: Label): Splice[] {
  const { record } = marking
  const document = parseDocument(record.path, record.text)
  const key = document.frontMatter.fields.find(({ line }) => line === label?.line)?.key ?? 'status'
  const word = label ? statusWord(marking, label) : statusWord(marking).toLowerCase()
  if (!marking.successor) {
    return holdsComments(document) || marking.reason === undefined
      ? setFields(document, { [key]: word }, marking.reason)
      : setFields(document, {
          [key]: word,
          [marking.status === 'rejected' ? 'rejected_because' : 'retired_because']: marking.reason,
        })
  }
  const name = marking.reference.field
  const pointer = forgeplanLink(document, record, name) ?? successorKey(document, marking, name)
  const value = pointer ? word : `${word} ${marking.wording.by} ${name}`
  return [...setFields(document, { [key]: value }), ...(pointer ?? [])]
}
