import { placeOf, type Finding, type NextStep } from '../core/finding.js'
import { inlines } from '../lib/markdown/nodes.js'
import { listed } from '../lib/words.js'
import { filesOf, listsMembers, ownersOf, type Todo } from './queue.js'
import { unbroken, type Screen } from './screen.js'
import { printable } from './terminal.js'

const MOST_PLACES = 2
const MOST_OWNERS = 3

/** A message, ready to wrap. Without colour, its backticks stay. */
export function styled(message: string, { paint }: Screen): string {
  const asCode = (text: string): string => (paint.isColorSupported ? paint.cyan(text) : `\`${text}\``)
  return inlines(printable(message))
    .map((node) => (node.type === 'inlineCode' ? asCode(unbroken(node.value)) : 'value' in node ? node.value : ''))
    .join('')
}

/** Wraps text that starts after `lead`, with the later lines indented as far. */
export function hanging(lead: string, text: string, screen: Screen): string[] {
  return screen.wrap(text, lead.length).map((line, index) => (index === 0 ? lead : ' '.repeat(lead.length)) + line)
}

function placeText({ path, line }: { path: string; line?: number }, screen: Screen): string {
  return screen.linkFile(unbroken(printable(line === undefined ? path : `${path}:${line}`)), path)
}

/** Where it is, unless the message has said so. For a group, the files with the most members. */
function placesOf(todo: Todo, screen: Screen): string {
  const { members, message } = todo
  const first = members[0] && placeOf(members[0])
  if (first?.line !== undefined && members.length === 1) return placeText(first, screen)
  const files = filesOf(todo)
  if (listsMembers(todo) || files.every(({ path }) => message.includes(`\`${path}\``))) return ''
  const named = files.map(({ path, count }) => placeText({ path }, screen) + (count > 1 ? unbroken(` (${count})`) : ''))
  return listed(named, MOST_PLACES)
}

function stepLines({ when, command }: NextStep, margin: string, screen: Screen): string[] {
  const typed = screen.paint.green(unbroken(printable(command)))
  return hanging(margin, when === undefined ? typed : `${printable(when)} ${typed}`, screen)
}

function idText(id: string, { paint }: Screen): string {
  return paint.dim(`[${printable(id)}]`)
}

/** No command ends what needs an edit or a test, but one shows the evidence, and how to set it aside. */
function stepsOf({ id, next = [] }: Todo): NextStep[] {
  return next.length > 0 ? next : [{ when: 'Evidence, or to dismiss it:', command: `decay-radar explain ${id}` }]
}

/** What, where and whose, and the commands that end it. */
export function todoLines(todo: Todo, lead: string, screen: Screen): string[] {
  const { paint } = screen
  const margin = ' '.repeat(lead.length)
  const label = todo.severity === 'error' ? `${paint.red('Error:')} ` : ''
  const where = [placesOf(todo, screen), printable(listed(ownersOf(todo), MOST_OWNERS))].filter(Boolean).join(' · ')
  return [
    ...hanging(lead, `${label}${styled(todo.message, screen)} ${idText(todo.id, screen)}`, screen),
    ...(where === '' ? [] : hanging(margin, paint.dim(where), screen)),
    ...stepsOf(todo).flatMap((step) => stepLines(step, margin, screen)),
  ]
}

/** One finding of a list. */
export function findingLines(finding: Finding, lead: string, screen: Screen): string[] {
  const place = placeOf(finding)
  const where = place ? `${screen.paint.dim(placeText(place, screen))}  ` : ''
  return hanging(lead, `${where}${styled(finding.message, screen)} ${idText(finding.id, screen)}`, screen)
}
