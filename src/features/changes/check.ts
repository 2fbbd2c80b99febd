import type { Finding } from '../../core/finding.js'
import type { ProposedChange } from '../../core/proposed-change.js'
import type { Results } from '../../core/report.js'
import type { Skipped } from '../../core/signal.js'
import type { FileTree } from '../../core/workspace.js'
import { fieldOf, readFrontMatter, textOf } from '../../lib/markdown/front-matter.js'
import { valueOf } from '../../lib/reading.js'
import { clipped, plural } from '../../lib/words.js'
import { archiveCommand, handles, readChange } from './change.js'
import type { Sources } from './config.js'
import { changeFolders, placeOf, type ChangeFolder } from './layouts.js'
import { finding } from './rules.js'
import { openTasks, type Task } from './tasks.js'

function recordsOverride(tree: FileTree, { path, files }: ChangeFolder): boolean {
  if (files.includes('ABANDONED.md')) return true
  const lines = valueOf(tree.read(`${path}/retrospect.md`))?.split('\n') ?? []
  return /^(force|abandon)/i.test(textOf(fieldOf(readFrontMatter(lines), 'override')) ?? '')
}

/** The archive folders that the pull request makes. One that it only edits or renames is an older archive. */
function newArchives({ changes, base, original }: ProposedChange): Set<string> {
  const folders = new Set(changes.flatMap(({ path }) => placeOf(path, 'archived')?.path ?? []))
  for (const { path, from } of changes) {
    if (from !== undefined && placeOf(from, 'archived')) folders.delete(placeOf(path, 'archived')?.path ?? '')
  }
  return new Set([...folders].filter((folder) => !base.hasFolder(folder) && !original.hasFolder(folder)))
}

function archivedWithOpenTasks(proposed: ProposedChange, after: FileTree, skipped: Skipped[]): Finding[] {
  const made = newArchives(proposed)
  if (made.size === 0) return []
  return changeFolders(after, 'archived')
    .filter((folder) => made.has(folder.path) && !recordsOverride(after, folder))
    .flatMap((folder) => {
      const { tasks, gate, skipped: unread } = readChange(after, folder)
      skipped.push(...unread)
      const open = openTasks([...gate.acceptance, ...tasks])
      const [first, ...others] = open
      if (!first || gate.blockers.length === 0) return []
      const cite = ({ path, line, text }: Task) => ({ kind: 'file', path, line, quote: clipped(text) }) as const
      return finding({
        rule: 'change-archived-unfinished',
        path: first.path,
        line: first.line,
        facts: open.map(({ text }) => text),
        message: `This archives \`${folder.name}\` with ${plural(open.length, 'open task')}. Finish the work, or archive it with \`--force <reason>\` or \`--abandoned <reason>\`, which records why.`,
        evidence: [cite(first), ...others.slice(0, 4).map(cite)],
      })
    })
}

function lastTaskTicked({ changes, base }: ProposedChange, after: FileTree, skipped: Skipped[]): Finding[] {
  const touched = new Set(changes.flatMap(({ path }) => placeOf(path, 'active')?.path ?? []))
  if (touched.size === 0) return []
  const oldPaths = new Map(
    changes.map(({ path, from = path }) => [placeOf(path, 'active')?.path, placeOf(from, 'active')?.path]),
  )
  const before = new Map(changeFolders(base).map((folder) => [folder.path, folder]))
  const folders = changeFolders(after)
  const handleOf = handles(folders)
  return folders
    .filter(({ path, layout }) => touched.has(path) && layout.archive !== undefined)
    .flatMap((folder) => {
      const change = readChange(after, folder)
      skipped.push(...change.skipped)
      if (!change.ready) return []
      const old = before.get(folder.path) ?? before.get(oldPaths.get(folder.path) ?? '')
      const was = old && readChange(base, old)
      if (was?.ready) return []
      const ticks = change.tasks.length > 0 && (!was?.tasks.length || openTasks(was.tasks).length > 0)
      return finding({
        rule: 'change-finished',
        path: change.document,
        facts: [change.tasks.length],
        message: `This ${ticks ? 'ticks the last task of' : 'finishes'} \`${change.name}\`. Archive it.`,
        next: [{ command: archiveCommand(handleOf(change)) }],
        evidence: [{ kind: 'file', path: change.document }],
      })
    })
}

export function checkChanges(_: Sources, change: ProposedChange, after: FileTree): Partial<Results> {
  const skipped: Skipped[] = []
  return {
    findings: [...archivedWithOpenTasks(change, after, skipped), ...lastTaskTicked(change, after, skipped)],
    skipped,
  }
}
