import { citationFinder } from '../../citations/about.js'
import type { Subject, Writings } from '../../core/why.js'
import { clipped } from '../../lib/words.js'
import type { Sources } from './config.js'
import { readEntries } from './entries.js'

/** The lessons that cite each subject, or something in it. A lesson without a `problem` says it in its title. */
export function lessonsAbout({ workspace, config, repository }: Sources, subjects: readonly Subject[]): Writings {
  const { entries, skipped } = readEntries(workspace, config)
  const trusted = entries.filter(({ status }) => status !== 'stale' && status !== 'draft')
  const found = subjects.map((subject) => {
    const citationIn = citationFinder(subject, workspace, { repository })
    return trusted.flatMap((entry) => {
      const { path, title, problem = title } = entry
      const match = citationIn(entry)
      return match ? { path, title: clipped(title), sentence: clipped(problem, 240), ...match } : []
    })
  })
  return { found, skipped }
}
