import { brokenCitations } from '../../citations/broken-by-change.js'
import { changedPaths, type ProposedChange } from '../../core/proposed-change.js'
import type { Results } from '../../core/report.js'
import type { FileTree } from '../../core/workspace.js'
import type { Sources } from './config.js'
import { readEntries } from './entries.js'
import { relevantLessons } from './relevant-lessons.js'

export async function checkCatalog(
  { config, repository }: Sources,
  change: ProposedChange,
  after: FileTree,
): Promise<Partial<Results>> {
  const changed = changedPaths(change)
  const lessons = readEntries(after, config).entries
  const broken = await brokenCitations(change, after, lessons, repository)
  // The author has read a lesson that they edit, and is sent to one whose citation they break.
  const known = new Set([...changed, ...broken.map(({ path }) => path)])
  const unread = config.check.lessons ? lessons.filter(({ path }) => !known.has(path)) : []
  return { findings: [...broken, ...relevantLessons(unread, [...changed], after, repository)] }
}
