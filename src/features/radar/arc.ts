import { uniq } from 'es-toolkit'
import { compareText } from '../../lib/words.js'
import type { Sources } from './config.js'
import { readPast } from './earlier/past.js'
import type { TrackedTarget } from './memory.js'
import type { Arc } from './section.js'

const RUNS_FOR_CHRONIC = 3

/** The earlier runs, from committed reports and the live issue. It scans nothing. */
export function readArc(sources: Sources): Arc {
  const { memory, runs, skipped } = readPast(sources)
  const carried = new Map(memory.targets.map((target) => [target.id, target]))
  const idsWhere = (test: (target: TrackedTarget) => boolean): string[] =>
    memory.targets.filter(test).map(({ id }) => id)
  const struck = [...runs.flatMap((run) => run.struck), ...(memory.retired ?? [])]
  const tracked = uniq([...runs.flatMap(({ targets }) => targets), ...struck, ...carried.keys()])
  const retired = new Set([...struck.filter((id) => !carried.has(id)), ...idsWhere(({ state }) => state === 'struck')])
  const [oldest] = memory.targets
    .filter(({ state }) => state === 'active')
    .sort((a, b) => compareText(a.firstSeen, b.firstSeen) || b.runs - a.runs)
  return {
    runs,
    scorecard: {
      tracked,
      retired: [...retired],
      open: idsWhere(({ state }) => state === 'active'),
      unexplained: tracked.filter((id) => !retired.has(id) && carried.get(id)?.state !== 'active'),
      cameBack: idsWhere(({ id, state, fix }) => state !== 'struck' && (fix !== undefined || struck.includes(id))),
      chronic: idsWhere(
        ({ state, age, runs: seen }) => state === 'active' && (age === 'chronic' || seen >= RUNS_FOR_CHRONIC),
      ),
    },
    oldest: oldest && { id: oldest.id, paths: oldest.paths, firstSeen: oldest.firstSeen, runs: oldest.runs },
    skipped,
  }
}
