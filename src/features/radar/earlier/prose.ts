import { daysBetween, isDay, type Day } from '../../../lib/dates.js'
import {
  cellsOf,
  parseDocument,
  withoutMarkup,
  type Block,
  type MarkdownDocument,
} from '../../../lib/markdown/document.js'

type Shares = Record<'run' | 'grow' | 'transform', number>

export interface ProseTarget {
  id: string
  /** Only when the id itself is struck through: words such as "substantially retired" describe an open target. */
  isStruck: boolean
  isQuiet: boolean
  firstSeen?: Day
  runs?: number
}

/** What can be read from a report that has no JSON beside it. */
export interface ProseReport {
  windowDays?: number
  shares?: Shares
  targets: ProseTarget[]
  corpus?: Record<string, number>
}

const LONGEST_LINE = 2000
const WINDOW = /(\d{4}-\d\d-\d\d)[^\s.→]{0,12}\s{0,3}(?:→|->|\.\.|to)\s{0,3}`?(\d{4}-\d\d-\d\d)/
/** An id that opens a heading, item, row or bold line, after at most a number such as `2.`, `T1 ·` or `Target 1 —`. */
const DECLARATION =
  /^([\s#|*_`~>-]*(?:\[[ xX]\])?[\s*~]*(?:(?:Target |T)?\d+[\s.):·—–|-]+)?[\s*_`~]*)(RADAR-(?!REPORT\b)[\w.-]*[a-zA-Z0-9])/

function percentIn(cell = ''): number | undefined {
  const digits = /(?<![\d.])(\d{1,3}(?:\.\d+)?) ?%/.exec(cell)?.[1]
  return digits === undefined ? undefined : Number(digits)
}

function firstFlowTable(blocks: readonly Block[]): string[][] {
  const start = blocks.findIndex(({ kind, text }) => kind === 'heading' && /\bLens 1\b/i.test(text))
  const rows: string[][] = []
  for (const { kind, text } of start < 0 ? [] : blocks.slice(start)) {
    if (kind === 'row') rows.push(cellsOf(text.slice(0, LONGEST_LINE)).map(withoutMarkup))
    else if (rows.length > 0) break
  }
  return rows
}

/** Buckets are rows with a share column, or columns with a row for the mechanical read. */
function sharesIn([header = [], ...rows]: string[][]): Shares | undefined {
  const shareOf = (bucket: RegExp): number | undefined => {
    if (header.some((cell) => /^grow\b/i.test(cell))) {
      const row = rows.find(([name = '']) => /mechanical/i.test(name) && !/prior/i.test(name)) ?? rows[0]
      return percentIn(row?.[header.findIndex((cell) => bucket.test(cell))])
    }
    const row = rows.find(([name = '']) => bucket.test(name)) ?? []
    const column = header.findIndex((cell) => /share/i.test(cell) && !/prior/i.test(cell))
    return percentIn(column < 0 ? row.slice(1).join(' ') : row[column])
  }
  const [run, grow, transform = 0] = [/^run\b/i, /^grow\b/i, /^transform\b/i].map(shareOf)
  return run === undefined || grow === undefined ? undefined : { run, grow, transform }
}

function windowDaysIn(lines: readonly string[]): number | undefined {
  const line = lines.find((text) => /\bwindow\b/i.test(text) && WINDOW.test(text))
  const [, from = '', to = ''] = WINDOW.exec(line ?? '') ?? []
  return isDay(from) && isDay(to) && from < to ? daysBetween(from, to) : undefined
}

function targetsIn(lines: readonly string[]): ProseTarget[] {
  const targets = new Map<string, ProseTarget>()
  for (const line of lines) {
    const [, lead = '', id] = (line.includes('RADAR-') && DECLARATION.exec(line.replace(/\s+/g, ' '))) || []
    // A sentence that merely wraps before an id declares nothing.
    if (id === undefined || !/[#|*\d~-]/.test(lead)) continue
    const known = targets.get(id)
    const firstSeen = /first.seen:?\W{0,4}(\d{4}-\d\d-\d\d)/i.exec(line)?.[1]
    const runs = /\bruns:?\W{0,4}(\d{1,4})\b/i.exec(line)?.[1]
    targets.set(id, {
      id,
      isStruck: known?.isStruck === true || lead.includes('~~'),
      isQuiet: known?.isQuiet === true || /quiet, unexplained/i.test(line),
      firstSeen: firstSeen !== undefined && isDay(firstSeen) ? firstSeen : known?.firstSeen,
      runs: runs === undefined ? known?.runs : Number(runs),
    })
  }
  return [...targets.values()]
}

function corpusIn({ text }: MarkdownDocument): Record<string, number> | undefined {
  const sizes = text.matchAll(/\b(\d-(?:INBOX|WORKING|COMPLETED|MISC))[`*]{0,3}[ :=|]{1,3}\*{0,2}(\d{1,5})\b(?!-)/g)
  const entries = Array.from(sizes, ([, folder = '', size]): [string, number] => [folder, Number(size)])
  return entries.length === 0 ? undefined : Object.fromEntries(entries.reverse())
}

export function readProseReport(path: string, text: string): ProseReport {
  const document = parseDocument(path, text)
  const lines = document.lines.map((line) => line.slice(0, LONGEST_LINE))
  return {
    windowDays: windowDaysIn(lines),
    shares: sharesIn(firstFlowTable(document.blocks)),
    targets: targetsIn(lines),
    corpus: corpusIn(document),
  }
}
