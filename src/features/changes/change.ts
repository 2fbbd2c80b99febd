import { union, uniq } from 'es-toolkit'
import type { Skipped } from '../../core/signal.js'
import type { FileTree, Workspace } from '../../core/workspace.js'
import { hasConflictMarkers } from '../../lib/markdown/conflicts.js'
import { folderOf } from '../../lib/paths.js'
import { clipped, commandLine, listed } from '../../lib/words.js'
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
  /** Its task list is there, and could not be read. */
  hasUnreadTasks: boolean
  /** The changes inside it, when it is only a folder around them. */
  wraps: string[]
  skipped: Skipped[]
}

function pauseOf(read: ReadFile): string | undefined {
  const note = read('.paused')
  if (note === undefined) return statusOf(read('loop.md') ?? '') === 'paused' ? 'its loop is paused' : undefined
  const since = /\d{4}-\d\d-\d\d/.exec(note.split('|')[0] ?? '')?.[0]
  const reason = /reason:(.*)/i.exec(note)?.[1]?.trim()
  return `paused${since ? ` since ${since}` : ''}${reason ? `: ${clipped(reason)}` : ''}`
}

const OWN_RECORDS = ['loop.md', 'quick.md', 'fix.md']

const isPart = (file: string): boolean => !/^(specs|research)\//.test(file)

function innerChanges(files: readonly string[], taskLists: readonly string[]): string[] {
  if ([...taskLists, ...OWN_RECORDS].some((name) => files.includes(name))) return []
  const mark = files.includes('proposal.md') ? /\/tasks\.md$/ : /\/(tasks|proposal)\.md$/
  return uniq(files.filter((file) => mark.test(file) && isPart(file)).map(folderOf))
}

/** `exists` also sees the files that git does not track. */
export function readChange(tree: FileTree & Partial<Pick<Workspace, 'exists'>>, folder: ChangeFolder): Change {
  const { path, layout, files } = folder
  const unreadable = new Map<string, string>()
  const read: ReadFile = (name) => {
    if (!tree.hasFile(`${path}/${name}`)) return undefined
    const text = tree.read(`${path}/${name}`)
    if (text.available && !hasConflictMarkers(name, text.value)) return text.value
    unreadable.set(name, text.available ? 'it has a merge conflict' : text.reason)
    return ''
  }
  const ownLists = taskFiles(tree, folder)
  const wraps = layout.archive === undefined ? [] : innerChanges(files, ownLists)
  // What lies inside a change is archived with it, so its tasks count too.
  const innerLists = wraps.length > 0 ? [] : files.filter((file) => /\/tasks\.md$/i.test(file) && isPart(file))
  const taskLists = union(ownLists, innerLists)
  for (const name of taskLists)
    if (!files.includes(name) && tree.exists?.(`${path}/${name}`)) unreadable.set(name, 'it is no file that git tracks')
  const tasks = taskLists.flatMap((name) => parseTasks(`${path}/${name}`, read(name) ?? '', layout.name === 'openspec'))
  const gate = gateOf(layout, path, read, tasks)
  const paused = pauseOf(read)
  for (const [name, reason] of unreadable) gate.blockers.push(`\`${name}\` cannot be read (${reason})`)
  const hasUnreadTasks = taskLists.some((name) => unreadable.has(name))
  const skipped = [...unreadable].map(([name, reason]) => ({ path: `${path}/${name}`, reason }))
  if (wraps.length > 0) {
    const reason = `it is a folder around other changes (${listed(wraps, 5)}). Move each up into \`${folderOf(path)}\``
    skipped.push({ path, reason })
    gate.blockers = [reason]
  }
  const document = [gate.record, 'proposal.md', 'spec.md'].find((name) => files.includes(name)) ?? files[0] ?? ''
  return {
    ...folder,
    tasks,
    gate,
    document: `${path}/${document}`,
    paused,
    ready: gate.blockers.length === 0 && (gate.declaresDone || tasks.length > 0) && paused === undefined,
    hasUnreadTasks,
    wraps,
    skipped,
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
