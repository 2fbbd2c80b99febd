import type { Skipped } from '../../core/signal.js'
import type { FileTree } from '../../core/workspace.js'
import { clipped, commandLine } from '../../lib/words.js'
import { gateOf, statusOf, type Gate, type ReadFile } from './gate.js'
import type { ChangeFolder } from './layouts.js'
import { parseTasks, taskFiles, type Task } from './tasks.js'

export interface Change extends ChangeFolder {
  tasks: Task[]
  gate: Gate
  /** The document that a finding about it points to. */
  document: string
  /** Since when and why. */
  paused?: string
  /** Past its gate, known to be finished, and not paused. */
  ready: boolean
  skipped: Skipped[]
}

function pauseOf(read: ReadFile): string | undefined {
  const note = read('.paused')
  if (note === undefined) return statusOf(read('loop.md') ?? '') === 'paused' ? 'its loop is paused' : undefined
  const since = /\d{4}-\d\d-\d\d/.exec(note.split('|')[0] ?? '')?.[0]
  const reason = /reason:(.*)/i.exec(note)?.[1]?.trim()
  return `paused${since ? ` since ${since}` : ''}${reason ? `: ${clipped(reason)}` : ''}`
}

export function readChange(tree: FileTree, folder: ChangeFolder): Change {
  const { path, layout, files } = folder
  const unreadable = new Map<string, string>()
  const read: ReadFile = (name) => {
    if (!tree.hasFile(`${path}/${name}`)) return undefined
    const text = tree.read(`${path}/${name}`)
    if (text.available) return text.value
    unreadable.set(name, text.reason)
    return ''
  }
  const tasks = taskFiles(tree, folder).flatMap((name) =>
    parseTasks(`${path}/${name}`, read(name) ?? '', layout.name === 'openspec'),
  )
  const gate = gateOf(layout, path, read, tasks)
  const paused = pauseOf(read)
  for (const [name, reason] of unreadable) gate.blockers.push(`\`${name}\` cannot be read (${reason})`)
  const document = [gate.record, 'proposal.md', 'spec.md'].find((name) => files.includes(name)) ?? files[0] ?? ''
  return {
    ...folder,
    tasks,
    gate,
    document: `${path}/${document}`,
    paused,
    ready: gate.blockers.length === 0 && (gate.declaresDone || tasks.length > 0) && paused === undefined,
    skipped: [...unreadable].map(([name, reason]) => ({ path: `${path}/${name}`, reason })),
  }
}

/** Tells what to type for each change: its name, or its path where two have that name. */
export function handles(all: readonly ChangeFolder[]): (change: ChangeFolder) => string {
  const counts = new Map<string, number>()
  for (const { name } of all) counts.set(name, (counts.get(name) ?? 0) + 1)
  return ({ name, path }) => (counts.get(name) === 1 && !name.startsWith('-') ? name : path)
}

export function archiveCommand(...words: string[]): string {
  return commandLine('decay-radar', 'archive', ...words)
}
