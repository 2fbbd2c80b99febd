import type { Finding } from '../core/finding.js'
import type { ProposedChange } from '../core/proposed-change.js'
import type { CheckSection } from '../core/report.js'
import type { Workspace } from '../core/workspace.js'
import { groupBy } from '../lib/collections.js'
import { withoutCommands } from '../lib/markdown/inert.js'
import { valueOf } from '../lib/reading.js'
import { commandLine } from '../lib/words.js'

interface Fix {
  id: string
  /** Absent for a document that is past the limit. */
  patch?: string
}

/** A patch is copied as text, which keeps no carriage return, byte order mark or other encoding. */
function isPlainUtf8(workspace: Workspace, path: string): boolean {
  return !/[\r\ufeff\ufffd]/.test(valueOf(workspace.readBytes(path))?.toString() ?? '')
}

async function onePatch(
  fixes: readonly Fix[],
  { head }: ProposedChange,
  workspace: Workspace,
): Promise<CheckSection['patch']> {
  const { joinPatches, patchedFiles } = await import('../lib/join-patches.js')
  // One fix may mend several copies of a guide.
  const parts = fixes.flatMap(({ id, patch }) => (patch ? patchedFiles(patch) : []).map((part) => ({ id, ...part })))
  const byFile = groupBy(parts, ({ path }) => path)
  const joined = new Map<string, string>()
  for (const [path, text] of head.readAll([...byFile.keys()])) {
    const patches = byFile.get(path)?.map(({ patch }) => patch) ?? []
    const patch = text.available && isPlainUtf8(workspace, path) ? joinPatches(path, text.value, patches) : undefined
    // One that we must alter to show it safely would no longer apply, and would take the others down with it.
    if (patch !== undefined && patch === withoutCommands(patch)) joined.set(path, patch)
  }
  if (joined.size === 0) return undefined
  const leftOut = new Set(parts.filter(({ path }) => !joined.has(path)).map(({ id }) => id))
  return {
    text: [...joined.values()].join(''),
    findings: fixes.filter(({ id, patch }) => patch && !leftOut.has(id)).map(({ id }) => id),
  }
}

/** The fixes of the queued findings, as one command and as one patch. */
export async function safeFixes(
  findings: readonly Finding[],
  change: ProposedChange,
  workspace: Workspace,
): Promise<Pick<CheckSection, 'mend' | 'patch'>> {
  const fixes = findings.flatMap(({ id, queued, data = {} }): Fix[] =>
    queued && 'patch' in data ? [{ id, patch: data.patch as Fix['patch'] }] : [],
  )
  const base = change.baseName ?? change.baseSha
  if (fixes.length === 0 || base === null) return {}
  const patch = await onePatch(fixes, change, workspace)
  // `mend` follows the renames that are committed.
  if (change.isStaged)
    return { patch, mend: patch && { command: 'decay-radar check --staged | git apply', findings: patch.findings } }
  return {
    patch,
    mend: { command: commandLine('decay-radar', 'mend', '--base', base), findings: fixes.map(({ id }) => id) },
  }
}
