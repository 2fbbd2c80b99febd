import { unlistedFolderOf } from '../../../core/file-index.js'
import type { FileTree } from '../../../core/workspace.js'
import { matchingPaths } from '../../../lib/globs.js'
import type { Unavailable } from '../../../lib/reading.js'
import { mapInTime } from '../../../lib/time-limit.js'
import type { Condition } from './conditions.js'
import type { Outcome } from './evaluate.js'
import { namePattern, type Manifests } from './manifests.js'
import type { Past } from './past.js'

// Triggers on what the repository holds. Only what history shows to have been there can be gone.

/** A version or range, which an alias may lead. A commit or a folder gives none, whatever digits it has. */
const VERSIONED = /^(?:npm:.+@|workspace:)?([\s^~<>=v]*\d.*)/

export function withoutHistory(missed: Unavailable): Outcome {
  return { state: 'manual', note: `it needs history, and ${missed.reason}`, missed }
}

function liesUnread(folder: string): Outcome {
  return { state: 'manual', note: `it lies in \`${folder}\`, a submodule or link that is not read` }
}

async function testRemoval(name: string, tree: FileTree, past: Past): Promise<Outcome> {
  const dropped = await past.droppedFromManifests()
  if (!dropped.available) return withoutHistory(dropped)
  const pattern = namePattern(name)
  const holders = dropped.value.filter(({ text }) => pattern.test(text))
  const [unlisted] = holders.flatMap(({ path }) => unlistedFolderOf(tree, path) ?? [])
  if (unlisted) return liesUnread(unlisted)
  return holders.length > 0
    ? { state: 'fired', note: `no manifest has the dependency \`${name}\``, restsOnHistory: true }
    : { state: 'manual', isUnreadable: true, note: `no manifest has ever had the dependency \`${name}\`` }
}

export async function testDependency(
  condition: Condition & { kind: 'dependency' },
  { declarationsOf, count, unreadable, mentioning }: Manifests,
  tree: FileTree,
  past: Past,
): Promise<Outcome> {
  const { name, version, isAbove } = condition
  const declarations = declarationsOf(name)
  if (count === 0) return { state: 'manual', note: 'the repository has no manifest that we can read' }
  if (declarations.length === 0) {
    if (unreadable.length > 0) return { state: 'manual', note: `\`${unreadable[0] ?? ''}\` could not be read` }
    const other = mentioning(name)
    if (other) return { state: 'manual', note: `\`${other}\` names it, in a format that we do not read` }
    return version === undefined
      ? testRemoval(name, tree, past)
      : { state: 'manual', note: `no manifest has the dependency \`${name}\`` }
  }
  if (version === undefined) return { state: 'waiting' }
  const { default: semver } = await import('semver')
  // A range counts by the lowest version that it allows.
  const lowest = (written: string): string | undefined => {
    const range = VERSIONED.exec(written)?.[1]
    if (range === undefined) return undefined
    return (semver.validRange(range) ? semver.minVersion(range) : semver.coerce(range))?.version
  }
  const reached = declarations.find(({ range }) =>
    semver.satisfies(lowest(range) ?? '', `${isAbove ? '>' : '>='}${version}`, { includePrerelease: true }),
  )
  if (reached) {
    const evidence = { kind: 'file', path: reached.path, quote: `${name} ${reached.range}` } as const
    return { state: 'fired', note: `\`${name}\` has reached version ${version}`, evidence }
  }
  const isKnown = declarations.some(({ range }) => VERSIONED.test(range))
  return isKnown ? { state: 'waiting' } : { state: 'manual', note: `the manifest gives no version of \`${name}\`` }
}

/** A file that is, or lies in, this path. Null when its pattern takes too long. */
function fileAt(path: string, files: readonly string[], atAnyDepth: boolean): string | null | undefined {
  const matches = files.includes(path)
    ? [path]
    : mapInTime([path], (glob) => matchingPaths(glob, files)).results.get(path)
  if (!matches) return null
  // A record in a package may name the path from there.
  return matches[0] ?? (atAnyDepth ? files.find((file) => `/${file}/`.includes(`/${path}/`)) : undefined)
}

export async function testFile(
  { path, waitsFor }: Condition & { kind: 'file' },
  tree: FileTree,
  past: Past,
): Promise<Outcome> {
  const unlisted = unlistedFolderOf(tree, path)
  if (unlisted) return liesUnread(unlisted)
  const found = fileAt(path, tree.files, waitsFor === 'goes')
  if (found === null) return { state: 'manual', isUnreadable: true, note: 'its pattern takes too long to match' }
  if ((found === undefined) === (waitsFor === 'appears')) return { state: 'waiting' }
  if (found !== undefined)
    return { state: 'fired', note: `\`${path}\` now exists`, evidence: { kind: 'file', path: found } }
  const earlier = await past.files()
  if (!earlier.available) return withoutHistory(earlier)
  return fileAt(path, earlier.value, true)
    ? { state: 'fired', note: `\`${path}\` is gone`, restsOnHistory: true }
    : { state: 'manual', isUnreadable: true, note: `\`${path}\` has never been in this repository` }
}
