import { dayOf, isDay, type Day } from '../../../lib/dates.js'
import { folderOf, nameOf, stemOf } from '../../../lib/paths.js'

/** What a record's path says of it. */
export interface RecordName {
  /** As people cite it: `ADR-0007`, `ACME-ADR-Web-0007`, `ADR-240301-141500`, or a date-named record's whole name. */
  id: string
  /** The id's own part, in one spelling: `7`, `7.1`, `240301-141500`. Absent for date-named and unnumbered records. */
  serial?: string
  /** A team's or project's part of the id, in lower case. */
  prefix: string
  number: number | null
  day?: Day
  /** The words after the id. */
  slug: string
}

/** A site's template is a document too: `007-queues.html.md.erb`. */
export const DOCUMENT = /(\.html)?\.(md|mdx|markdown|rst|adoc|asciidoc)(\.erb)?$/i
export const FOLDER_INDEX = /^(readme|_?index)$/i
export const STATE_FOLDER =
  /^_?(retired|super[sc]eded|deprecated|obsolete|archived?|rejected|drafts?|proposed|accepted|active)$/i
const RETIRED_FOLDER = /^_?(retired|super[sc]eded|deprecated|obsolete|archived?|rejected)$/i

const DATED = /^(?:adr[-_ ]?)?((?:19|20)\d\d)[-_.]?(\d\d)[-_.]?(\d\d)(?:\d{4}|\d{6}|\d{9})?(?!\d)[-_. ]*(.*)/i
const UNIX_TIME = /^(1[4-9]\d{8})(?:\d{3})?[-_. ]+(.*)/
const TIMED = /^(\d{6}-(?:\d{6}[a-z]?|\d\d[a-z]))(?:-|$)(.*)/
const PREFIXED =
  /^((?:[a-z]{1,12}[-_])?adr(?:[-_][a-z]{1,20}(?=[-_]\d{3}))?|[a-z]{1,6}(?=[-_]?\d{3}))[-_ ]?(\d{1,6}(?:\.\d{1,2}(?=[-_ ]|$))?[a-z]?(?![a-z\d]))[-_. ]*(.*)/i
const NUMBERED = /^()(\d{1,6}(?:\.\d{1,2}(?=[-_ ]|$))?[a-z]?(?![a-z\d]))[-_. ]*(.*)/i

export function serialOf(written: string): string {
  return written.includes('-') ? written : written.toLowerCase().replace(/^0+(?=\d)/, '')
}

export function parseName(stem: string): RecordName {
  const [, timed, rest = ''] = TIMED.exec(stem) ?? []
  if (timed) return { id: `ADR-${timed}`, serial: timed, prefix: '', number: null, slug: rest }
  const [, year = '', month = '', date = '', words = ''] = DATED.exec(stem) ?? []
  const day = `${year}-${month}-${date}`
  if (isDay(day)) return { id: stem, prefix: '', number: null, day, slug: words }
  const [, seconds, subject = ''] = UNIX_TIME.exec(stem) ?? []
  if (seconds) return { id: stem, prefix: '', number: null, day: dayOf(1000 * Number(seconds)), slug: subject }
  const [, prefix = '', digits, slug = ''] = PREFIXED.exec(stem) ?? NUMBERED.exec(stem) ?? []
  if (digits === undefined) return { id: stem, prefix: '', number: null, slug: stem }
  const isPlain = /^(adr)?$/i.test(prefix)
  return {
    id: `${isPlain ? 'ADR' : prefix}-${digits}`,
    serial: serialOf(digits),
    prefix: isPlain ? '' : prefix.toLowerCase(),
    number: Number.parseInt(digits, 10),
    slug,
  }
}

export function recordStem(path: string): string {
  return DOCUMENT.test(path) ? nameOf(path).replace(DOCUMENT, '') : stemOf(path)
}

/** The file, or with one folder for each record that folder. */
export function homeOf(path: string): string {
  return FOLDER_INDEX.test(recordStem(path)) ? folderOf(path) : path
}

export function nameOfRecord(path: string): RecordName {
  return parseName(homeOf(path) === path ? recordStem(path) : nameOf(homeOf(path)))
}

/** The folder within which ids are counted. State folders share their parent's count, and `.forge` branches their base's. */
export function seriesOf(path: string): string {
  let folder = folderOf(homeOf(path))
  while (STATE_FOLDER.test(nameOf(folder))) folder = folderOf(folder)
  return folder.replace(/(?<=^|\/)\.forge\/branch\/.+\/adr$/, '.forge/adr')
}

export function isInRetiredFolder(path: string): boolean {
  return RETIRED_FOLDER.test(nameOf(folderOf(homeOf(path))))
}
