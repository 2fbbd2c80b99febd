import { once, uniq } from 'es-toolkit'
import { extensionOf, isShortLived } from '../../../citations/path-tokens.js'
import { traceMissingPaths, type Whereabouts } from '../../../citations/whereabouts.js'
import type { FileTree, Workspace } from '../../../core/workspace.js'
import { groupBy } from '../../../lib/collections.js'
import { inFolder } from '../../../lib/path-kind.js'
import { folderOf, foldersOf, isInside, nameOf, stemOf } from '../../../lib/paths.js'
import { isSkill } from '../files.js'
import type { Page } from '../page.js'
import type { Past } from '../past.js'
import { absentFromSource } from '../source-text.js'
import { isClaim, runTimeSpellings } from './guards.js'
import { isBare, pathMentions, type Mention } from './mentions.js'
import { meaningsIn, type KnownPaths } from './resolve.js'

/** A mention, and the folder from which it counts. Without one, it gives only the end of the path. */
export type Placed = Mention & { base?: string }

/** A path that a guide presents as real, and that git shows was renamed or deleted. */
export interface GonePath {
  page: Page
  /** From the root. */
  ref: string
  whereabouts: Whereabouts
  mentions: [Placed, ...Placed[]]
}

/** A mention that matches nothing today, and something in history. */
export interface Suspect {
  page: Page
  mention: Placed
  /** What it could mean. Only a suffix has more than one. */
  candidates: { ref: string; whereabouts: Whereabouts }[]
  /** Today's paths that end as it does. */
  namesakes: readonly string[]
}

const VENDORED = inFolder('vendored')
/** The README of a package speaks of that package. */
const OF_A_PACKAGE = /^(?!\.|docs?\/).*\/readme[^/]*$/i

function pathIndex(files: Iterable<string>): KnownPaths & { hasName: (name: string) => boolean } {
  const paths = once(() => new Set([...files, ...foldersOf(files)]))
  const byName = once(() => groupBy(paths(), nameOf))
  return {
    has: (path) => paths().has(path),
    hasName: (name) => byName().has(name),
    endingIn: (suffix) => (byName().get(nameOf(suffix)) ?? []).filter((path) => path.endsWith(`/${suffix}`)),
  }
}

export function suspectPaths(pages: readonly Page[], tree: FileTree, past: Past, repository?: string): Suspect[] {
  const missing = traceMissingPaths(past.mainline, tree)
  const [today, departed] = [pathIndex(tree.files), pathIndex(missing.files)]
  const known: KnownPaths = {
    has: (path) => today.has(path) || departed.has(path),
    endingIn: (suffix) => [...today.endingIn(suffix), ...departed.endingIn(suffix)],
  }
  const modules = once(() => new Set(tree.files.map((file) => `${folderOf(file)}/${stemOf(file)}`)))
  const fateOf = (ref: string): Suspect['candidates'] => {
    // Git lists a submodule or a linked folder as a file, and nothing inside it.
    const isOutOfSight = VENDORED.test(`${ref}/`) || [...foldersOf([ref])].some(tree.hasFile)
    const whereabouts = isOutOfSight || today.has(ref) ? undefined : missing.of(ref)
    return whereabouts ? [{ ref, whereabouts }] : []
  }

  return pages.flatMap((page) => {
    const meaningsOf = meaningsIn(page.path, known)
    const all = pathMentions(page, repository)
    const mentions = all.filter(({ path }) => departed.hasName(nameOf(path.replace(/\/$/, ''))))
    const ownLinks = new Set(all.filter(({ isRooted }) => isRooted).map(({ line }) => line))
    const made = new Set(
      mentions.filter(({ isMade }) => isMade).flatMap((at) => meaningsOf(at).exact.map(({ ref }) => ref)),
    )

    return mentions.flatMap((mention): Suspect[] => {
      const { exact, suffix } = meaningsOf(mention)
      const isModule = (ref: string): boolean =>
        mention.place !== 'link' && !mention.path.endsWith('/') && modules().has(ref)
      if (exact.some(({ ref }) => ref === '' || today.has(ref) || made.has(ref) || isModule(ref))) return []
      const match = exact.find(({ ref }) => departed.has(ref))
      const isFenced = mention.entered !== undefined
      const mayBeLoose = !(isFenced && (isBare(mention) || extensionOf(mention.path) === undefined))
      const loose = suffix && mayBeLoose ? departed.endingIn(suffix).filter((ref) => !isShortLived(ref)) : []
      const reach = isBare(mention) && OF_A_PACKAGE.test(page.path) && !isFenced ? folderOf(page.path) : ''
      const candidates = (match ? [match.ref] : loose).filter((ref) => isInside(ref, reach)).flatMap(fateOf)
      if (candidates.length === 0 || !isClaim(page, mention, ownLinks)) return []
      const namesakes = suffix ? today.endingIn(suffix) : []
      const hasMovedDown = candidates.some(({ whereabouts }) => namesakes.includes(whereabouts.to ?? ''))
      if (namesakes.length > 0 && (isBare(mention) || !match || !hasMovedDown)) return []
      return [{ page, mention: { ...mention, base: match?.base }, candidates, namesakes }]
    })
  })
}

