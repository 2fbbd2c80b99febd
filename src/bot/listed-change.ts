import { applyPatch, parsePatch, reversePatch, type StructuredPatch } from 'diff'
import { uniq } from 'es-toolkit'
import type { FilePatch, Hunk, PathChange } from '../core/history.js'
import { overlay } from '../core/overlay.js'
import type { ProposedChange } from '../core/proposed-change.js'
import type { FileTree } from '../core/workspace.js'
import { fileAt } from '../github/git-data.js'
import { MOST_PULL_FILES, pullFiles, type PullFile } from '../github/pulls.js'
import { pathKind } from '../lib/path-kind.js'
import { available, unavailable, valueOf, type Reading } from '../lib/reading.js'
import { decodeText } from '../lib/text.js'
import type { BotClient } from './trust.js'

const DOCUMENT_OR_SETTINGS =
  /\.(md|mdx|markdown|rst|adoc|asciidoc|mdc|ya?ml|jsonc?|toml|mk|make|just)$|(^|\/)(\.adr-dir|\.\w+rules|(gnu)?makefile(\.\w+)?|\.?justfile|\.?mise[-/]tasks\/.+)$/i
const MOST_FETCHED = 30
const UNKNOWN = unavailable('its text on the base is not in the checkout', 'Check out with `fetch-depth: 2`.')

interface ListedPull {
  number: number
  baseSha: string
  changedFiles?: number
}

/** Whether the file's text on the base matters. */
function isRead(path: string): boolean {
  const kind = pathKind(path)
  return kind === 'manifest' || (DOCUMENT_OR_SETTINGS.test(path) && !['lock', 'generated', 'changelog'].includes(kind))
}

function parsed({ patch }: PullFile): StructuredPatch | undefined {
  if (patch === undefined) return undefined
  // Our texts have neither carriage returns nor a byte order mark.
  const lines = patch.replace(/\r$|(?<=^.)\ufeff/gm, '')
  try {
    return parsePatch(`--- a\n+++ b\n${lines}\n`)[0]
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
        if (!open) {
          open = { oldStart, newStart, context: '', removed: [], added: [] }
          result.push(open)
        }
        open[line.startsWith('-') ? 'removed' : 'added'].push(line.slice(1))
      }
      oldStart += Number(!line.startsWith('+'))
      newStart += Number(!line.startsWith('-'))
    }
    return result
  })
}

/** The API gives no similarity for a rename, so it is worked out as git does: the share of text that stayed. */
function withSimilarity(file: PullFile, patch: StructuredPatch | undefined, head: FileTree): PathChange {
  const { kind, path, from, similarity } = file
  const size = kind === 'renamed' && similarity === undefined ? valueOf(head.read(path))?.length : undefined
  if (!patch || size === undefined) return { kind, path, from, similarity }
  const lines = patch.hunks.flatMap((hunk) => hunk.lines)
  const sizeOf = (sign: string): number => lines.filter((line) => line.startsWith(sign)).join('').length
  const kept = size - sizeOf('+')
  return { kind, path, from, similarity: Math.floor((100 * kept) / Math.max(size, kept + sizeOf('-'), 1)) }
}

function textBefore({ kind, path }: PullFile, patch: StructuredPatch | undefined, head: FileTree): Reading<string> {
  const now = kind === 'deleted' ? '' : valueOf(head.read(path))
  const text = patch && now !== undefined && applyPatch(now, reversePatch(patch))
  return typeof text === 'string' ? available(text) : UNKNOWN
}

/** The text on the base of each file that the pull request edits, moves or deletes. */
function undone(patches: Map<PullFile, StructuredPatch | undefined>, head: FileTree): Map<string, Reading<string>> {
  const earlier = new Map<string, Reading<string>>()
  for (const [file, patch] of patches) {
    const oldPath = file.from ?? file.path
    if (file.kind !== 'added') earlier.set(oldPath, isRead(oldPath) ? textBefore(file, patch, head) : UNKNOWN)
  }
  return earlier
}

function cutOffNote({ changedFiles }: ListedPull): string {
  const total = changedFiles ? ` of ${changedFiles}` : ''
  return `GitHub lists only the first 3,000 changed files${total}, and the rest were not checked`
}

/**
 * For a checkout that holds only the pull request's own commit. The base is that tree with the listed patches undone,
 * which costs no further request. `settings` are files that must come from the base even when the list was cut short.
 */
export async function listedChange(
  client: BotClient,
  pull: ListedPull,
  head: FileTree,
  settings: readonly string[],
): Promise<ProposedChange> {
  const files = await pullFiles(client, pull.number)
  const isCut = files.length >= MOST_PULL_FILES && pull.changedFiles !== MOST_PULL_FILES
  const patches = new Map(files.map((file) => [file, parsed(file)]))
  const earlier = undone(patches, head)
  const absent = files.filter(({ kind }) => kind === 'added' || kind === 'renamed').map(({ path }) => path)

  const unknown = [...earlier].filter(([path, text]) => isRead(path) && !text.available).map(([path]) => path)
  const wanted = uniq([...settings.filter((path) => isCut || unknown.includes(path)), ...unknown])
  for (const path of wanted.slice(0, MOST_FETCHED)) {
    const bytes = await fileAt(client, pull.baseSha, path)
    if (bytes) earlier.set(path, decodeText(bytes))
    else if (!earlier.has(path)) absent.push(path)
  }
  const base = overlay(head, absent, [...earlier.keys()], {
    readAll: (paths) => new Map(paths.map((path) => [path, earlier.get(path) ?? UNKNOWN])),
  })
  const filePatches = [...patches].flatMap(([{ path, from = path }, patch]): FilePatch[] =>
    patch ? [{ path, oldPath: from, hunks: hunksOf(patch) }] : [],
  )
  return {
    baseSha: pull.baseSha,
    base,
    original: base,
    head,
    changes: files.map((file) => withSimilarity(file, patches.get(file), head)),
    patches: () => Promise.resolve(available(filePatches)),
    withoutPatch: files.filter((file) => !patches.get(file)).map(({ path }) => path),
    ...(isCut && { cutOff: cutOffNote(pull) }),
  }
}
