import { once } from 'es-toolkit'
import { changedPaths, type ProposedChange } from '../../../core/proposed-change.js'
import type { Skipped } from '../../../core/signal.js'
import type { FileTree } from '../../../core/workspace.js'
import { groupBy } from '../../../lib/collections.js'
import type { Sources } from '../config.js'
import { supersedeGraph, type Graph } from '../graph.js'
import { hasGuardianMarker } from '../guardian/parse.js'
import { guardianPaths } from '../guardian/read.js'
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

export function sideOf(
  sources: Sources,
  tree: FileTree,
  branch: string | undefined,
  known?: readonly Decision[],
): Side {
  const read = readDecisions(tree, sources.config, branch, known)
  // A Decision Guardian file in a folder of records is read by its own rules alone.
  const guardianFiles = once(() => new Set(guardianPaths(tree, sources.config)))
  const records = read.records.filter(({ path, text }) => !(hasGuardianMarker(text) && guardianFiles().has(path)))
  const skipped = read.skipped.filter(({ path }) => !guardianFiles().has(path))
  return { tree, records, skipped, graph: supersedeGraph(records), tester: triggerTester(sources, tree) }
}

function placeOf({ path, id, sharesFile }: Decision, at = path): string {
  return `${at} ${sharesFile ? id : ''}`
}

function isNamesake(a: Decision, b: Decision): boolean {
  return (a.slug !== '' && a.slug === b.slug) || a.title === b.title
}

/** Records share so much boilerplate that git can take a new one for a rename of one that was deleted. */
function isOtherRecord(old: Decision, renamed: Decision): boolean {
  const isRevived = !old.inForce && old.status !== 'proposed' && (renamed.inForce || renamed.status === 'proposed')
  return old.path !== renamed.path && !isNamesake(old, renamed) && (isRevived || old.serial !== renamed.serial)
}

/** Each record of the base, with what it becomes. */
function pairUp(before: Side, after: Side, { changes }: ProposedChange): Map<Decision, Decision | undefined> {
  const movedTo = new Map(changes.map(({ from, path }) => [from, path]))
  const byPlace = new Map(after.records.map((record) => [placeOf(record), record]))
  const oldPlaces = new Set(before.records.map((record) => placeOf(record)))
  const added = after.records.filter((record) => !oldPlaces.has(placeOf(record)))
  const addedBySeries = groupBy(added, ({ series }) => series)
  const laterOf = (old: Decision): Decision | undefined => {
    const followed = byPlace.get(placeOf(old, movedTo.get(old.path)))
    if (followed && !isOtherRecord(old, followed)) return followed
    // Git misses a rename when the file changed much on the way. The words of its name, or its title, still tell.
    return addedBySeries.get(old.series)?.find((record) => isNamesake(old, record))
  }
  return new Map(before.records.map((old) => [old, laterOf(old)]))
}

export function versionsOf(
  sources: Sources,
  change: ProposedChange,
  tree: FileTree,
  branch: string | undefined,
): Versions {
  const before = sideOf(sources, change.base, branch)
  const after = sideOf(sources, tree, branch, before.records)
  const later = pairUp(before, after, change)
  const earlier = new Map([...later].map(([old, record]) => [record, old]))
  return {
    sources,
    change,
    changed: changedPaths(change),
    before,
    after,
    laterOf: (record) => later.get(record),
    earlierOf: (record) => earlier.get(record),
  }
}
