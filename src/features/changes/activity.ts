import type { MainlineCommit } from '../../core/history.js'
import { mapReading, type Reading } from '../../lib/reading.js'
import type { Sources } from './config.js'
import { placeOf } from './layouts.js'

export interface Activity {
  first: MainlineCommit
  last: MainlineCommit
}

export interface Timeline {
  /** Up to now, oldest first. */
  commits: MainlineCommit[]
  /** By the path of a change. One that was never committed is absent. */
  activity: Map<string, Activity>
}

/** Moving a file unchanged is not work on a change. A name that is used again starts afresh. */
function activityIn(commits: readonly MainlineCommit[]): Map<string, Activity> {
  const activity = new Map<string, Activity>()
  const fileCounts = new Map<string, number>()
  const folders = new Map<string, string | undefined>()
  const folderOf = (file: string | undefined): string | undefined => {
    if (!file?.includes('spec')) return undefined
    if (!folders.has(file)) folders.set(file, placeOf(file, 'active')?.path)
    return folders.get(file)
  }
  for (const commit of commits) {
    const left: string[] = []
    for (const { kind, path, from, similarity } of commit.changes) {
      const [folder, source] = [folderOf(path), folderOf(kind === 'deleted' ? path : from)]
      if (source !== undefined) {
        fileCounts.set(source, (fileCounts.get(source) ?? 0) - 1)
        left.push(source)
      }
      if (folder === undefined) continue
      if (kind === 'added' || kind === 'renamed') fileCounts.set(folder, (fileCounts.get(folder) ?? 0) + 1)
      const known = activity.get(folder) ?? activity.get(source ?? '')
      activity.set(folder, known && similarity === 100 ? known : { first: known?.first ?? commit, last: commit })
    }
    for (const folder of left) if (fileCounts.get(folder) === 0) activity.delete(folder)
  }
  return activity
}

export async function readTimeline({ history, now }: Sources): Promise<Reading<Timeline>> {
  return mapReading(await history.mainline(), (mainline) => {
    const commits = mainline.commits.filter(({ time }) => time < now.getTime())
    return { commits, activity: activityIn(commits) }
  })
}
