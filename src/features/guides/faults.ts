import { escapeRegExp } from 'es-toolkit'
import type { Step } from '../../citations/whereabouts.js'
import { groupBy } from '../../lib/collections.js'
import { foldersOf } from '../../lib/paths.js'
import { commandFix, inSpace, type GoneCommand } from './commands/gone.js'
import { originalOf } from './files.js'
import type { Page } from './page.js'
import type { GonePath } from './paths/gone.js'
import { pathFix, type Fix } from './paths/rewrite.js'
import type { Survey } from './survey.js'

/** One path or command in one guide that is no longer true. */
export interface Fault {
  rule: 'reference-moved' | 'reference-deleted' | 'command-gone'
  page: Page
  line: number
  /** The path from the root, or the name of the script. */
  ref: string
  to?: string
  /** The commits that did it. */
  steps: [Step, ...Step[]]
  fix: Fix
  /** The path or the name, as the guide first spells it. */
  spelling: string
  /** As the guide has it, without its options. */
  command?: string
  manifest?: string
  /** Of a folder: the paths in it that the guide names too, and that `mend` cannot update. */
  children: string[]
  /** The same fault in identical files. */
  copies: Fault[]
}

function pathFault(gone: GonePath): Fault {
  const { page, ref, mentions, whereabouts } = gone
  const { to, steps } = whereabouts
  const rule = to === undefined ? 'reference-deleted' : 'reference-moved'
  const [{ line, start, end }] = mentions
  return {
    rule,
    page,
    line,
    ref,
    to,
    steps,
    spelling: page.text.slice(start, end),
    fix: pathFix(gone),
    children: [],
    copies: [],
  }
}

function commandFault(gone: GoneCommand): Fault {
  const { page, name, to, removal, invocations } = gone
  const [{ line, program, verb }] = invocations
  const command = [program, verb ?? [], name].flat().join(' ')
  return {
    rule: 'command-gone',
    page,
    line,
    ref: name,
    to: to && inSpace(invocations[0], to),
    steps: [removal.step],
    spelling: command,
    fix: commandFix(gone),
    command,
    manifest: removal.path,
    children: [],
    copies: [],
  }
}

function withChildrenFolded(faults: readonly Fault[]): Fault[] {
  const byPlace = new Map(faults.map((fault) => [`${fault.page.path}\0${fault.ref}`, fault]))
  return faults.filter(({ page, ref, fix }) => {
    const outermost = [...foldersOf([ref])].map((folder) => byPlace.get(`${page.path}\0${folder}`)).findLast(Boolean)
    if (fix.splices || !outermost) return true
    outermost.children.push(ref)
    return false
  })
}

/** The guards read English. What the original says too, and is right to say, its translation is right to say. */
function withoutExcusedTranslations(faults: readonly Fault[], pages: readonly Page[]): Fault[] {
  const byPath = new Map(pages.map((page) => [page.path, page]))
  const found = new Set(faults.map(({ page, ref }) => `${page.path}\0${ref}`))
  return faults.filter(({ page, ref, spelling }) => {
    const original = originalOf(page, byPath)
    if (!original || found.has(`${original.path}\0${ref}`)) return true
    return !new RegExp(String.raw`(?<![\w/.-])${escapeRegExp(spelling)}(?![/:.-]?\w)`).test(original.text)
  })
}

/** In the order of the guides, and then of their lines. Identical files count once, at the shallowest. */
export function faultsIn({ paths, commands }: Survey, pages: readonly Page[]): Fault[] {
  const all = [paths.map(pathFault), commands.map(commandFault)]
  const [ofPaths = [], ofCommands = []] = all.map((faults) => withoutExcusedTranslations(faults, pages))
  const byPage = groupBy([...withChildrenFolded(ofPaths), ...ofCommands], ({ page }) => page)
  return [...groupBy(pages, ({ text }) => text).values()].flatMap((twins) => {
    const faults = twins.flatMap((page) => byPage.get(page) ?? []).sort((a, b) => a.line - b.line)
    return [...groupBy(faults, ({ rule, ref }) => `${rule} ${ref}`).values()].flatMap(([first, ...copies]) =>
      first ? { ...first, copies } : [],
    )
  })
}
