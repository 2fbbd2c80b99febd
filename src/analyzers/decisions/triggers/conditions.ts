import type { WrittenDate } from '../reading/written-dates.js'
import { dateIn } from '../reading/written-dates.js'

export interface IssueName {
  owner?: string
  name?: string
  number: number
}

/** What we can test by ourselves. */
export type Condition =
  | { kind: 'date'; date: WrittenDate; firesDayAfter?: boolean }
  | { kind: 'relative-date'; count: number; unit: string }
  | { kind: 'issue'; issue: IssueName }
  /** Without a version, it waits for the dependency to go. */
  | { kind: 'dependency'; name: string; version?: string; isAbove?: boolean }
  | { kind: 'file'; path: string; waitsFor: 'appears' | 'goes' }

const ISSUE_FORMS = [
  /https?:\/\/[^/\s]*github[^/\s]*\/(?<owner>[\w.-]+)\/(?<name>[\w.-]+)\/(?:issues|pull)\/(?<number>\d{1,9})/,
  /(?<![\w./-])(?<owner>[\w-]+)\/(?<name>[\w.-]+)#(?<number>\d{1,9})\b/,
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

/** The most exact way in which the text names an issue. */
export function issueIn(text: string): IssueName | undefined {
  for (const form of ISSUE_FORMS) {
    const { owner, name, number } = form.exec(text)?.groups ?? {}
    if (number !== undefined) return { owner, name, number: Number(number) }
  }
  return undefined
}

export function dateCondition(text: string): Condition | undefined {
  const date = dateIn(text)
  const [, count, unit] = /(?:\+ ?|^(?:in |after )?)(\d{1,4}) ?(day|week|month|year)s?\b/i.exec(text) ?? []
  if (date?.day === undefined && unit !== undefined)
    return { kind: 'relative-date', count: Number(count), unit: unit.toLowerCase() }
  return date && { kind: 'date', date }
}

export function issueCondition(text: string): Condition | undefined {
  const issue = issueIn(text)
  return issue && { kind: 'issue', issue }
}

export function dependencyCondition(text: string): Condition | undefined {
  const match =
    LEAVES.exec(text) ?? (/[\s>@≥]v?`?\d/.test(text) ? REACHES.exec(text.replace(/^(\S+) (?=v?\d)/, '$1 >= ')) : null)
  const { name, version, sign } = match?.groups ?? {}
  return name === undefined ? undefined : { kind: 'dependency', name, version, isAbove: sign === '>' }
}

export function fileCondition(text: string): Condition | undefined {
  const { quoted, bare, goes } = FILE.exec(text)?.groups ?? {}
  const path = (quoted ?? bare)?.replace(/^\.?\/|\/$/g, '')
  return path === undefined ? undefined : { kind: 'file', path, waitsFor: goes ? 'goes' : 'appears' }
}

/** In prose, only an item that says one testable thing and nothing else is tested. */
export function proseCondition(item: string): Condition | undefined {
  const text = item.replace(/^(if|when|once)\s+/i, '').replace(/[.;]$/, '')
  const isWhole = (form: RegExp): boolean => form.exec(text)?.[0].length === text.length
  if (/^(?:upstream |issue )*\S+ (?:closes|is (?:closed|fixed|resolved|merged))$/i.test(text))
    return issueCondition(text)
  if (isWhole(FILE) && /`[^`@]*[/.][^`]*`/.test(text) && !/\b(dependency|package) /i.test(text))
    return fileCondition(text)
  const isPackage = /\b(dependency|package)\b/i.test(text)
  if ((isWhole(LEAVES) && isPackage) || (isWhole(REACHES) && (isPackage || /\b(version |v)\d|`.* \d+\.\d/.test(text))))
    return dependencyCondition(text)
  return /^(?:on|by|after|before) [^,;]{8,20}$|^\d{4}-\d\d-\d\d$/i.test(text) && dateIn(text)
    ? dateCondition(text)
    : undefined
}
