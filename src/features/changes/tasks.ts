import { stripVTControlCharacters } from 'node:util'
import * as z from 'zod'
import type { FileTree } from '../../core/workspace.js'
import { matchingPaths } from '../../lib/globs.js'
import { loadYaml } from '../../lib/markdown/yaml.js'
import { valueOf } from '../../lib/reading.js'
import { mapInTime } from '../../lib/time-limit.js'
import type { ChangeFolder } from './layouts.js'

export interface Task {
  path: string
  line: number
  text: string
  done: boolean
  isLeaf: boolean
  /** A role, its own or its parent's. */
  owner?: string
}

// Any one mark makes a box, and only an x ticks it. `[a](…)` and `[a][…]` are links.
const BOX = /^([\s>]*)(?:(?:[-*+•]|\d{1,9}[.)])\s*){1,3}(?:\*\*)?\[(?:\s+\]|\s*(?:([^\]\s])\s*)?\](?![([]))/
/** A box in a heading, after a task's number or in escaped brackets. There, another mark is a footnote or a tag. */
const ODD_BOX = /^([\s>]*)(?:#{2,6}|[-*+]) +(?:T?\d[\d.]{0,9} +)?\\?\[([ xX])\\?\](?![([])/
/** Colour codes and zero-width characters, which come along when a list is pasted. */
const withoutUnseen = (text: string): string =>
  stripVTControlCharacters(text).replace(/[\u200b\u200e\u200f\u2060]/g, '')
const OWNER = /\bowner[*`]{0,2}[:：][\s*`]{0,5}@?([\p{L}\p{N}_][\p{L}\p{N}_/+-]{0,60})/iu

/** The indexes of the lines inside closed code fences. One that is never closed must not hide the tasks after it. */
export function fencedLines(lines: readonly string[]): Set<number> {
  const fenced = new Set<number>()
  let open: { index: number; fence: string } | undefined
  for (const [index, line] of lines.entries()) {
    const fence = /^\s*(`{3,}|~{3,})/.exec(line)?.[1]
    if (fence === undefined) continue
    if (!open) open = line.trim().includes('`', fence.length) ? undefined : { index, fence }
    else if (fence.startsWith(open.fence) && line.trim() === fence) {
      for (let inside = open.index; inside <= index; inside++) fenced.add(inside)
      open = undefined
    }
  }
  return fenced
}

/** Parents count as tasks. `asOpenSpec` counts examples in code fences too, and `- [P]`, which elsewhere explains Spec Kit's mark for parallel work. */
export function parseTasks(path: string, text: string, asOpenSpec = false): Task[] {
  const lines = withoutUnseen(text).split('\n')
  const fenced = asOpenSpec ? new Set() : fencedLines(lines)
  const tasks: Task[] = []
  const parents: { indent: number; task: Task }[] = []
  for (const [index, line] of lines.entries()) {
    if (line.startsWith('#')) parents.length = 0
    const [box, indent = '', mark = ''] = (fenced.has(index) ? null : (BOX.exec(line) ?? ODD_BOX.exec(line))) ?? []
    if (box === undefined || (mark === 'P' && !asOpenSpec)) continue
    while ((parents.at(-1)?.indent ?? -1) >= indent.length) parents.pop()
    const parent = parents.at(-1)?.task
    if (parent) parent.isLeaf = false
    const text = line.slice(box.length).trim()
    const owner = OWNER.exec(text)?.[1] ?? parent?.owner
    const task = { path, line: index + 1, text, done: mark.toLowerCase() === 'x', isLeaf: true, owner }
    tasks.push(task)
    parents.push({ indent: indent.length, task })
  }
  return tasks
}

export function openTasks(tasks: readonly Task[]): Task[] {
  return tasks.filter(({ done }) => !done)
}

const namesSchema = z.object({ schema: z.string() })
const workflowSchema = z.object({
  artifacts: z.array(z.object({ id: z.string(), generates: z.string() })),
  apply: z.object({ tracks: z.string().nullish() }).nullish(),
})

function readYaml<T>(tree: FileTree, path: string, shape: z.ZodType<T>): T | undefined {
  if (!tree.hasFile(path)) return undefined
  try {
    return shape.parse(loadYaml(valueOf(tree.read(path)) ?? '', 'FAILSAFE_SCHEMA'))
  } catch {
    // OpenSpec, too, falls back to `tasks.md`.
    return undefined
  }
}

/** An OpenSpec project's own schema can keep tasks in other files. */
function trackedBySchema(tree: FileTree, { home, path, files }: ChangeFolder): string[] {
  if (!tree.hasFolder(`${home}/schemas`)) return []
  const [name = 'spec-driven'] = [`${path}/.openspec.yaml`, `${home}/config.yaml`, `${home}/config.yml`].flatMap(
    (file) => readYaml(tree, file, namesSchema)?.schema ?? [],
  )
  const workflow = readYaml(tree, `${home}/schemas/${name}/schema.yaml`, workflowSchema)
  const tracks = workflow?.apply?.tracks
  const artifact = workflow?.artifacts.find(({ id, generates }) => (tracks ? generates === tracks : id === 'tasks'))
  return artifact
    ? [...mapInTime([artifact.generates], (glob) => matchingPaths(glob, files)).results.values()].flat()
    : []
}

/** From the change's folder. */
export function taskFiles(tree: FileTree, folder: ChangeFolder): string[] {
  const tracked = folder.layout.name === 'openspec' ? trackedBySchema(tree, folder) : []
  return tracked.length > 0
    ? tracked
    : [folder.files.findLast((name) => name.toLowerCase() === 'tasks.md') ?? 'tasks.md']
}
