import type { Finding } from '../../core/finding.js'
import { changedPaths, type ProposedChange } from '../../core/proposed-change.js'
import type { Results } from '../../core/report.js'
import { listedPaths } from '../../lib/words.js'
import type { Sources } from './config.js'
import { readPast } from './earlier/past.js'
import type { TrackedTarget } from './memory.js'
import { finding } from './rules.js'

function touchedTargets(targets: readonly TrackedTarget[], changed: ReadonlySet<string>): Finding[] {
  return targets.flatMap(({ id, state, paths, headline, firstSeen }) => {
    const files = paths.filter((file) => changed.has(file))
    const [path] = files
    if (state === 'struck' || path === undefined) return []
    const subject = `${listedPaths(files)} ${files.length > 1 ? 'are' : 'is'}`
    return finding({
      rule: 'radar-target-touched',
      path,
      about: [id],
      facts: [],
      message: `${subject} part of the open radar target ${id} (${headline}, since ${firstSeen}). If this is its lasting fix, name the target in the commit or the description.`,
      evidence: [{ kind: 'file', path }],
      data: { target: id },
    })
  })
}

export function checkRadar(sources: Sources, change: ProposedChange): Partial<Results> {
  const { targets } = readPast({ ...sources, workspace: change.base }).memory
  return { findings: touchedTargets(targets, changedPaths(change)) }
}
