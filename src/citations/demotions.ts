import { uniq } from 'es-toolkit'
import type { KnowledgeDocument } from '../core/document.js'
import type { Sources } from '../core/sources.js'
import type { FileTree } from '../core/workspace.js'
import { dayOf, daysBetween } from '../lib/dates.js'
import { folderOf, foldersOf, isInside } from '../lib/paths.js'
import { valueOf } from '../lib/reading.js'
import type { DocumentDrift, Drift } from './drift.js'

// True drift that nobody would act on. It is reported as a notice.

const OLDEST_MOVE_DAYS = 730
/** Notes and logs that a tool keeps for itself. */
const TOOL_MEMORY =
  /(^|\/)(\.serena|\.specstory|\.aider[^/]*|memory-bank|\.[\w-]+\/(archive\/)?((agent-)?memor(y|ies)|(session|handoff|critique|review|retrospective|log)s?))\//

/** Whether the commit that moved it added a record which names the old path or folder. That makes older records history. */
export function isAnnounced(
  tree: FileTree,
  record: KnowledgeDocument,
  { ref, mentions, whereabouts: { steps, to } }: Drift,
): boolean {
  if (record.kind !== 'decision' || to === undefined || mentions.some(({ place }) => place === 'link')) return false
  const left = [...foldersOf([ref])].filter((folder) => !isInside(to, folder))
  const names = [ref, ...left.map((folder) => (folder.includes('/') ? folder : `${folder}/`))]
  return steps[0].commit.changes
    .filter(({ kind, path }) => kind === 'added' && folderOf(path) === folderOf(record.path))
    .some(({ path }) => {
      const text = valueOf(tree.read(path)) ?? ''
      return names.some((name) => text.includes(name))
    })
}

/** A record is seldom edited once accepted: only for a link, or for a file that it sends the reader to and that moved. */
function isIdleInDecision(now: Date, record: KnowledgeDocument, drift: Drift): boolean {
  const { ref, mentions, whereabouts, isOlderThanDocument } = drift
  if (mentions.some(({ place }) => place === 'link')) return false
  return (
    whereabouts.to === undefined ||
    whereabouts.isFolder ||
    !mentions.some(({ path, place }) => place !== 'fence' && path.includes('/')) ||
    isOlderThanDocument === true ||
    daysBetween(dayOf(whereabouts.steps[0].commit.time), dayOf(now)) > OLDEST_MOVE_DAYS ||
    [ref, whereabouts.to, record.path].some((path) => TOOL_MEMORY.test(path))
  )
}

/** A lesson that names what was already deleted tells of that deletion, or means another file of the name. */
function isIdleInLesson({ mentions, whereabouts, isOlderThanDocument }: Drift): boolean {
  return isOlderThanDocument === true && whereabouts.to === undefined && mentions.every(({ place }) => place !== 'link')
}

export async function idleDrifts(
  sources: Pick<Sources, 'workspace' | 'now'>,
  documents: readonly DocumentDrift[],
): Promise<Set<Drift>> {
  const idle = new Set(
    documents.flatMap(({ document, drifts }) =>
      drifts.filter(
        (drift) =>
          drift.isHistory ||
          (document.kind === 'decision' ? isIdleInDecision(sources.now, document, drift) : isIdleInLesson(drift)),
      ),
    ),
  )
  // What git ignores may well be there at run time.
  const unlinked = documents
    .flatMap(({ drifts }) => drifts)
    .filter((drift) => !idle.has(drift) && drift.mentions.every(({ place }) => place !== 'link'))
  const asPath = ({ ref, whereabouts }: Drift): string => (whereabouts.isFolder ? `${ref}/` : ref)
  const ignored = await sources.workspace.ignored(uniq(unlinked.map(asPath)))
  for (const drift of unlinked) if (ignored.has(asPath(drift))) idle.add(drift)
  return idle
}
