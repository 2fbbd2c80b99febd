import { ranSignal, unavailableSignal, type Signal, type Skipped } from '../../../core/signal.js'
import type { FileTree } from '../../../core/workspace.js'
import { groupBy } from '../../../lib/collections.js'
import { LOOKALIKE } from '../../../lib/path-kind.js'
import { isSkill } from '../files.js'
import type { Page } from '../page.js'
import type { Past } from '../past.js'
import type { Fix } from '../paths/rewrite.js'
import { SIGNALS } from '../rules.js'
import { manifestAt } from './manifest-files.js'
import { missingNames } from './missing.js'
import { MOST_VERSIONS, readRemovals, type Removal } from './removals.js'
import type { Invocation } from './runners.js'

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

/** A script that only calls a program of its own name: without it, most runners call that program themselves. */
function isPassThrough({ body }: Removal, { program, runner, name }: Invocation): boolean {
  return runner.noun === 'script' && program !== 'npm' && program !== 'turbo' && /[\w:-]+/.exec(body)?.[0] === name.text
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
  const { missing, checked, skipped } = missingNames(pages, tree)
  if (missing.length === 0) return { lost: [], signal: ranSignal(SIGNALS.commands, checked), skipped }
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
  return { lost, signal: ranSignal(SIGNALS.commands, checked, caveat), skipped }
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
