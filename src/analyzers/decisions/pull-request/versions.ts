import { groupBy } from '../../../model/collections.js'
import type { ProposedChange } from '../../../model/proposed-change.js'
import type { Sources } from '../../../model/sources.js'
import type { Skipped } from '../../../model/signal.js'
import type { FileTree } from '../../../model/workspace.js'
import { supersedeGraph, type Graph } from '../graph.js'
import { readDecisions } from '../read.js'
import type { Decision } from '../reading/record.js'
import { triggerTester, type Tester } from '../triggers/evaluate.js'

/** The decisions of one tree. */
export interface Side {
  tree: FileTree
  records: Decision[]
  graph: Graph
  tester: Tester
  skipped: Skipped[]
}

/** The decisions before a pull request and after it. */
export interface Versions {
  sources: Sources
  change: ProposedChange
  /** Renamed files are here under both names. */
  changed: Set<string>
  before: Side
  after: Side
  /** A record of the base as the pull request leaves it. Undefined when it deletes it. */
  laterOf: (record: Decision) => Decision | undefined
  earlierOf: (record: Decision) => Decision | undefined
}

function sideOf(sources: Sources, tree: FileTree, branch: string | undefined, known?: readonly Decision[]): Side {
  const { records, skipped } = readDecisions(tree, sources.config, branch, known)
  return { tree, records, skipped, graph: supersedeGraph(records), tester: triggerTester(sources, tree) }
}

export function versionsOf(
  sources: Sources,
  change: ProposedChange,
  tree: FileTree,
  branch: string | undefined,
): Versions {
  const before = sideOf(sources, change.base, branch)
  const after = sideOf(sources, tree, branch, before.records)
  const keyOf = ({ path, id, sharesFile }: Decision, at = path): string => `${at} ${sharesFile ? id : ''}`
  const renamed = new Map(change.changes.map(({ from, path }) => [from, path]))
  const byPlace = new Map(after.records.map((record) => [keyOf(record), record]))
  const basePlaces = new Set(before.records.map((record) => keyOf(record)))
  // Git misses a rename when the file changed much on the way. The words of its name, or its title, still tell.
  const newcomers = groupBy(
    after.records.filter((record) => !basePlaces.has(keyOf(record))),
    ({ series }) => series,
  )
  const later = new Map(
    before.records.map((record) => [
      record,
      byPlace.get(keyOf(record, renamed.get(record.path))) ??
        newcomers
          .get(record.series)
          ?.find(({ slug, title }) => (slug !== '' && slug === record.slug) || title === record.title),
    ]),
  )
  const earlier = new Map([...later].map(([old, record]) => [record, old]))
  const changed = new Set(change.changes.flatMap(({ path, from }) => [path, from ?? path]))
  return {
    sources,
    change,
    changed,
    before,
    after,
    laterOf: (record) => later.get(record),
    earlierOf: (record) => earlier.get(record),
  }
}
