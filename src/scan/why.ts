import { uniqBy } from 'es-toolkit'
import { wasUnread } from '../core/signal.js'
import type { PathAnswer, Subject, WhyReport, WritingKind } from '../core/why.js'
import type { FileTree } from '../core/workspace.js'
import { FEATURES, type Sources } from '../features/index.js'
import { isInside } from '../lib/paths.js'

/** A path that is not there yet stands for itself, since a decision's scope may cover it all the same. */
function subjectAt(tree: FileTree, path: string): Subject {
  const inside = tree.files.filter((file) => isInside(file, path))
  return { path, files: inside.length > 0 ? inside : [path] }
}

/** What is written about these files or folders, the most specific first. */
export async function why(sources: Sources, paths: readonly string[], only?: WritingKind): Promise<WhyReport> {
  const { workspace } = sources
  const subjects = paths.map((path) => subjectAt(workspace, path))
  const answers = paths.map((path): PathAnswer => {
    const exists = workspace.hasFile(path) || workspace.hasFolder(path) || workspace.exists(path)
    return { path: path || '.', exists, decisions: [], lessons: [], guides: [], targets: [] }
  })
  const report: WhyReport = { paths: answers, signals: [], skipped: [] }
  for (const { kind, find } of FEATURES.flatMap((feature) => feature.why ?? [])) {
    if (only !== undefined && kind !== only) continue
    const { found, signals = [], skipped = [] } = await (await find())(sources, subjects)
    for (const [index, answer] of answers.entries())
      answer[kind] = (found[index] ?? []).toSorted((a, b) => a.breadth - b.breadth)
    report.signals.push(...signals)
    report.skipped = uniqBy([...report.skipped, ...skipped.filter(wasUnread)], ({ path }) => path)
  }
  return report
}
