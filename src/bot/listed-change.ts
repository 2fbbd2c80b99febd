import { applyPatch, parsePatch, reversePatch, type StructuredPatch } from 'diff'
import { fileAt } from '../github/git-data.js'
import { MOST_PULL_FILES, pullFiles, type PullFile } from '../github/pulls.js'
import type { FilePatch, Hunk, PathChange } from '../model/history.js'
import { overlay } from '../model/overlay.js'
import type { ProposedChange } from '../model/proposed-change.js'
import { available, unavailable, valueOf, type Reading } from '../model/reading.js'
import { decodeText } from '../model/text.js'
import type { FileTree } from '../model/workspace.js'
import type { Hub } from './trust.js'

/** The files whose earlier text matters: documents, settings and manifests. */
const IS_READ = /\.(md|mdx|markdown|rst|adoc|asciidoc|ya?ml|json)$|(^|\/)\.adr-dir$/i
const MOST_FETCHED = 30
const UNKNOWN = unavailable('its text on the base is not in the checkout', 'Check out with `fetch-depth: 2`.')

function parsed({ patch }: PullFile): StructuredPatch | undefined {
  try {
    return patch === undefined
      ? undefined
      : parsePatch(`--- a\n+++ b\n${patch.replace(/\r$|(?<=^.)\ufeff/gm, '')}\n`)[0]
  } catch {
    return undefined
  }
}

/** The API's hunks hold context lines, and ours do not. */
function hunksOf({ hunks }: StructuredPatch): Hunk[] {
  return hunks.flatMap(({ oldStart, newStart, lines }) => {
    const result: Hunk[] = []
    let open: Hunk | undefined
    for (const line of lines.filter((text) => !text.startsWith('\\'))) {
      if (!/^[-+]/.test(line)) open = undefined
      else {
        if (!open) result.push((open = { oldStart, newStart, context: '', removed: [], added: [] }))
        open[line.startsWith('-') ? 'removed' : 'added'].push(line.slice(1))
      }
      oldStart += Number(!line.startsWith('+'))
      newStart += Number(!line.startsWith('-'))
    }
    return result
  })
}

/** The API gives no similarity for a rename, so it is worked out as git does: the share of text that stayed. */
function withSimilarity(
  { kind, path, from, similarity }: PullFile,
  patch: FilePatch | undefined,
  head: FileTree,
): PathChange {
  const size = kind === 'renamed' && patch ? valueOf(head.read(path))?.length : undefined
  if (size === undefined || similarity !== undefined) return { kind, path, from, similarity }
  const chars = (side: 'added' | 'removed'): number =>
    patch?.hunks.flatMap((hunk) => hunk[side]).reduce((sum, line) => sum + line.length + 1, 0) ?? 0
  const kept = size - chars('added')
  return { kind, path, from, similarity: Math.floor((100 * kept) / Math.max(size, kept + chars('removed'), 1)) }
}

/**
 * For a checkout that holds only the pull request's own commit. The base is that tree with the listed patches undone,
 * which costs no further request. `settings` are files that must come from the base even when the list was cut short.
 */
export async function listedChange(
  hub: Hub,
  pull: { number: number; baseSha: string; changedFiles?: number },
  head: FileTree,
  settings: readonly string[],
): Promise<ProposedChange> {
  const files = await pullFiles(hub, pull.number)
  const isCut = files.length >= MOST_PULL_FILES && pull.changedFiles !== MOST_PULL_FILES
  const earlier = new Map<string, Reading<string>>()
  const absent = files.filter(({ kind }) => kind === 'added' || kind === 'renamed').map(({ path }) => path)
  const patches = new Map<PullFile, FilePatch>()
  const missing = isCut ? [...settings] : []
  for (const file of files) {
    const [patch, oldPath] = [parsed(file), file.from ?? file.path]
    if (patch) patches.set(file, { path: file.path, oldPath, hunks: hunksOf(patch) })
    if (file.kind === 'added') continue
    const now =
      !IS_READ.test(oldPath) || !patch ? undefined : file.kind === 'deleted' ? '' : valueOf(head.read(file.path))
    const text = patch && now !== undefined && applyPatch(now, reversePatch(patch))
    earlier.set(oldPath, typeof text === 'string' ? available(text) : UNKNOWN)
    if (typeof text !== 'string' && IS_READ.test(oldPath))
      missing[settings.includes(oldPath) ? 'unshift' : 'push'](oldPath)
  }
  for (const path of missing.slice(0, MOST_FETCHED)) {
    const bytes = await fileAt(hub, pull.baseSha, path)
    if (bytes) earlier.set(path, decodeText(bytes))
    else if (!earlier.has(path)) absent.push(path)
  }
  const base = overlay(head, absent, [...earlier.keys()], {
    readAll: (paths) => new Map(paths.map((path) => [path, earlier.get(path) ?? UNKNOWN])),
  })
  return {
    baseSha: pull.baseSha,
    base,
    original: base,
    head,
    changes: files.map((file) => withSimilarity(file, patches.get(file), head)),
    patches: () => Promise.resolve(available([...patches.values()])),
    withoutPatch: files.filter((file) => !patches.has(file)).map(({ path }) => path),
    ...(isCut && {
      cutOff: `GitHub lists only the first 3,000 changed files${pull.changedFiles ? ` of ${pull.changedFiles}` : ''}, and the rest were not checked`,
    }),
  }
}
