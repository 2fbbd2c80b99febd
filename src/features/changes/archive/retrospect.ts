import { uniq } from 'es-toolkit'
import type { FileTree } from '../../../core/workspace.js'
import type { Day } from '../../../lib/dates.js'
import { parseDocument, withoutMarkup } from '../../../lib/markdown/document.js'
import { setFields, yamlValue } from '../../../lib/markdown/front-matter-edit.js'
import { heading, link, list, paragraph, type Phrase } from '../../../lib/markdown/nodes.js'
import { toMarkdown } from '../../../lib/markdown/write.js'
import { valueOf } from '../../../lib/reading.js'
import { applySplices } from '../../../lib/splice.js'
import { clipped, listed } from '../../../lib/words.js'
import type { Change } from '../change.js'
import { LIGHT_RECORDS, sectionOf } from '../gate.js'
import { openTasks, type Task } from '../tasks.js'
import { plainLines, type Verification } from '../verification.js'
import type { DivergenceReview } from './divergences.js'

export interface Override {
  kind: 'force' | 'abandoned'
  reason: string
}

/** All that a retrospect records. */
export interface Audit {
  change: Change
  today: Day
  divergences: DivergenceReview
  evidence: Evidence
  /** The ids of decisions that were taken automatically, or escalated. */
  autoDecisions: string[]
  override?: Override
  /** What the override passed over. */
  blockers: string[]
}

export interface Evidence {
  file: string
  lines: string[]
  /** Why these lines do not show that the change works. */
  caveat?: string
  isAttached: boolean
}

/** `fixed` lines always appear; `items` share the lines that are left, and `more` says where the others are. */
interface Part {
  title: string
  fixed: Phrase[]
  items: Phrase[]
  more?: Phrase
}

const MOST_LINES = 40
const NOTE_TITLE = 'Force / abandon note'

/** The verification's latest round, else the proof that a light record holds itself. */
export function evidenceOf(tree: FileTree, change: Change, verification: Verification | undefined): Evidence {
  if (verification) {
    const { evidence: lines, doubts, round } = verification
    const isAttached = lines.length > 0 && round > 0
    const caveats = lines.length > 0 ? doubts : [...doubts, 'it holds no evidence']
    const lead = isAttached ? 'verify.md is not a clean pass' : 'not verified by verify.md'
    return {
      file: 'verify.md',
      lines,
      isAttached,
      ...(caveats.length > 0 && { caveat: `${lead}: ${listed(caveats)}.` }),
    }
  }
  const file = change.gate.record
  const proof = LIGHT_RECORDS.find(({ record }) => record === file)?.proof
  const document = parseDocument(file, valueOf(tree.read(`${change.path}/${file}`)) ?? '')
  const lines = plainLines((proof && sectionOf(document, proof)?.text) ?? '')
  return { file, lines, isAttached: lines.length > 0, ...(lines.length === 0 && { caveat: 'not verified' }) }
}

export function autoDecisionsOf(tree: FileTree, { path, files }: Change): string[] {
  const lines = files
    .filter((file) => /^(research(\/.+)?|proposal|design)\.md$/.test(file))
    .flatMap((file) => valueOf(tree.read(`${path}/${file}`))?.split('\n') ?? [])
  return uniq(
    lines.flatMap((line) => {
      const id = /\bDEC-\d{1,5}\b/.exec(line)?.[0]
      const kind = id && /(?<![\w-])(auto|escalated)(?![\w-])/i.exec(line)?.[1]
      return id && kind ? `${id} (${kind.toLowerCase()})` : []
    }),
  )
}

export function deferredTasks({ tasks, gate }: Change): Task[] {
  return openTasks([...gate.acceptance, ...tasks]).filter(({ isLeaf }) => isLeaf)
}

function overrideNote({ kind, reason }: Override, blockers: readonly string[]): Phrase[] {
  if (kind === 'abandoned') return [[`Abandoned: ${reason} (see `, link('ABANDONED.md', 'ABANDONED.md'), ')']]
  return [`Forced: ${reason}`, blockers.length > 0 && `Passed over: ${clipped(blockers.join('; '), 400)}.`]
}