/** A full path in running text counts even if it was gone by then: agents copy dead paths into new guides. */
function mustHaveExisted({ mention }: Suspect): boolean {
  return mention.base === undefined || isBare(mention) || mention.place === 'tree' || mention.place === 'plain'
}

/** Whether the verdict depends on when its line was written. */
export function needsDate(suspect: Suspect): boolean {
  return mustHaveExisted(suspect) || suspect.namesakes.length > 0 || isSkill(suspect.page.path)
}

function meantWhenWritten(suspect: Suspect, written: number, past: Past): Suspect['candidates'] {
  const { page, mention, candidates, namesakes } = suspect
  const existed = (path: string): boolean => past.existed(path, written)
  if (namesakes.some(existed)) return []
  // Without history, a document's or a setting's name alone may as well be a convention.
  if (
    past.isOneChange &&
    isBare(mention) &&
    mention.base === undefined &&
    /\.(md|json|ya?ml|toml|txt)$|\/$/.test(mention.path)
  )
    return []
  if (mustHaveExisted(suspect)) {
    const then = candidates.filter(({ ref }) => existed(ref))
    return then.length === 1 ? then : []
  }
  // A path that came only after the skill did is a chance match.
  return candidates.filter(
    ({ ref, whereabouts }) => !isSkill(page.path) || existed(ref) || whereabouts.steps[0].index <= written,
  )
}

/** Keeps the suspects that meant one path of this repository, which nothing makes at run time. */
export async function gonePaths(
  suspects: readonly Suspect[],
  writtenAt: (page: Page, line: number) => number,
  past: Past,
  workspace: Workspace,
): Promise<GonePath[]> {
  const meant = suspects.flatMap((suspect) => {
    const { page, mention } = suspect
    const found = needsDate(suspect)
      ? meantWhenWritten(suspect, writtenAt(page, mention.line), past)
      : suspect.candidates
    return found.map(({ ref, whereabouts }) => ({
      page,
      mention,
      ref,
      whereabouts,
      spellings: runTimeSpellings(mention, ref, whereabouts.isFolder),
      probe: whereabouts.isFolder ? `${ref}/` : ref,
    }))
  })
  const ignored = await workspace.ignored(uniq(meant.map(({ probe }) => probe)))
  // A file that git stopped tracking may well still be in use.
  const isUntracked = (ref: string): boolean =>
    !workspace.hasFile(ref) && !workspace.hasFolder(ref) && workspace.exists(ref)
  const tracked = meant.filter(({ probe }) => !ignored.has(probe) && (probe.endsWith('/') || !isUntracked(probe)))
  const absent = absentFromSource(
    workspace,
    tracked.flatMap(({ spellings }) => spellings),
  )
  const gone = tracked.filter(({ spellings }) => spellings.every((spelling) => absent.has(spelling)))
  return [...groupBy(gone, ({ page, ref }) => `${page.path}\0${ref}`).values()].flatMap(
    ([first, ...rest]): GonePath[] => {
      if (!first) return []
      const { page, ref, whereabouts, mention } = first
      return [{ page, ref, whereabouts, mentions: [mention, ...rest.map((other) => other.mention)] }]
    },
  )
}
