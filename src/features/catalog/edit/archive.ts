import { posix } from 'node:path'
import { uniq } from 'es-toolkit'
import { linksAfterMoves } from '../../../citations/after-moves.js'
import { moveFile, type Plan } from '../../../core/edit.js'
import { dayOf } from '../../../lib/dates.js'
import { Refusal, UsageError } from '../../../lib/errors.js'
import { parseDocument } from '../../../lib/markdown/document.js'
import { setFields } from '../../../lib/markdown/front-matter-edit.js'
import { folderOf, isMarkdown, nameOf, resolvePath, stemOf } from '../../../lib/paths.js'
import { listed, plural } from '../../../lib/words.js'
import type { Sources } from '../config.js'
import { archivedPath, isLive, pathInCatalog, readEntries, rootFinder, RUNS_FOLDER, type Entry } from '../entries.js'
import { inboundReferences } from '../inbound.js'
import { substantiveCitations } from '../substantive.js'
import { draftOf } from './draft.js'

/** What the commands that archive share. */
interface ArchiveContext {
  sources: Sources
  entries: Entry[]
  isDecision: (path: string) => boolean
  rootOf: (path: string) => string | undefined
  /** The live entry at this path, or at this place in a catalog; undefined when it has been archived already. */
  find(typed: string): Entry | undefined
}

export function archiveContext(sources: Sources, isDecision: ArchiveContext['isDecision']): ArchiveContext {
  const { workspace, config } = sources
  const { entries, skipped } = readEntries(workspace, config)
  const rootOf = rootFinder(workspace, config)
  const isArchived = (path: string): boolean => {
    const root = rootOf(path)
    if (root !== undefined) return workspace.hasFile(archivedPath({ path, root }))
    const ending = `/${archivedPath({ path, root: '' })}`
    return workspace.files.some((file) => file.endsWith(ending) && rootOf(file) !== undefined)
  }
  const find = (typed: string): Entry | undefined => {
    const path = resolvePath('', typed) ?? typed
    const [entry, other] = entries.filter((live) => live.path === path || pathInCatalog(live) === path)
    if (isDecision(entry?.path ?? path)) throw new Refusal(`${typed} is a decision record. Use \`retire\` for it.`)
    if (other) throw new Refusal(`${typed} is in more than one catalog. Name it from the repository root.`)
    if (entry) return entry
    if (!workspace.exists(path) && isArchived(path)) return undefined
    const unread = skipped.find((file) => file.path === path)
    if (unread) throw new Refusal(`${path} cannot be read: ${unread.reason}. Mend it, then try again.`)
    throw new Refusal(`${typed} is not a live catalog entry. \`decay-radar catalog --format json\` lists them.`)
  }
  return { sources, entries, isDecision, rootOf, find }
}

function alreadyArchived(paths: readonly string[]): Plan {
  const summary = [`Nothing to change: the archive already holds ${listed(paths)}.`]
  return { title: `Archive ${listed(paths.map(nameOf))}`, edits: [], summary, warnings: [] }
}

/** Moves entries under `archived/`, and keeps the links into and out of them true. */
async function archiveAll(
  context: ArchiveContext,
  originals: readonly Entry[],
  successor: string | null,
): Promise<Omit<Plan, 'title'>> {
  const { workspace } = context.sources
  const moves = originals.map((entry) => ({ from: entry.path, to: archivedPath(entry) }))
  const isProtected = (path: string): boolean => context.isDecision(path) || path.split('/').includes(RUNS_FOLDER)
  const links = await linksAfterMoves(context.sources, moves, (path) => isProtected(path) || workspace.passesLink(path))
  const edits = originals.map((entry) => {
    const splices = setFields(parseDocument(entry.path, entry.text), { superseded_by: successor })
    return moveFile(entry.path, archivedPath(entry), { text: entry.text, splices })
  })

  return {
    edits: [...edits, ...links.edits],
    summary: [
      ...moves.map(({ from, to }) => `${from} → ${to} (superseded_by: ${successor ?? 'null'})`),
      ...(links.edits.length > 0 ? [`Mended the links of ${plural(links.edits.length, 'file')}.`] : []),
    ],
    warnings: links.left,
  }
}

export async function planArchive(context: ArchiveContext, typed: string): Promise<Plan> {
  const entry = context.find(typed)
  if (!entry) return alreadyArchived([typed])
  const inbound = await inboundReferences(context.sources, context.entries)
  const blocking = substantiveCitations(inbound.get(entry.path) ?? [])
  if (blocking.length > 0) {
    throw new Refusal(
      [
        `${entry.path} was not archived, because these lines rely on it:`,
        ...blocking.map(({ path, line }) => `  ${path}:${line}`),
        'Name a successor with `--replace <path> --with <path>`, or reword them as "see also".',
      ].join('\n'),
    )
  }
  return { title: `Archive ${nameOf(entry.path)}`, ...(await archiveAll(context, [entry], null)) }
}

export async function planReplace(context: ArchiveContext, typed: string, typedSuccessor: string): Promise<Plan> {
  const entry = context.find(typed)
  if (!entry) return alreadyArchived([typed])
  const named = resolvePath('', typedSuccessor) ?? typedSuccessor
  const successor = [named, posix.join(entry.root, named)].find((path) => context.sources.workspace.hasFile(path))
  if (successor === undefined) throw new Refusal(`The successor ${typedSuccessor} does not exist. Write it first.`)
  const root = context.rootOf(successor)
  if (
    successor === entry.path ||
    !isMarkdown(successor) ||
    (root !== undefined && !isLive({ path: successor, root }))
  ) {
    throw new Refusal(`${successor} cannot succeed ${entry.path}. Name another live entry or Markdown document.`)
  }
  return {
    title: `Replace ${nameOf(entry.path)} with ${nameOf(successor)}`,
    ...(await archiveAll(context, [entry], successor)),
  }
}

export async function planConsolidate(
  context: ArchiveContext,
  typed: readonly string[],
  typedInto?: string,
): Promise<Plan> {
  const found = typed.map((path) => context.find(path))
  const archived = typed.filter((_, index) => !found[index])
  if (archived.length === typed.length) return alreadyArchived(typed)
  if (archived.length > 0) throw new Refusal(`The archive already holds ${listed(archived)}. Name live entries only.`)
  const [first, ...others] = uniq(found.filter((entry) => entry !== undefined))
  if (!first || others.length === 0) throw new UsageError('--consolidate needs two or more different entries.')

  const beside = posix.join(folderOf(first.path), `${stemOf(first.path)}-consolidated.md`)
  const into = typedInto === undefined ? beside : resolvePath('', typedInto.replaceAll('\\', '/'))
  const root = into === undefined ? undefined : context.rootOf(into)
  if (into === undefined || root === undefined || !isLive({ path: into, root })) {
    throw new Refusal(`${typedInto ?? beside} is no place for an entry. Name a new Markdown file such as ${beside}.`)
  }
  if (context.sources.workspace.exists(into))
    throw new Refusal(`${into} already exists, and nothing is overwritten. Name a new file with \`--into\`.`)
  const category = folderOf(pathInCatalog({ path: into, root })).split('/')[0] || first.category
  const text = draftOf(context.sources.workspace, [first, ...others], into, category, dayOf(context.sources.now))
  const { edits, summary, warnings } = await archiveAll(context, [first, ...others], into)
  return {
    title: `Consolidate ${others.length + 1} entries into ${nameOf(into)}`,
    edits: [{ kind: 'create', path: into, text }, ...edits],
    summary: [`Drafted ${into}. Edit it, then take out \`status: draft\`.`, ...summary],
    warnings,
  }
}