/** A line from a file beside the retrospect stays as written, so that a command can still be run. HTML is escaped. */
function copied(line: string): Phrase {
  return /<[a-z!/?]/i.test(line) ? line : { type: 'html', value: line }
}

function partsOf({ change, divergences, evidence, autoDecisions, override, blockers }: Audit): Part[] {
  const deferred = deferredTasks(change)
  const fileLink = (name: string): Phrase => [' in ', link(encodeURI(name), name)]
  const scope = divergences.notReviewed
    ? `not reviewed: ${divergences.notReviewed}. Checked only that the files named in the plans exist.`
    : `${divergences.found.length === 0 ? 'none found. ' : ''}Checked only that the files named in the plans exist and were touched; behaviour was not compared.`
  const allDone = change.tasks.length + change.gate.acceptance.length > 0 ? 'all done' : 'no tasks were listed'
  const parts: (Part | false | undefined)[] = [
    { title: 'Divergence review', fixed: [scope], items: divergences.found },
    { title: 'Evidence', fixed: [evidence.caveat], items: evidence.lines.map(copied), more: fileLink(evidence.file) },
    {
      title: 'Unfinished / deferred',
      fixed: [deferred.length === 0 && allDone],
      items: deferred.map(({ text }) =>
        copied(clipped(withoutMarkup(text.slice(0, 2000)), 200) || 'a task without text'),
      ),
      more: fileLink(deferred.at(-1)?.path.slice(change.path.length + 1) ?? ''),
    },
    autoDecisions.length > 0 && {
      title: 'Auto-decision calibration',
      fixed: [`not reviewed: ${listed(autoDecisions, 20)}`],
      items: [],
    },
    override && { title: NOTE_TITLE, fixed: overrideNote(override, blockers), items: [] },
  ]
  return parts.flatMap((part) => (part ? { ...part, fixed: part.fixed.filter(Boolean) } : []))
}

/** Deals the spare lines out one at a time, so that no long list crowds out another. */
function shares(parts: readonly Part[], spare: number): number[] {
  const given = parts.map(() => 0)
  for (let round = 0, left = spare; round < spare; round++) {
    parts.forEach(({ items }, index) => {
      if (items.length > round && left-- > 0) given[index] = round + 1
    })
  }
  return given
}

function partText({ title, fixed, items, more }: Part, share: number): string {
  const shown = items.length > share ? items.slice(0, share - 1) : items
  const rest = items.length > shown.length && [`… and ${items.length - shown.length} more`, more]
  return toMarkdown(heading(2, title)) + toMarkdown(list([...fixed, ...shown, rest]))
}

export function retrospectText(audit: Audit): string {
  const { change, divergences, evidence } = audit
  const opening = [
    '---',
    `change: ${yamlValue(change.name)}`,
    `archived_at: ${audit.today}`,
    `divergences: ${divergences.notReviewed ? 'not-reviewed' : divergences.found.length}`,
    `evidence: ${evidence.isAttached ? 'attached' : 'not-verified'}`,
    `deferred: ${deferredTasks(change).length}`,
    `override: ${audit.override?.kind ?? 'none'}`,
    '---',
    '',
    toMarkdown(heading(1, `Retrospect: ${change.name}`)),
  ]
  const parts = partsOf(audit)
  // Each part also takes its heading and the blank line before it.
  const used = parts.reduce((sum, { fixed }) => sum + fixed.length + 2, opening.length)
  const given = shares(parts, MOST_LINES - used)
  return [...opening, ...parts.map((part, index) => partText(part, given[index] ?? 0))].join('\n')
}

/** A retrospect that a person wrote is kept. An override is added to it. */
export function withOverride(path: string, text: string, { override, blockers }: Audit): string {
  if (!override) return text
  const marked = applySplices(text, setFields(parseDocument(path, text), { override: override.kind }))
  const note = partText({ title: NOTE_TITLE, fixed: overrideNote(override, blockers), items: [] }, 0)
  return `${marked}${marked.endsWith('\n') ? '' : '\n'}\n${note}`
}

export function abandonedText({ change, today }: Audit, reason: string): string {
  return toMarkdown(
    heading(1, `Abandoned: ${change.name}`),
    paragraph(`Abandoned on ${today}.`),
    paragraph(`Reason: ${reason}`),
  )
}
