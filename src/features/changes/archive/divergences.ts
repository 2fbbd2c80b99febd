import { uniqBy } from 'es-toolkit'
import { citedPaths, type Citation } from '../../../citations/extract.js'
import { extensionOf } from '../../../citations/path-tokens.js'
import { citationResolver } from '../../../citations/resolve.js'
import type { Workspace } from '../../../core/workspace.js'
import { parseDocument } from '../../../lib/markdown/document.js'
import { isInside } from '../../../lib/paths.js'
import { valueOf, type Reading } from '../../../lib/reading.js'
import type { Timeline } from '../activity.js'
import type { Change } from '../change.js'

export interface DivergenceReview {
  /** One line each, with file and line. */
  found: string[]
  /** Why git could not say what the change touched. */
  notReviewed?: string
}

const PLANS = ['proposal.md', 'design.md', 'tasks.md']

/** A bare `Node.js` in a sentence names no file, and an example in a fence promises none. */
function namesFile({ path, place }: Citation): boolean {
  return place !== 'fence' && extensionOf(path) !== undefined && (place !== 'prose' || path.includes('/'))
}

function touchedSinceStart({ commits, activity }: Timeline, change: Change): string[] | undefined {
  const first = activity.get(change.path)?.first
  if (!first) return undefined
  return commits
    .slice(commits.indexOf(first))
    .flatMap(({ changes }) => changes.flatMap(({ path, from }) => (from ? [path, from] : path)))
}

/** The files that a change's plans name, and that are missing or that no commit has touched since it began. */
export function reviewDivergences(
  workspace: Workspace,
  change: Change,
  timeline: Reading<Timeline>,
  uncommitted: readonly string[],
): DivergenceReview {
  const touched = timeline.available ? touchedSinceStart(timeline.value, change) : undefined
  const findExisting = citationResolver(workspace)
  const findTouched = citationResolver({ files: [...(touched ?? []), ...uncommitted] })
  const mentions = PLANS.flatMap((name) => {
    const path = `${change.path}/${name}`
    const document = parseDocument(path, valueOf(workspace.read(path)) ?? '')
    return citedPaths(document)
      .filter(namesFile)
      .map((citation) => ({ name, path, citation }))
  })
  const found = uniqBy(mentions, ({ citation }) => citation.path).flatMap(({ name, path, citation }) => {
    // A file that the change deleted or renamed was touched, as planned.
    if (findTouched(citation, path)) return []
    const existing = findExisting(citation, path)?.paths
    const where = `${name}:${citation.line} names \`${citation.path}\``
    if (!existing) return workspace.exists(citation.path) ? [] : `${where}, which does not exist.`
    const isOwn = existing.some((file) => isInside(file, change.home))
    return touched && !isOwn ? `${where}, which no commit has touched since the change began.` : []
  })
  if (touched) return { found }
  return { found, notReviewed: timeline.available ? 'the change has no commit yet' : timeline.reason }
}
