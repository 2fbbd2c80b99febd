import { touchFinder, type Touch } from '../../../citations/touched.js'
import type { FileTree } from '../../../core/workspace.js'
import { append } from '../../../lib/collections.js'
import { pathKind } from '../../../lib/path-kind.js'
import { mapInTime } from '../../../lib/time-limit.js'
import { inScope, splitGlobs } from '../guardian/match.js'
import { recordLookup } from '../lookup.js'
import type { Decision } from '../reading/record.js'
import { leadingReferences } from '../reading/references.js'
import type { CitedId } from './cited-ids.js'
import { declaredScope, type ScopePattern } from './declared.js'

/** Why a decision governs a changed file. */
export interface Reach {
  /** `declared`: an affected-files section or front matter. `cited`: it names the file. `cites`: the file names it. */
  how: 'declared' | 'cited' | 'cites'
  file: string
  /** In the record; for `cites`, in the file. */
  line: number
}

/** The changed files that a decision could govern. */
export interface Governable {
  files: readonly string[]
  ids: readonly CitedId[]
  tree: FileTree
  repository?: { url: string }
}

/** A tool or a routine writes it, so it counts only where it is asked for by name. */
function isByProduct(file: string): boolean {
  return ['lock', 'changelog'].includes(pathKind(file))
}

function declaredReach(scope: readonly ScopePattern[], files: readonly string[]): Reach[] {
  const { exclusions } = splitGlobs(scope)
  return scope
    .filter(({ glob }) => !glob.startsWith('!'))
    .flatMap(({ glob, line }) =>
      inScope([glob], exclusions, files)
        .filter((file) => !isByProduct(file) || /lock|\.sum|change/i.test(glob) || glob === file)
        .map((file): Reach => ({ how: 'declared', file, line })),
    )
}

/** A record that says what it affects names other things as context. Only a source file's own path adds to its scope. */
function citedReach(scope: readonly ScopePattern[], touches: readonly Touch[]): Reach[] {
  const files = touches.map(({ file }) => file)
  const excluded = new Set(inScope(splitGlobs(scope).exclusions, [], files))
  return touches
    .filter(({ file, isExact }) => scope.length === 0 || (isExact && !excluded.has(file)))
    .map(({ file, line }) => ({ how: 'cited', file, line }))
}

/** An id that could mean two records means neither. */
export function citingReach(records: readonly Decision[], ids: readonly CitedId[]): Map<Decision, Reach[]> {
  const lookup = recordLookup(records)
  const reach = new Map<Decision, Reach[]>()
  for (const { id, file, line } of ids) {
    const [record, rival] = leadingReferences(id).references.flatMap((reference) => lookup(reference, file))
    if (record && !rival) append(reach, record, { how: 'cites', file, line })
  }
  return reach
}

export function ownText({ path, text, sharesFile, outline }: Decision): { path: string; text: string } {
  return { path, text: sharesFile ? outline.lines.join('\n') : text }
}

/** What each of the `wanted` records has to do with the change. `late` are those whose patterns ran too long. */
export function reachOf(
  records: readonly Decision[],
  wanted: readonly Decision[],
  { files, ids, tree, repository }: Governable,
): { reach: Map<Decision, Reach[]>; late: Decision[] } {
  const touchedBy = touchFinder(files, tree, { repository })
  const citing = citingReach(records, ids)
  const touches = new Map(wanted.map((record) => [record, touchedBy(ownText(record))]))
  const { results, late } = mapInTime(wanted, (record) => {
    const scope = declaredScope(record)
    return [...declaredReach(scope, files), ...citedReach(scope, touches.get(record) ?? [])]
  })
  const reach = wanted.map((record): [Decision, Reach[]] => [
    record,
    [...(results.get(record) ?? []), ...(citing.get(record) ?? [])],
  ])
  return { reach: new Map(reach.filter(([, found]) => found.length > 0)), late }
}
