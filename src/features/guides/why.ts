import { uniqBy } from 'es-toolkit'
import { citationFinder } from '../../citations/about.js'
import type { Subject, Writing, Writings } from '../../core/why.js'
import { parseDocument, withoutMarkup } from '../../lib/markdown/document.js'
import { folderOf, isInside } from '../../lib/paths.js'
import { clipped } from '../../lib/words.js'
import type { Sources } from './config.js'
import { isAgentFile, readGuides, type Guide } from './files.js'

function writingOf({ path, text }: Guide, match: Pick<Writing, 'line' | 'reason' | 'breadth'>): Writing {
  const { blocks } = parseDocument(path, text)
  const { line } = match
  const title = blocks.find(({ kind }) => kind === 'heading')?.text ?? path
  const said = blocks.find((block) => (line === undefined ? block.kind === 'paragraph' : line <= block.endLine))
  return {
    path,
    title: clipped(withoutMarkup(title)),
    ...(said && { sentence: clipped(withoutMarkup(said.text), 240) }),
    ...match,
  }
}

/** The guides that cite each subject, and the agent instructions of the folders around it. */
export function guidesAbout(sources: Sources, subjects: readonly Subject[]): Writings {
  const { workspace } = sources
  const { guides, skipped } = readGuides(sources, workspace)
  const found = subjects.map((subject) => {
    const citationIn = citationFinder(subject, workspace, { withFoldersAbove: true, repository: sources.repository })
    const governing = ({ path }: Guide): Pick<Writing, 'reason' | 'breadth'> | undefined => {
      const folder = folderOf(path)
      // Those at the root hold for every file, so they say nothing of this one.
      const isAround = folder !== '' && path !== subject.path && isInside(`${subject.path}/`, folder)
      if (!isAround || !isAgentFile(path)) return undefined
      return {
        reason: `holds for \`${folder}/\``,
        breadth: workspace.files.filter((file) => isInside(file, folder)).length,
      }
    }
    const matches = guides.flatMap((guide) => {
      const match = citationIn(guide) ?? governing(guide)
      return match ? { guide, match } : []
    })
    return uniqBy(matches, ({ guide }) => guide.text).map(({ guide, match }) => writingOf(guide, match))
  })
  return { found, skipped }
}
