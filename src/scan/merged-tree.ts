import { overlay } from '../core/overlay.js'
import type { ProposedChange } from '../core/proposed-change.js'
import type { FileTree } from '../core/workspace.js'
import { available, valueOf, type Reading } from '../lib/reading.js'

const DOCUMENT = /\.(md|mdx|markdown|rst|adoc|asciidoc)$/i
const MOST_EDITED_LINES = 1000

/** Documents that the base has edited too, with the edits of both. Those that conflict are left out. */
async function mergedDocuments({
  base,
  original,
  head,
  changes,
}: ProposedChange): Promise<Map<string, Reading<string>>> {
  const merged = new Map<string, Reading<string>>()
  if (base === original) return merged
  const paths = changes.filter(({ kind, path }) => kind === 'modified' && DOCUMENT.test(path)).map(({ path }) => path)
  const versions = [original, base, head].map((tree) => tree.readAll(paths))
  for (const path of paths) {
    const [old, theirs, ours] = versions.map((texts) => texts.get(path)).map((text) => text && valueOf(text))
    if (old === undefined || theirs === undefined || ours === undefined || old === theirs) continue
    const { applyPatch, structuredPatch } = await import('diff')
    const patch = structuredPatch('', '', old, ours, '', '', { context: 1, maxEditLength: MOST_EDITED_LINES })
    const text = patch && applyPatch(theirs, patch)
    if (typeof text === 'string') merged.set(path, available(text))
  }
  return merged
}

/** The base as it would stand after the merge, so that what the base did meanwhile is not blamed on the branch. */
export async function mergedTree(change: ProposedChange): Promise<FileTree> {
  const { base, head, changes } = change
  const removed = changes.flatMap(({ kind, path, from }) => (kind === 'deleted' ? path : (from ?? [])))
  // An edit does not bring back a file that the base has moved away.
  const written = changes
    .filter(({ kind, path }) => (kind === 'modified' ? base.hasFile(path) : kind !== 'deleted'))
    .map(({ path }) => path)
  const merged = await mergedDocuments(change)
  return overlay(base, removed, written, {
    readAll: (paths) => new Map([...head.readAll(paths)].map(([path, text]) => [path, merged.get(path) ?? text])),
  })
}
