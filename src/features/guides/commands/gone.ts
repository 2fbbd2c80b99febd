import { memoize } from 'es-toolkit'
import { ranSignal, unavailableSignal, type Signal, type Skipped } from '../../../core/signal.js'
import type { FileTree } from '../../../core/workspace.js'
import { groupBy } from '../../../lib/collections.js'
import { LOOKALIKE } from '../../../lib/path-kind.js'
import { foldersOf, resolvePath } from '../../../lib/paths.js'
import { isSkill } from '../files.js'
import type { Page } from '../page.js'
import type { Past } from '../past.js'
import { enteredFolder, foldersAround } from '../paths/resolve.js'
import type { Fix } from '../paths/rewrite.js'
import { SIGNALS } from '../rules.js'
import { speaksOfToday } from '../wording.js'
import { manifestAt, type Family, type Manifest } from './manifest-files.js'
import { definitionsIn, type Definitions } from './manifests.js'
import { MOST_VERSIONS, readRemovals, type Removal } from './removals.js'
import { invocationsIn, type Invocation } from './runners.js'

/** A name that a guide's command runs, and that a manifest once had. */
export interface LostName {
  page: Page
  invocation: Invocation
  removal: Removal
  /** What it is called today. */
  to?: string
  /** It counts only if the manifest had it when the line was written. */
  needsDate: boolean
}

export interface GoneCommand extends Pick<LostName, 'page' | 'removal' | 'to'> {
  name: string
  invocations: [Invocation, ...Invocation[]]
}

/** Without `definitions`, it could not be read. */
type Current = Manifest & { path: string; definitions?: Definitions }

