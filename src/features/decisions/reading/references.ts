import { wordsFor } from '../languages/match.js'
import { serialOf } from './names.js'

/** How one record names another. */
export interface Reference {
  written: string
  /** A link's address, or a file's name. */
  file?: string
  serial?: string
  /** The letters before the number, in lower case; empty for `ADR`. */
  prefix?: string
  /** A link's text, or all of a value that is nothing else. */
  title?: string
  /** The words in brackets after it. */
  aside?: string
}

const SERIAL = String.raw`\d{6}-(?:\d{6}[a-z]?|\d\d[a-z])|\d{1,6}(?:\.\d\d?(?!\d))?`
/** `ADR-7`, `ADR #0007`, `ACME-ADR-Web-0007`. */
export const CITED_ID = new RegExp(
  String.raw`\b((?:[a-z]{1,12}-)?ADRs?(?:-[a-z]{1,20}(?=-\d))?)[-‐-―_ :]{0,2}#?(${SERIAL})(?![\d])`,
  'i',
)
const AND = String.raw`(?<!\w)${wordsFor('and')}(?!\w)`
/** `3` names a record in "Supersedes 3", and none in "Replaces 3 queues". */
const NOT_A_COUNT = String.raw`(?!(?:[1-9]\d{0,2}|\d\.\d+)(?:%|[ -](?!${AND}|on \d|in part|part)\p{L}))`
const FORMS = Object.values({
  markdownLink: /\[(?<title>[^\]]{0,200})\]\(<?(?<file>[^)>]{1,300}?)>?(?:\s"[^"]*")?\)/y,
  wikiLink: /\[\[(?<file>[^\]|]{1,200})(?:\|[^\]]*)?\]\]/y,
  referenceLink: /\[(?<title>[^\]]{1,200})\](?:\[[^\]]{0,100}\])?/y,
  asciidocLink: /(?:xref|link):(?<file>[^\s[]{1,300})\[(?<title>[^\]]{0,200})\]/y,
  asciidocAnchor: /<<(?<file>[^,>]{1,300})(?:,(?<title>[^>]{0,200}))?>>/y,
  sphinxRole: /:(?:doc|ref):`(?:(?<title>[^`<]{0,200})<)?(?<file>[^`>]{1,300})>?`/y,
  rstLink: /`(?<title>[^`<]{1,200})<(?<file>[^`>]{1,300})>`_+/y,
  rstName: /`(?<title>[^`<]{1,200})`_+/y,
  address: /(?<file>https?:\/\/[^\s,)]+)/y,
  fileName: /`?(?<file>[\w./+-]{1,300}\.(?:md|rst|adoc|asciidoc)|(?:19|20)\d\d-?\d\d-?\d\d\d{0,6}[-_.][a-z][\w-]*)`?/iy,
  id: new RegExp(String.raw`\x60?(?<title>${CITED_ID.source})(?:-[a-z][\w-]*)?\x60?`, 'iy'),
  otherId: /(?<other>[A-Z]{2,8})-(?<bare>\d{1,6})\b/y,
  number: new RegExp(String.raw`${NOT_A_COUNT}(?<bare>${SERIAL})(?!-\d|[/.]\d|\w)(?:-[a-z][\w-]*)?`, 'iuy'),
})
/** A link's text such as `7. Use queues`, or `0007` alone. */
const NUMBERED_TITLE = /^#?(\d{1,6})(?:[.:]\s|$|\s[-–—])/
const MOST_REFERENCES = 20
/** The words that may stand before the first reference. */
const LEAD =
  /(?:[\s*_"'“]|:(?!(?:doc|ref):)|(?:the |our )?(?:earlier |previous |original )?(?:decisions?|records?)(?: in| of)? |both |ADRs?:? (?=\[))*/iy
const ASIDE = /[*_"'”]*\s?\(([^()]{0,200})\)/y
/** A title in brackets may stand between two references. */
const JOINT = new RegExp(String.raw`[*_"'”]*(?:\s?\([^()]{0,200}\))?\s*(?:,\s*and\b|[,&/+]|${AND})\s*[*_"']*`, 'y')

function at(pattern: RegExp, text: string, position: number): RegExpExecArray | null {
  pattern.lastIndex = position
  return pattern.exec(text)
}

function referenceFrom(written: string, { title, file, bare, other }: Partial<Record<string, string>>): Reference {
  const [, letters = '', cited] = CITED_ID.exec(title ?? '') ?? []
  const isAddress = /^https?:/.test(file ?? '')
  const serial = bare ?? cited ?? (isAddress ? undefined : NUMBERED_TITLE.exec(title ?? '')?.[1])
  const prefix = other ?? (/^adrs?$/i.test(letters) ? '' : letters)
  return { written, file, title: title?.trim(), serial: serial && serialOf(serial), prefix: prefix.toLowerCase() }
}

/** The references with which a text begins, and what follows them. */
export function leadingReferences(text: string): { references: Reference[]; rest: string } {
  const references: Reference[] = []
  let end = 0
  let position = at(LEAD, text, 0)?.[0].length ?? 0
  while (references.length < MOST_REFERENCES) {
    const start = position
    const match = FORMS.reduce<RegExpExecArray | null>((found, form) => found ?? at(form, text, start), null)
    if (!match) break
    end = position + match[0].length
    references.push({ ...referenceFrom(match[0], match.groups ?? {}), aside: at(ASIDE, text, end)?.[1] })
    const joint = at(JOINT, text, end)
    if (!joint) break
    position = end + joint[0].length
  }
  return { references, rest: text.slice(end) }
}
