import { groupBy } from '../../lib/collections.js'
import {
  blocksUnder,
  offsetOf,
  parseDocument,
  withoutMarkup,
  type MarkdownDocument,
} from '../../lib/markdown/document.js'
import { clipped, listed, plural } from '../../lib/words.js'
import type { Layout } from './layouts.js'
import { openTasks, parseTasks, type Task } from './tasks.js'

/** The text of one of the change's files. */
export type ReadFile = (name: string) => string | undefined

export interface Gate {
  /** The file that the verdict rests on. */
  record: string
  /** Empty when it may be archived. */
  blockers: string[]
  /** The record itself says that the work is done, so no task list has to. */
  declaresDone: boolean
  /** A loop's acceptance rows. */
  acceptance: Task[]
}

const APPROVED = /<!--\s*APPROVED\s*[:>]/i

/** Quick and fix records have no front-matter fences, so this reads by line. */
export function statusOf(text: string): string | undefined {
  const value = /^status:([^#\n]*)/im.exec(text)?.[1]
  return value?.replace(/["']/g, '').trim().toLowerCase()
}

/** The text under the first heading that starts with `title`, and the line where it starts. */
export function sectionOf(document: MarkdownDocument, title: string): { text: string; line: number } | undefined {
  const { blocks } = document
  const heading = blocks.find(
    ({ level, text }) => level === 2 && withoutMarkup(text).toLowerCase().startsWith(title.toLowerCase()),
  )
  if (!heading) return undefined
  const last = blocksUnder(blocks, heading).at(-1) ?? heading
  const line = heading.endLine + 1
  return { text: document.text.slice(offsetOf(document, line), offsetOf(document, last.endLine + 1)), line }
}

function statusBlockers(record: string, text: string, wanted: string): string[] {
  const status = statusOf(text)
  if (status === wanted) return []
  return [`\`${record}\` has ${status ? `\`status: ${clipped(status, 30)}\`` : 'no status'}, not \`status: ${wanted}\``]
}

function ownerBlockers(tasks: readonly Task[]): string[] {
  const owned = openTasks(tasks).filter(({ owner }) => owner !== undefined)
  const owners = [...groupBy(owned, ({ owner }) => owner ?? '')].map(
    ([owner, open]) => `${owner} (${plural(open.length, 'task')})`,
  )
  return owners.length === 0
    ? []
    : [`waiting for ${owners.length > 1 ? 'owners' : 'owner'} ${listed(owners, 10)} to finish`]
}

function taskBlockers(tasks: readonly Task[]): string[] {
  const open = openTasks(tasks).length
  return open === 0 ? [] : [`${open} of ${plural(tasks.length, 'task')} ${open === 1 ? 'is' : 'are'} open`]
}

function loopGate(folder: string, text: string): Gate {
  const record = 'loop.md'
  const section = sectionOf(parseDocument(record, text), 'Acceptance')
  const lines = section?.text.split('\n') ?? []
  const acceptance = parseTasks(`${folder}/${record}`, section?.text ?? '')
    .filter(({ line }) => /^\S/.test(lines[line - 1] ?? ''))
    .map((task) => ({ ...task, isLeaf: true, line: task.line + (section?.line ?? 1) - 1 }))
  const open = openTasks(acceptance).length
  const blockers = statusBlockers(record, text, 'done')
  if (acceptance.length === 0) blockers.push('`loop.md` has no ticked row under `## Acceptance`')
  if (open > 0) blockers.push(`\`loop.md\` has ${plural(open, 'open acceptance row')}`)
  return { record, blockers, declaresDone: true, acceptance }
}

/** The light variants, which stand in for a proposal. */
export const LIGHT_RECORDS = [
  { record: 'quick.md', status: 'done', proof: 'Evidence' },
  { record: 'fix.md', status: 'shipped', proof: 'Audit' },
] as const

function specGate(folder: string, read: ReadFile, tasks: readonly Task[]): Gate {
  const [loop, proposal] = [read('loop.md'), read('proposal.md')]
  if (loop !== undefined) return loopGate(folder, loop)
  for (const { record, status, proof } of proposal === undefined ? LIGHT_RECORDS : []) {
    const text = read(record)
    if (text === undefined) continue
    const blockers = statusBlockers(record, text, status)
    if (!sectionOf(parseDocument(record, text), proof)?.text.trim())
      blockers.push(`\`${record}\` has nothing under \`## ${proof}\``)
    return { record, blockers, declaresDone: true, acceptance: [] }
  }
  const blockers = taskBlockers(tasks)
  if (proposal === undefined) blockers.unshift('it has no `proposal.md`')
  else if (!APPROVED.test(proposal)) blockers.unshift('`proposal.md` has no `APPROVED` marker')
  return { record: tasks.length > 0 ? 'tasks.md' : 'proposal.md', blockers, declaresDone: false, acceptance: [] }
}

/** Where nothing is approved, the tasks are the whole gate. */
function taskGate(folder: string, tasks: readonly Task[]): Gate {
  const blockers = tasks.length === 0 ? ['it has no tasks, so nothing says that it is finished'] : taskBlockers(tasks)
  const record = tasks[0]?.path.slice(folder.length + 1) ?? 'proposal.md'
  return { record, blockers, declaresDone: false, acceptance: [] }
}

export function gateOf(layout: Layout, folder: string, read: ReadFile, tasks: readonly Task[]): Gate {
  const gate = layout.name === 'spec' ? specGate(folder, read, tasks) : taskGate(folder, tasks)
  return { ...gate, blockers: [...gate.blockers, ...ownerBlockers(tasks)] }
}
