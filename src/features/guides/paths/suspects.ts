import { escapeRegExp, memoize, once } from 'es-toolkit'
import { extensionOf, isShortLived } from '../../../citations/path-tokens.js'
import { traceMissingPaths, type Whereabouts } from '../../../citations/whereabouts.js'
import type { FileTree } from '../../../core/workspace.js'
import { groupBy } from '../../../lib/collections.js'
import { inFolder, ofKind } from '../../../lib/path-kind.js'
import { folderOf, foldersOf, isInside, nameOf, stemOf } from '../../../lib/paths.js'
import { isShippedSkill } from '../files.js'
import type { Page } from '../page.js'
import type { Past } from '../past.js'
import { MOST_ALTERNATIVES } from '../source-text.js'
import { isClaim } from './guards.js'
import { isBare, pathMentions, type GoneNames, type Mention } from './mentions.js'
import { meaningsIn, type KnownPaths } from './resolve.js'

/** A mention, and the folder from which it counts. Without one, it gives only the end of the path. */
export type Placed = Mention & { base?: string }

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
/** A guide that lies among the code speaks of its own package. */
const IN_A_PACKAGE = /^(?!\.|docs?\/).*\//

const isInEveryProject = ofKind('manifest', 'lock')
const PLUGIN_PARTS = /^(skills|agents|commands|hooks|scripts|references|\.claude-plugin)\//

/** The less of a path is given, the closer to its guide it must lie. `isLoose`: only the end of `ref` matches. */
function mayMean(guide: string, mention: Mention, ref: string, isLoose: boolean): boolean {
  if (isLoose && isShortLived(ref)) return false
  // A command runs in one folder, so a short word in it is no abbreviation.
  if (mention.entered) return !isLoose || (!isBare(mention) && extensionOf(mention.path) !== undefined)
  if (!isBare(mention)) return true
  if (isLoose && isInEveryProject(ref)) return false
  const staysHome = IN_A_PACKAGE.test(guide) && (isLoose || /^readme/i.test(nameOf(guide)))
  return !staysHome || isInside(ref, folderOf(guide).replace(/\/\..*/, ''))
}

/** What a skill for other people's projects may say of theirs: `src/index.ts`, `.github/workflows/ci.yml`. */
function mayBeTheReaders(skill: string, { place }: Mention, ref: string): boolean {
  const plugin = skill.replace(/(^|\/)skills\/.*|\/[^/]*$/, '')
  const isOwn = plugin === '' ? PLUGIN_PARTS.test(ref) : isInside(ref, plugin)
  return place !== 'link' && !isOwn && (ref.startsWith('.') || ref.split('/').length <= 2)
}

function pathIndex(files: Iterable<string>): KnownPaths {
  const paths = once(() => new Set([...files, ...foldersOf(files)]))
  const byName = once(() => groupBy(paths(), nameOf))
  return {
    has: (path) => paths().has(path),
    endingIn: memoize((suffix: string) =>
      (byName().get(nameOf(suffix)) ?? []).filter((path) => path.endsWith(`/${suffix}`)),
    ),
  }
}

/** A link may spell any name with `%20`, `&amp;` or a backslash. */
const ESCAPE = /%[\dA-Fa-f]{2}|&#?\w+;|\\/

function goneNames(paths: readonly string[]): GoneNames {
  const names = new Set(paths.map(nameOf))
  const hint =
    names.size > MOST_ALTERNATIVES
      ? /^/
      : new RegExp(
          `${ESCAPE.source}|(?<![A-Za-z\\d])(?:${[...names].map(escapeRegExp).join('|')})(?![/.-]?[A-Za-z\\d])`,
        )
  return { has: (name) => names.has(name), hint }
}

export function suspectPaths(pages: readonly Page[], own: RegExp | undefined, tree: FileTree, past: Past): Suspect[] {
  const missing = traceMissingPaths(past.mainline, tree)
  const [today, departed] = [pathIndex(tree.files), pathIndex(missing.files)]
  const known: KnownPaths = {
    has: (path) => today.has(path) || departed.has(path),
    endingIn: (suffix) => [...today.endingIn(suffix), ...departed.endingIn(suffix)],
  }
  const modules = once(() => new Set(tree.files.map((file) => `${folderOf(file)}/${stemOf(file)}`)))
  const fateOf = (ref: string): Suspect['candidates'] => {
    // Git lists a submodule or a linked folder as a file, and nothing inside it.
    const isOutOfSight = VENDORED.test(`${ref}/`) || [...foldersOf([ref])].some((folder) => tree.hasFile(folder))
    const whereabouts = isOutOfSight || today.has(ref) ? undefined : missing.of(ref)
    return whereabouts ? [{ ref, whereabouts }] : []
  }

  const names = goneNames([...missing.files, ...foldersOf(missing.files)].filter((path) => !today.has(path)))

  return pages.flatMap((page) => {
    const mentions = pathMentions(page, own, names)
    if (mentions.length === 0) return []
    const meaningsOf = meaningsIn(page.path, known)
    const isShipped = isShippedSkill(page.path, tree)
    const made = new Set(
      mentions.filter(({ isMade }) => isMade).flatMap((at) => meaningsOf(at).exact.map(({ ref }) => ref)),
    )

    return mentions.flatMap((mention): Suspect[] => {
      const { exact, suffix } = meaningsOf(mention)
      if (exact.some(({ ref }) => ref === '' || today.has(ref) || made.has(ref))) return []
      const match = exact.find(({ ref }) => departed.has(ref))
      const refs = match ? [match.ref] : suffix ? departed.endingIn(suffix) : []
      if (refs.length === 0) return []
      const namesakes = suffix ? today.endingIn(suffix) : []
      if (namesakes.length > 0 && (isBare(mention) || !match)) return []
      const candidates = refs
        .filter((ref) => mayMean(page.path, mention, ref, !match))
        .filter((ref) => !isShipped || !mayBeTheReaders(page.path, mention, ref))
        .flatMap(fateOf)
      const hasMovedDown = candidates.some(({ whereabouts }) => namesakes.includes(whereabouts.to ?? ''))
      if (candidates.length === 0 || (namesakes.length > 0 && !hasMovedDown) || !isClaim(page, mention)) return []
      const mayBeModule = mention.place !== 'link' && !mention.path.endsWith('/')
      if (mayBeModule && exact.some(({ ref }) => modules().has(ref))) return []
      return [{ page, mention: { ...mention, base: match?.base }, candidates, namesakes }]
    })
  })
}
