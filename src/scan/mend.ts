import { memoize, uniq } from 'es-toolkit'
import type { MendRequest } from '../citations/commands.js'
import { mendCitations } from '../citations/plan-mend.js'
import type { KnowledgeDocument } from '../core/document.js'
import type { Plan } from '../core/edit.js'
import type { MendScope } from '../core/feature.js'
import { findingId } from '../core/finding.js'
import type { History } from '../core/history.js'
import { commentMatcher, ignoreMatcher } from '../core/ignore.js'
import { changeBetween, type ProposedChange } from '../core/proposed-change.js'
import type { FileTree } from '../core/workspace.js'
import { FEATURES, type Sources } from '../features/index.js'
import { Refusal, UsageError } from '../lib/errors.js'
import { isInside, nameOf, resolvePath } from '../lib/paths.js'
import { listed, plural } from '../lib/words.js'

async function branchSince(history: History, ref: string): Promise<ProposedChange> {
  const base = (await history.resolve(ref)) ?? (await history.resolve(`origin/${ref}`))
  if (base === undefined || history.head === null)
    throw new UsageError(`The base ${ref} is not in this clone. Fetch it, or name another with --base.`)
  const change = await changeBetween(history, base, history.head)
  if (change) return change
  const cure = history.isShallow ? ' The clone is shallow: run `git fetch --unshallow`.' : ''
  throw new UsageError(`HEAD and ${ref} have no commit in common.${cure}`)
}

function existing(tree: FileTree, typed: string): string {
  const path = resolvePath('', typed)
  if (path !== undefined && (tree.hasFile(path) || tree.hasFolder(path))) return path
  throw new Refusal(`${typed} is no file or folder of this repository. Name one by its path, or none to mend all.`)
}

/** Exceptions hold, except in a file that a person named in a command. */
function sparing(
  { config, workspace }: Sources,
  { answered }: MendRequest,
  named: ReadonlySet<string>,
): MendScope['spares'] {
  const rules: Partial<Record<string, string>> = config.rules
  const [answeredIds, ignores] = [new Set(answered), config.ignore.map(ignoreMatcher)]
  const commentsIn = memoize((path: string) => commentMatcher([path], workspace))
  return (rule, path, about) => {
    if (!answered && named.has(path)) return false
    const subject = { id: findingId(rule, path, [about]), rule, path }
    return (
      answeredIds.has(subject.id) ||
      rules[rule] === 'off' ||
      [...ignores, commentsIn(path)].some((matches) => matches(subject))
    )
  }
}

/** Every safe fix in the request's scope: the moved paths in `documents`, and what each feature adds. */
export async function planMend(
  sources: Sources,
  request: MendRequest,
  documents: readonly KnowledgeDocument[],
): Promise<Plan> {
  const { workspace, history } = sources
  const named = new Set(request.paths.map((typed) => existing(workspace, typed)))
  const folders = named.size === 0 ? [''] : [...named].filter((path) => workspace.hasFolder(path))
  const scope: MendScope = {
    covers: (path) => named.has(path) || folders.some((folder) => isInside(path, folder)),
    spares: sparing(sources, request, named),
    change: request.base === undefined ? undefined : await branchSince(history, request.base),
  }
  const shares = [await mendCitations(sources, scope, documents, request.sparesPast ? undefined : named)]
  // A record or a lesson stays one, even where the configuration would make it a guide as well.
  const taken = new Set(documents.map(({ path }) => path))
  const rest = { ...scope, covers: (path: string) => scope.covers(path) && !taken.has(path) }
  for (const feature of FEATURES)
    if (feature.mend) shares.push(await (await feature.mend())(sources, feature.documents ? scope : rest))

  const covered = new Set(shares.flatMap((share) => share.covered))
  const stranger = [...named].find((path) => workspace.hasFile(path) && !covered.has(path))
  if (stranger !== undefined) {
    throw new Refusal(
      `${stranger} is no document that \`mend\` looks after, such as a guide, a decision record or a live catalog entry. Name one of those, or none to mend all.`,
    )
  }
  const edits = shares.flatMap((share) => share.edits)
  const edited = uniq(edits.map(({ path }) => path))
  const subject =
    edited.length === 1 || edited.length === 2 ? listed(edited.map(nameOf)) : plural(edited.length, 'document')
  return {
    title: `Bring ${subject} up to date`,
    edits,
    summary: shares.flatMap(({ summary }) => summary),
    warnings: uniq(shares.flatMap(({ warnings }) => warnings)),
  }
}
