import { dateCondition, opensWithTime, type DueDate } from './due-dates.js'

export interface IssueName {
  /** Of a link. */
  host?: string
  owner?: string
  name?: string
  number: number
}

/** What we can test by ourselves. */
export type Condition =
  | DueDate
  | { kind: 'issue'; issue: IssueName }
  /** Without a version, it waits for the dependency to go. */
  | { kind: 'dependency'; name: string; version?: string; isAbove?: boolean }
  | { kind: 'file'; path: string; waitsFor: 'appears' | 'goes' }

const ISSUE_FORMS = [
  /(?<![\w./-])(?:https?:\/\/|(?=[\w-]+\.))(?<host>[^/\s()<>[\]]+)\/(?:[\w.-]+\/){0,5}?(?<owner>[\w.-]+)\/(?<name>[\w.][\w.-]*)\/(?:-\/)?(?:issues|pulls?|merge_requests|pull-requests|work_items)\/(?<number>\d{1,9})/,
  // A link's address decides, whatever its text says.
  /#(?<number>\d{1,9})[^\][<>]{0,200}(?:\]\(<?| <)https?:\/\/(?<host>(?!github\.com\/)[^/\s)>]+)/,
  /https?:\/\/(?<host>(?!github\.com\/)[^/\s)>]+)\S{0,300}#(?<number>\d{1,9})\b/,
  /(?<![\w./-])(?:(?<host>[\w-]+(?:\.[\w-]+)+)\/)?(?<owner>[\w-]+)\/(?<name>[\w.-]+)#(?<number>\d{1,9})\b/,
  /(?<![\w./-])(?!issue#|pr#)(?<name>[\w.-]+)#(?<number>\d{1,9})\b/i,
  /(?<![/&])#(?<number>\d{1,9})\b/,
]
const GONE = String.raw`(?:(?:is|gets|has been) )?(?:removed|deleted|dropped|gone)|goes(?: away)?|disappears|no longer exists`
const PACKAGE = String.raw`(?:the )?(?:dependency |package )?\x60?(?<name>@?[\w.-]+(?:/[\w.-]+)*)\x60?(?: dependency| package)?`
const REACHES = new RegExp(
  String.raw`^${PACKAGE}(?: ?(?<sign>>=|≥|>|@)| (?:reaches|hits|is at|(?:is )?(?:upgraded|updated|bumped) to))? ?(?:version |v)?\x60?(?<version>\d+(?:\.[\dx]+){0,2}(?:-[\w.]+)?)\x60?(?:\+| or (?:later|newer|higher))?`,
  'i',
)
const LEAVES = new RegExp(`^${PACKAGE} (?:${GONE})\\b`, 'i')
const FILE = new RegExp(
  String.raw`^(?:the )?(?:file |folder |directory )?(?:\x60(?<quoted>[^\x60]+)\x60|(?<bare>\S+)) (?:(?<goes>${GONE})|appears|exists|(?:is |gets )?(?:added|created))\b`,
  'i',
)

const ISSUE_CLOSES = /^(?:upstream |issue )*\S+ (?:closes|is (?:closed|fixed|resolved|merged))$/i
const QUOTED_PATH = /`[^`@]*[/.][^`]*`/
const SAYS_PACKAGE = /\b(dependency|package)\b/i
const SAYS_VERSION = /\b(version |v)\d|`.* \d+\.\d/
/** Not `after 2024-03-01's outage`: the date must end the item. */
const ONLY_A_DATE = /^(?:on|by|in|after|before) [^,;]{5,22}\d\d$|^(?:\d{4}-\d\d(?:-\d\d)?|\p{L}{1,10}\d? \d{4})$/iu
/** Longer prose says more than one thing. */
const LONGEST_CONDITION = 500

/** The most exact way in which the text names an issue. */
export function issueIn(text: string): IssueName | undefined {
  for (const form of ISSUE_FORMS) {
    const { host, owner, name, number } = form.exec(text)?.groups ?? {}
    if (number !== undefined)
      return { host: host?.toLowerCase().replace(/^www\./, ''), owner, name, number: Number(number) }
  }
  return undefined
}

export function issueCondition(text: string): Condition | undefined {
  const issue = issueIn(text)
  return issue && { kind: 'issue', issue }
}

export function dependencyCondition(text: string): Condition | undefined {
  // `react 19` is short for `react >= 19`, and `log4j2` is a name alone.
  const hasVersion = /[\s>@≥]v?`?\d/.test(text)
  const match = LEAVES.exec(text) ?? (hasVersion ? REACHES.exec(text.replace(/^(\S+) (?=v?\d)/, '$1 >= ')) : null)
  const { name, version, sign } = match?.groups ?? {}
  return name === undefined ? undefined : { kind: 'dependency', name, version, isAbove: sign === '>' }
}

export function fileCondition(text: string): Condition | undefined {
  const { quoted, bare, goes } = FILE.exec(text)?.groups ?? {}
  const path = (quoted ?? bare)?.replace(/^\.?\/|\/$/g, '')
  return path === undefined ? undefined : { kind: 'file', path, waitsFor: goes ? 'goes' : 'appears' }
}

/** In prose, only an item that says one testable thing and nothing else is tested. `source` keeps its links. */
export function proseCondition(item: string, source: string): Condition | undefined {
  if (item.length > LONGEST_CONDITION) return undefined
  const text = item.replace(/^(if|when|once)\s+/i, '').replace(/[.;]$/, '')
  const isWhole = (form: RegExp): boolean => form.exec(text)?.[0].length === text.length
  const isPackage = SAYS_PACKAGE.test(text.replace(/`[^`]*`/g, ''))
  if (ISSUE_CLOSES.test(text)) return issueCondition(source)
  if (isWhole(FILE) && QUOTED_PATH.test(text) && !isPackage) return fileCondition(text)
  if (isPackage ? isWhole(LEAVES) || isWhole(REACHES) : isWhole(REACHES) && SAYS_VERSION.test(text))
    return dependencyCondition(text)
  return ONLY_A_DATE.test(text) && opensWithTime(text.replace(/^(on|by|in|after|before) /i, ''))
    ? dateCondition(text)
    : undefined
}