const NAMES_A_PLACE =
  /\bcd\s|\b(in|from|inside|within|under)\s(the\s|each\s|any\s)?(`[^`\s]+`|\S+\s(director|folder|package|workspace))/i

function currentManifests(tree: FileTree, family: Family): Current[] {
  return [...tree.readAll(tree.files.filter((path) => manifestAt(path)?.family === family))].flatMap(([path, text]) => {
    const manifest = manifestAt(path)
    const definitions = text.available ? definitionsIn(family, path, text.value) : undefined
    return manifest ? { ...manifest, path, definitions } : []
  })
}

function runs({ definitions }: Current, name: string, { program }: Invocation): boolean {
  return !definitions || definitions.tasks.has(name) || (program !== 'npm' && definitions.alsoRuns(name))
}

/** A script that only calls a program of its own name: without it, most runners call that program themselves. */
function isPassThrough({ body }: Removal, { program, runner, name }: Invocation): boolean {
  return runner.noun === 'script' && program !== 'npm' && program !== 'turbo' && /[\w:-]+/.exec(body)?.[0] === name.text
}

/** The folders in which a runner looks for its manifest, the nearest first. */
function searchedFolders({ path }: Page, { entered }: Invocation, tree: FileTree): string[] {
  const folder = enteredFolder(entered, path, tree.hasFolder)
  return folder === undefined ? foldersAround(path) : [...foldersOf([`${folder}/.`]), '']
}

function newestName(
  removal: Removal,
  removals: Map<string, Removal[]>,
  works: (name: string) => boolean,
): string | undefined {
  const { renamedTo, step } = removal
  if (renamedTo === undefined || works(renamedTo)) return renamedTo
  const next = removals
    .get(renamedTo)
    ?.find((later) => later.step.index > step.index && later.path === step.change.path)
  return next && newestName(next, removals, works)
}

export async function lostNames(
  pages: readonly Page[],
  tree: FileTree,
  past: Past,
): Promise<{ lost: LostName[]; signal: Signal; skipped: Skipped[] }> {
  const manifestsOf = memoize((family: Family) => currentManifests(tree, family))
  const all = pages.flatMap((page) => invocationsIn(page).map((invocation) => ({ page, invocation })))
  const unread = new Set<string>()

  const missing = all.flatMap(({ page, invocation }) => {
    const { runner, name, program, entered, block } = invocation
    const folders = searchedFolders(page, invocation, tree)
    const manifests = runner.families
      .flatMap((family) => manifestsOf(family))
      .filter(({ path, home }) => folders.includes(home) || !LOOKALIKE.test(path) || invocation.isElsewhere)
    const home = folders.find((folder) => manifests.some((other) => other.home === folder && !other.isFragment))
    const nearest = manifests.filter((other) => other.home === home)
    const isOpen =
      invocation.isElsewhere ||
      (entered.length > 0 && enteredFolder(entered, page.path, tree.hasFolder) === undefined) ||
      nearest.some(({ definitions }) => definitions?.includes)
    for (const { path, definitions } of nearest) if (!definitions) unread.add(path)
    const works = (other: string): boolean => (isOpen ? manifests : nearest).some((at) => runs(at, other, invocation))
    // `make` builds a file that is there, and `npm start` falls back on `server.js`.
    const implied = program === 'make' ? name.text : name.text === 'start' ? 'server.js' : undefined
    if (works(name.text) || (implied && tree.hasFile(resolvePath(home ?? '', implied) ?? ''))) return []
    if (!speaksOfToday(page.wording(block))) return []
    const others = manifests.filter(({ definitions }) => definitions?.tasks.has(name.text) ?? true)
    // Where another package has the name, the guide may well mean that one.
    const lead = page.text.slice(Math.max(name.start - 300, 0), name.start + 100)
    if (
      others.some((other) => other.home === '' || other.isFragment) ||
      (others.length > 0 && NAMES_A_PLACE.test(lead))
    )
      return []
    return { page, invocation, folders, home, works, isKnownElsewhere: others.length > 0 }
  })

  const skipped = [...unread].map((path) => ({
    path,
    reason: 'it could not be parsed, so the commands that guides take from it were not checked',
  }))
  if (missing.length === 0) return { lost: [], signal: ranSignal(SIGNALS.commands, all.length), skipped }
  const families = new Set(missing.flatMap(({ invocation }) => invocation.runner.families))
  const homes = new Set(missing.flatMap(({ folders }) => folders))
  const read = await readRemovals(
    past,
    (path, family) => families.has(family) && (!LOOKALIKE.test(path) || homes.has(manifestAt(path)?.home ?? '')),
  )
  if (!read.available) return { lost: [], signal: unavailableSignal(SIGNALS.commands, read), skipped }
  const { removals, isCut } = read.value

  const lost = missing.flatMap(({ page, invocation, folders, home, works, isKnownElsewhere }): LostName[] => {
    const found = (removals.get(invocation.name.text) ?? []).filter(
      ({ manifest, path }) =>
        invocation.runner.families.includes(manifest.family) &&
        (folders.includes(manifest.home) || !LOOKALIKE.test(path)),
    )
    const own = found.findLast(({ manifest }) => manifest.home === (home ?? folders[0]))
    const removal = own ?? (isKnownElsewhere ? undefined : found.at(-1))
    if (!removal || isPassThrough(removal, invocation)) return []
    const needsDate = isKnownElsewhere || isSkill(page.path)
    return [{ page, invocation, removal, to: newestName(removal, removals, works), needsDate }]
  })
  const caveat = isCut ? `Only the newest ${MOST_VERSIONS} versions of manifests were read.` : undefined
  return { lost, signal: ranSignal(SIGNALS.commands, all.length, caveat), skipped }
}

export function goneCommands(
  lost: readonly LostName[],
  writtenAt: (page: Page, line: number) => number,
): GoneCommand[] {
  const gone = lost.filter(({ page, invocation, removal, needsDate }) => {
    const written = writtenAt(page, invocation.line)
    return !needsDate || (removal.since <= written && written < removal.step.index)
  })
  return [...groupBy(gone, ({ page, invocation }) => `${page.path}\0${invocation.name.text}`).values()].flatMap(
    ([first, ...rest]): GoneCommand[] => {
      if (!first) return []
      const { page, removal, to, invocation } = first
      const alike = rest.filter((other) => other.to === to).map((other) => other.invocation)
      return [{ page, removal, to, name: invocation.name.text, invocations: [invocation, ...alike] }]
    },
  )
}

export function commandFix({ to, invocations }: GoneCommand): Fix {
  if (to === undefined) return { doubt: 'it was removed' }
  if (!/^\w[\w:./-]*$/.test(to)) return { doubt: 'the new name needs quoting' }
  return {
    splices: invocations.map(({ name: { text, start }, verb, runner }) => {
      const needsVerb = verb === undefined && runner.takesBare?.(to) === false
      return { start, end: start + text.length, text: needsVerb ? `run ${to}` : to }
    }),
  }
}
