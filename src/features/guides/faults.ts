import type { Step } from '../../citations/whereabouts.js'
import { groupBy } from '../../lib/collections.js'
import { foldersOf } from '../../lib/paths.js'
import { commandFix, type GoneCommand } from './commands/gone.js'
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
  return { rule, page, line: mentions[0].line, ref, to, steps, fix: pathFix(gone), children: [], copies: [] }
}

function commandFault(gone: GoneCommand): Fault {
  const { page, name, to, removal, invocations } = gone
  const [{ line, program, verb }] = invocations
  return {
    rule: 'command-gone',
    page,
    line,
    ref: name,
    to,
    steps: [removal.step],
    fix: commandFix(gone),
    command: [program, verb ?? [], name].flat().join(' '),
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

/** In the order of the guides, and then of their lines. Identical files count once, at the shallowest. */
export function faultsIn({ paths, commands }: Survey, pages: readonly Page[]): Fault[] {
  const byPage = groupBy(
    [...withChildrenFolded(paths.map(pathFault)), ...commands.map(commandFault)],
    ({ page }) => page,
  )
  return [...groupBy(pages, ({ text }) => text).values()].flatMap((twins) => {
    const faults = twins.flatMap((page) => byPage.get(page) ?? []).sort((a, b) => a.line - b.line)
    return [...groupBy(faults, ({ rule, ref }) => `${rule} ${ref}`).values()].flatMap(([first, ...copies]) =>
      first ? { ...first, copies } : [],
    )
  })
}
