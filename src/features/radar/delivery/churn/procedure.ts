import { chunk } from 'es-toolkit'
import type { Issue } from '../../../../core/tracker.js'
import type { FileTree } from '../../../../core/workspace.js'
import { cellsOf, parseDocument, withoutMarkup } from '../../../../lib/markdown/document.js'
import { fieldOf, listOf, textOf } from '../../../../lib/markdown/front-matter.js'
import { isInside, resolvePath } from '../../../../lib/paths.js'
import { valueOf, type Reading } from '../../../../lib/reading.js'
import { listed } from '../../../../lib/words.js'
import type { ChurnEvidence } from '../section.js'
import { exitGatesIn, isRecoveryIssue } from './recovery.js'
import { thresholdsIn, TRIGGER_IDS, type Thresholds } from './thresholds.js'

/** The repository's CI churn SOP, or the defaults where it has none. */
export interface Procedure {
  /** For the report's header. */
  label: string
  source: ChurnEvidence['procedure']
  notes: string[]
  thresholds: Thresholds
  /** The workflow that E1 names. */
  lane?: string
  /** So many triggers at once, or one for so many days. */
  rule: { triggers: number; days: number }
  /** The triggers that it says count: all if it states a declaration rule, else those in its table. */
  counted: string[]
  /** The ids of its exit gates. */
  gates: string[]
}

const USUAL_PATH = 'docs/CI-CHURN-RECOVERY-SOP.md'
const INDEX_PATH = 'SOP.md'
const CI_CHURN = /\bci[-_ ]churn/i
const RULE = /\bany (\w+ .{0,7}triggers|one\b[^.]{0,40}(trigger|days))/i
const NO_RULE =
  'The SOP states no declaration rule, so the default applies, and needs a failing CI run or a trigger that the SOP lists.'
const COUNT_WORDS = ['one', 'two', 'three', 'four', 'five', 'six', 'seven', 'eight']
const READ_AT_ONCE = 2000

function declaresItself(path: string, text: string): boolean {
  if (!/^doc_?type:\W{0,4}sop\b/im.test(text.slice(0, 10_000))) return false
  const document = parseDocument(path, text)
  const { frontMatter } = document
  if (textOf(fieldOf(frontMatter, 'doc_type'))?.toLowerCase() !== 'sop') return false
  const title = textOf(fieldOf(frontMatter, 'title')) ?? document.blocks.find(({ level }) => level === 1)?.text ?? ''
  return CI_CHURN.test(title) || CI_CHURN.test(listOf(fieldOf(frontMatter, 'context_tags')).join(' '))
}

function pointedTo(tree: FileTree): string | undefined {
  const index = tree.hasFile(INDEX_PATH) ? (valueOf(tree.read(INDEX_PATH)) ?? '') : ''
  return index
    .split('\n')
    .filter((line) => CI_CHURN.test(line))
    .flatMap((line) => line.split(/[\s`()[\]<>#,;]+/))
    .map((word) => resolvePath('', word.replace(/(?<=\.md)\.$/, '')) ?? '')
    .find((path) => path !== INDEX_PATH && /churn|sop/i.test(path) && path.endsWith('.md') && tree.hasFile(path))
}

function landedPath(tree: FileTree): string | undefined {
  if (tree.hasFile(USUAL_PATH)) return USUAL_PATH
  const documents = tree.files.filter((path) => path.endsWith('.md') && (isInside(path, 'docs') || !path.includes('/')))
  for (const batch of chunk(documents, READ_AT_ONCE)) {
    for (const [path, text] of tree.readAll(batch)) {
      if (text.available && declaresItself(path, text.value)) return path
    }
  }
  return pointedTo(tree)
}

function isProcedureIssue(issue: Issue): boolean {
  const { title, body, labels } = issue
  if (CI_CHURN.test(title) && /\bSOP\b/i.test(title) && !isRecoveryIssue(issue)) return true
  // The label alone would take a procedure for anything else.
  const isLabelled = labels.some((label) => label.toLowerCase() === 'sop')
  return isLabelled && !isRecoveryIssue(issue) && (/\bCI\b|churn/i.test(title) || CI_CHURN.test(body))
}

function ruleIn(prose: string): Procedure['rule'] {
  const count = /\bany (\w+) (?:of the )?triggers/i.exec(prose)?.[1]?.toLowerCase() ?? ''
  const days = /\bany one\b[^.\d]{0,40}(\d{1,3}) consecutive days/i.exec(prose)?.[1]
  return { triggers: COUNT_WORDS.indexOf(count) + 1 || Number(count) || 2, days: Number(days) || 7 }
}

function procedureIn(text: string, head: Pick<Procedure, 'label' | 'source' | 'notes'>): Procedure {
  const { blocks } = parseDocument('', text)
  const rows = new Map<string, string>()
  for (const block of blocks.filter(({ kind }) => kind === 'row')) {
    const [first = '', ...cells] = cellsOf(block.text.slice(0, 2000)).map(withoutMarkup)
    const id = /^E[1-8]\b/.exec(first)?.[0]
    if (id !== undefined && !rows.has(id)) rows.set(id, cells.join(' | '))
  }
  const { thresholds, defaulted } = thresholdsIn(rows)
  const unread = `Not every threshold of ${listed(defaulted)} could be read from the SOP; the defaults stand in.`
  const prose = blocks.filter(({ kind }) => kind === 'paragraph').map((block) => withoutMarkup(block.text))
  const rule = prose.find((paragraph) => /declar/i.test(paragraph) && RULE.test(paragraph))
  const gaps = [...(defaulted.length > 0 ? [unread] : []), ...(rule === undefined ? [NO_RULE] : [])]
  return {
    ...head,
    notes: head.source ? [...head.notes, ...gaps] : head.notes,
    thresholds,
    lane: /--workflow[ =]["']?([\w./-]+)/.exec(rows.get('E1') ?? '')?.[1],
    rule: ruleIn(rule ?? ''),
    counted: rule === undefined ? [...rows.keys()] : TRIGGER_IDS,
    gates: [...exitGatesIn(text).keys()],
  }
}

/** A document on trunk wins over an issue, and an issue over the defaults. */
export function findProcedure(tree: FileTree, issues: Reading<readonly Issue[]>): Procedure {
  const candidates = (valueOf(issues) ?? []).filter(isProcedureIssue).sort((a, b) => b.number - a.number)
  const issue = candidates.find(({ notPlanned }) => !notPlanned)
  const path = landedPath(tree)
  if (path !== undefined) {
    const text = tree.read(path)
    const notes = [
      !text.available && `\`${path}\` cannot be read: ${text.reason}.`,
      issue !== undefined && `#${issue.number} also describes an SOP; where they differ, the document applies.`,
    ].filter((note) => note !== false)
    return procedureIn(valueOf(text) ?? '', { label: `${path} (landed)`, source: { path }, notes })
  }
  if (issue) {
    const isDraft = issue.state === 'open'
    return procedureIn(issue.body, {
      label: `#${issue.number} (${isDraft ? 'draft, not landed' : 'completed, but its document is missing'})`,
      source: { issue: issue.number, isDraft },
      notes: isDraft ? [] : [`#${issue.number} was completed, but no SOP document is on trunk. Its text applies.`],
    })
  }
  const notes = candidates.slice(0, 1).map(({ number }) => `#${number} proposed an SOP and was closed as not planned.`)
  if (!issues.available) notes.push('Issues were not searched for a draft SOP or an open recovery.')
  return procedureIn('', { label: 'none', source: undefined, notes })
}
