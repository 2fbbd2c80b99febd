import { memoize, uniq } from 'es-toolkit'
import type { Skipped } from '../../../core/signal.js'
import type { FileTree } from '../../../core/workspace.js'
import { LOOKALIKE } from '../../../lib/path-kind.js'
import { nameOf, resolvePath } from '../../../lib/paths.js'
import { isShippedSkill } from '../files.js'
import type { Page } from '../page.js'
import { enteredFolder, foldersAround } from '../paths/resolve.js'
import { speaksOfToday, warnsOff } from '../wording.js'
import { currentManifests, type Current } from './current.js'
import type { Family } from './manifest-files.js'
import { invocationsIn, needsScript, type Invocation } from './runners.js'
import { intoSpace } from './spaces.js'

/** A name that a guide's command runs, and that its runner would not find today. */
export interface MissingName {
  page: Page
  invocation: Invocation
  /** Where the runner looks, the nearest first. */
  folders: string[]
  /** The nearest of them that has a manifest. */
  home?: string
  /** The included file in which alone its space is looked up. */
  file?: string
  /** Whether another name would work in its place. */
  works: (name: string) => boolean
  /** The manifest of some other package has it. */
  isKnownElsewhere: boolean
}

export interface MissingNames {
  missing: MissingName[]
  checked: number
  skipped: Skipped[]
}

const NAMES_A_PLACE =
  /\bcd\s|\b(in|from|inside|within|under)\s(the\s|each\s|any\s)?(`[^`\s]+`|\S+\s(director|folder|package|workspace))/i
const NEAR = 300
const IN_ANY_PROJECT = /^(build|check|clean|deploy|dev|fmt|format|install|lint|start|test|type-?check)(:|$)/
const WRITES_MAKEFILE = ['CMakeLists.txt', 'configure', 'configure.ac', 'Makefile.PL']

function runs({ definitions }: Current, name: string, invocation: Invocation): boolean {
  return !definitions || definitions.tasks.has(name) || (!needsScript(invocation) && definitions.alsoRuns(name))
}

/** `make` is content with a file that is there, and `npm start` falls back on `server.js`. */
function worksWithoutManifest({ program, name }: Invocation, home: string, tree: FileTree): boolean {
  const implied = program === 'make' ? name.text : name.text === 'start' ? 'server.js' : undefined
  return implied !== undefined && tree.hasFile(resolvePath(home, implied) ?? '')
}

/** CMake and Autotools write the Makefile, which is then not in git. */
function isGenerated({ program }: Invocation, folders: readonly string[], tree: FileTree): boolean {
  const holds = (folder: string): boolean =>
    WRITES_MAKEFILE.some((name) => tree.hasFile(resolvePath(folder, name) ?? ''))
  return program === 'make' && folders.some(holds)
}

/** Whether the guide may well mean one of the other packages that have the name. */
function mayMeanAnother({ text }: Page, { name }: Invocation, others: readonly Current[], isPlaced: boolean): boolean {
  if (others.some(({ home, isFragment }) => home === '' || isFragment)) return true
  return (
    !isPlaced &&
    others.length > 0 &&
    NAMES_A_PLACE.test(text.slice(Math.max(name.start - NEAR, 0), name.start + NEAR / 3))
  )
}

/** The folder of the one package that an option such as `--filter web` names. */
function aimedFolder({ aims, isAimExact }: Invocation, manifests: readonly Current[]): string | undefined {
  const named = manifests.filter(
    ({ home, path, isFragment }) => aims.includes(nameOf(home)) && !isFragment && !LOOKALIKE.test(path),
  )
  const homes = uniq(named.map(({ home }) => home))
  return isAimExact && homes.length === 1 ? homes[0] : undefined
}

function isAdvised({ text, wording }: Page, { block, name }: Invocation): boolean {
  const lead = text.slice(Math.max(name.start - NEAR, 0), name.start).replace(/(?<=`)[^`\n]*$/, '')
  return speaksOfToday(wording(block)) && !(lead.endsWith('`') && warnsOff(lead))
}

export function missingNames(pages: readonly Page[], tree: FileTree): MissingNames {
  const manifestsOf = memoize((family: Family) => currentManifests(tree, family))
  const isSpecimen = memoize((path: string) => LOOKALIKE.test(path))
  const all = pages.flatMap((page) => invocationsIn(page).map((invocation) => ({ page, invocation })))
  const unread = new Set<string>()

  const missing = all.flatMap(({ page, invocation }): MissingName | [] => {
    const { runner, name, entered } = invocation
    const ofRunner = runner.families.flatMap((family) => manifestsOf(family))
    const aim = aimedFolder(invocation, ofRunner)
    const folder = aim ?? enteredFolder(entered, page.path, (path) => tree.hasFolder(path))
    const folders = foldersAround(folder === undefined ? page.path : `${folder}/.`)
    const isElsewhere = (invocation.isElsewhere && aim === undefined) || (entered.length > 0 && folder === undefined)
    const manifests = ofRunner.filter(({ path, home }) => isElsewhere || folders.includes(home) || !isSpecimen(path))
    const home = folders.find((place) => manifests.some((other) => other.home === place && !other.isFragment))
    const nearest = manifests.filter((other) => other.home === home)
    for (const { path, definitions } of nearest) if (!definitions) unread.add(path)
    // A skill's `npm test` is run in the project of whoever installs it.
    if (!home && IN_ANY_PROJECT.test(name.text) && isShippedSkill(page.path, tree)) return []
    if (home === undefined && isGenerated(invocation, folders, tree)) return []
    const [inner] = isElsewhere ? [] : nearest.flatMap((manifest) => intoSpace(invocation, manifest, manifests) ?? [])
    if (inner) {
      const reach = inner.file.definitions?.includes.length ? manifests : [inner.file]
      const works = (other: string): boolean => reach.some((manifest) => runs(manifest, other, invocation))
      if (works(inner.invocation.name.text) || !isAdvised(page, invocation)) return []
      const { path: file, home } = inner.file
      return { page, invocation: inner.invocation, folders: [home], home, file, works, isKnownElsewhere: false }
    }
    const inReach = isElsewhere || nearest.some(({ definitions }) => definitions?.includes.length) ? manifests : nearest
    const works = (other: string): boolean => inReach.some((manifest) => runs(manifest, other, invocation))
    if (works(name.text) || worksWithoutManifest(invocation, home ?? '', tree)) return []
    const others = manifests.filter(({ definitions }) => definitions?.tasks.has(name.text))
    if (!isAdvised(page, invocation)) return []
    if (aim === undefined && mayMeanAnother(page, invocation, others, folder !== undefined)) return []
    return { page, invocation, folders, home, works, isKnownElsewhere: others.length > 0 }
  })
  const reason = 'it could not be parsed, so the commands that guides take from it were not checked'
  return { missing, checked: all.length, skipped: [...unread].map((path) => ({ path, reason })) }
}
