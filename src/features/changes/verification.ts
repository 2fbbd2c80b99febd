import { uniq } from 'es-toolkit'
import type { FileTree } from '../../core/workspace.js'
import { cellsOf, parseDocument, withoutMarkup, type MarkdownDocument } from '../../lib/markdown/document.js'
import { fieldOf, textOf } from '../../lib/markdown/front-matter.js'
import { valueOf } from '../../lib/reading.js'
import { clipped, listed } from '../../lib/words.js'

/** What `verify.md` says of its latest round. */
export interface Verification {
  round: number
  /** Why it does not count as verified. Empty when it does. */
  doubts: string[]
  evidence: string[]
  /** What the person still has to try for real. */
  liveChecks: string[]
}

interface Row {
  id: string
  severity: string
  status: string
}

interface EvidenceSection {
  round: number
  isCollapsed: boolean
  lines: string[]
}

const SETTLED = /^(fixed|closed|resolved|wontfix|won't fix)/
const LIVE_CHECK = /pending live check/i

function roundIn(heading: string): number | undefined {
  const digits = /\b(?:round ?|r)(\d{1,4})\b/i.exec(heading)?.[1]
  return digits === undefined ? undefined : Number(digits)
}

/** Columns go by their header, and the last row of an id stands. */
function findingRows({ blocks }: MarkdownDocument): Row[] {
  const rows = new Map<string, Row>()
  let header: string[] = []
  let previousEnd = -2
  for (const block of blocks.filter(({ kind }) => kind === 'row')) {
    const cells = cellsOf(block.text).map((cell) => withoutMarkup(cell).replaceAll('`', ''))
    // The row of dashes under a header is no block, so a header is told by the line that follows it.
    const isHeader = block.line > previousEnd + 1
    previousEnd = isHeader ? block.line + 1 : block.line
    if (isHeader) header = cells.map((cell) => cell.toLowerCase())
    else if (header.includes('id') && header.includes('status')) {
      // A bare pipe in the finding's text pushes the later cells to the right.
      const surplus = Math.max(cells.length - header.length, 0)
      const cell = (name: string): string => {
        const index = header.indexOf(name)
        return cells[index > header.indexOf('finding') && header.includes('finding') ? index + surplus : index] ?? ''
      }
      const id = cell('id')
      const severity = cell('severity').toLowerCase() || (rows.get(id)?.severity ?? '')
      if (/\d/.test(id)) rows.set(id, { id, severity, status: cell('status').toLowerCase() })
    }
  }
  return [...rows.values()]
}

/** The lines of a text as a reader sees them, without list markers, fences and fold tags. */
export function plainLines(text: string): string[] {
  return text
    .split('\n')
    .filter((line) => !line.trimStart().startsWith('~~~'))
    .map((line) => clipped(withoutMarkup(line.slice(0, 2000).replace(/^\s*(?:[-*+>]|#+)\s+/, '')), 300))
    .filter((line) => line !== '' && !/^(```|<\/?(details|summary)|[-|: ]+$)/.test(line))
}

function evidenceSections({ blocks, lines }: MarkdownDocument, defaultRound: number): EvidenceSection[] {
  const sections: EvidenceSection[] = []
  let open: { level: number; section: EvidenceSection } | undefined
  let [enclosingRound, folds] = [defaultRound, 0]
  for (const { kind, level, text, line, endLine } of blocks) {
    if (kind === 'html') folds += text.split('<details').length - text.split('</details').length
    if (kind === 'heading' && /^\W{0,4}(round \d+\W{1,5})?evidence/i.test(text)) {
      const isCollapsed = folds > 0 || /collapsed|superseded/i.test(text)
      open = { level, section: { round: roundIn(text) ?? enclosingRound, isCollapsed, lines: [] } }
      sections.push(open.section)
    } else if (kind === 'heading' && (!open || level <= open.level)) {
      enclosingRound = roundIn(text) ?? enclosingRound
      open = undefined
    } else if (open) {
      for (const plain of plainLines(lines.slice(line - 1, endLine).join('\n'))) open.section.lines.push(plain)
    }
  }
  return sections
}

function doubtsOf(conclusion: string | undefined, round: number, rows: readonly Row[]): string[] {
  const ids = (some: readonly Row[]): string =>
    listed(
      some.map(({ id }) => clipped(id, 20)),
      8,
    )
  const serious = rows.filter(({ severity, status }) => /critical|major/.test(severity) && status.startsWith('open'))
  const unknown = rows.filter(({ status }) => !status.startsWith('open') && !SETTLED.test(status))
  return [
    conclusion === undefined && 'it states no conclusion',
    conclusion !== undefined && !/^pass\b/i.test(conclusion) && `its conclusion is \`${clipped(conclusion, 30)}\``,
    round === 0 && 'it has no round after the review that comes before any code',
    serious.length > 0 && `critical or major findings are open (${ids(serious)})`,
    unknown.length > 0 && `the status of ${ids(unknown)} is not understood`,
  ].filter((doubt) => doubt !== false)
}

export function readVerification(tree: FileTree, folder: string): Verification | undefined {
  const path = `${folder}/verify.md`
  if (!tree.hasFile(path)) return undefined
  const text = valueOf(tree.read(path))
  if (text === undefined) return { round: 0, doubts: ['it cannot be read'], evidence: [], liveChecks: [] }
  const document = parseDocument(path, text)
  const field = (key: string): string | undefined => textOf(fieldOf(document.frontMatter, key))
  const statedRound = Number.parseInt(field('round') ?? '', 10) || 0
  const sections = evidenceSections(document, statedRound)
  const round = document.blocks
    .filter(({ kind }) => kind === 'heading')
    .reduce((highest, { text }) => Math.max(highest, roundIn(text) ?? 0), statedRound)
  const latest = sections.toSorted((a, b) => a.round - b.round || Number(b.isCollapsed) - Number(a.isCollapsed)).at(-1)
  const ofRound = sections.filter((one) => one.round === latest?.round && one.isCollapsed === latest.isCollapsed)
  const evidence = uniq(ofRound.flatMap(({ lines }) => lines))
  // A check that only an earlier round's evidence lists has been dealt with.
  const earlier = new Set(sections.filter((one) => one.round !== latest?.round).flatMap(({ lines }) => lines))
  const outside = plainLines(text).filter((line) => !earlier.has(line) && !line.startsWith('|'))
  const liveChecks = uniq([...evidence, ...outside].filter((line) => LIVE_CHECK.test(line)))
  return { round, doubts: doubtsOf(field('conclusion'), round, findingRows(document)), evidence, liveChecks }
}
