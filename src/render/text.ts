import { sumBy } from 'es-toolkit'
import type { Advice } from '../core/feature.js'
import { isQueued, type Finding } from '../core/finding.js'
import { linksOf } from '../core/links.js'
import type { Report } from '../features/index.js'
import { clipped, plural } from '../lib/words.js'
import { coverage } from './coverage.js'
import { byHeading } from './findings.js'
import { notCheckedLine } from './gaps.js'
import { findingLines, hanging, styled, todoLines } from './item-text.js'
import { inTurns, todosOf, type Todo } from './queue.js'
import type { Screen } from './screen.js'
import { featureSections, type Sections } from './sections.js'
import { toTerminal } from './terminal.js'
import { assurance, headline } from './verdict.js'

const MOST_ROWS = 40
const LONGEST_MESSAGE = 500

type Block = string[]

/** With a blank line between blocks. */
function linesOf(blocks: readonly Block[]): string[] {
  return blocks.filter((block) => block.length > 0).flatMap((block, index) => (index === 0 ? block : ['', ...block]))
}

function textOf(blocks: readonly Block[]): string {
  return `${linesOf(blocks).join('\n')}\n`
}

function prose(screen: Screen, ...sentences: (string | false | undefined)[]): Block {
  const text = sentences.filter(Boolean).join(' ')
  return text === '' ? [] : screen.wrap(styled(text, screen), 0)
}

function title(text: string, screen: Screen): Block {
  return screen.wrap(screen.paint.bold(styled(text, screen)), 0)
}

export function adviceLine({ text, command }: Advice): string {
  return command === undefined ? text : `${text} \`${command}\``
}

/** As many whole items as fit between `head` and `foot`, in the queue's order. The rest are counted. */
function oneScreen(head: Block, todos: readonly Todo[], foot: Block, screen: Screen): string {
  const page = (shown: readonly Todo[]): Block[] => [
    head,
    ...shown.map((todo, index) =>
      todoLines({ ...todo, message: clipped(todo.message, LONGEST_MESSAGE) }, `${index + 1}. `, screen),
    ),
    prose(
      screen,
      shown.length < todos.length && `… and ${todos.length - shown.length} more: \`decay-radar scan --full\``,
    ),
    foot,
  ]
  const fits = (shown: readonly Todo[]): boolean => sumBy(linesOf(page(shown)), screen.rows) <= MOST_ROWS
  if (todos.length < MOST_ROWS && fits(todos)) return textOf(page(todos))
  let shown: Todo[] = []
  for (const candidate of inTurns(todos).slice(0, MOST_ROWS)) {
    const more = todos.filter((todo) => todo === candidate || shown.includes(todo))
    if (fits(more)) shown = more
    else if (shown.length > 0) break
  }
  return textOf(page(shown))
}

function opening(report: Report, count: number, { read }: Sections, screen: Screen): Block {
  return [...title(headline(report, count), screen), ...prose(screen, count === 0 && assurance(report, read))]
}

/** Those that are neither in the queue nor watched. */
export function lesserFindings({ findings }: Report, { watching }: Sections): Finding[] {
  const watched = new Set(watching.map(({ id }) => id))
  return findings.filter((finding) => !isQueued(finding) && !watched.has(finding.id))
}

/** The queue, and what else there is, on one screen. */
export async function queueText(report: Report, screen: Screen): Promise<string> {
  const [todos, sections] = [todosOf(report), await featureSections(report)]
  const { watching, advice } = sections
  const lesser = lesserFindings(report, sections).length
  const full = `\`decay-radar scan --full\`${lesser > 0 ? ` (adds ${plural(lesser, 'minor note')})` : ''}`
  const foot = [
    ...prose(
      screen,
      watching.length > 0 && `Watching ${plural(watching.length, 'busy spot')}.`,
      notCheckedLine(report),
    ),
    ...advice.flatMap((one) => prose(screen, adviceLine(one))),
    ...prose(screen, 'More:', todos.length > 0 && '`decay-radar explain <id>`,', full),
  ]
  return oneScreen(opening(report, todos.length, sections, screen), todos, foot, screen)
}

/** For hooks: the queue, else nothing at all. */
export function quietText(report: Report, screen: Screen): string {
  const todos = todosOf(report)
  if (todos.length === 0) return ''
  return oneScreen(title(`Decay Radar: ${headline(report, todos.length)}`, screen), todos, [], screen)
}

/** The whole queue, the other findings, and then the features' own accounts, where `withFolds` adds each group's members and the long tables. */
export async function fullText(report: Report, screen: Screen, { withFolds = true } = {}): Promise<string> {
  const [todos, sections] = [todosOf(report), await featureSections(report)]
  const { watching, advice, account } = sections
  const queue = todos.map((todo, index) => [
    ...todoLines(todo, `${index + 1}. `, screen),
    ...(withFolds && todo.members.length > 1
      ? todo.members.flatMap((member) => findingLines(member, '   - ', screen))
      : []),
  ])
  const watched = watching.flatMap(({ id, message }) => hanging('- ', styled(`${message} [${id}]`, screen), screen))
  const notes = byHeading(lesserFindings(report, sections)).map(([heading, group]) => [
    ...title(`${heading} (${plural(group.length, 'minor note')})`, screen),
    ...group.flatMap((finding) => findingLines(finding, '- ', screen)),
  ])
  const rest = toTerminal(account(coverage(report, linksOf(report))), screen, { withFolds })
  return textOf([
    opening(report, todos.length, sections, screen),
    ...queue,
    watched.length > 0 ? [...title('Watching: fixed often, with no proof of one cause', screen), ...watched] : [],
    advice.flatMap((one) => prose(screen, adviceLine(one))),
    ...notes,
    rest === '' ? [] : [rest.trimEnd()],
  ])
}
