import { LIMITS } from '../../../core/limits.js'
import { ranSignal, unavailableSignal, type Signal } from '../../../core/signal.js'
import { groupBy } from '../../../lib/collections.js'
import { LOOKALIKE } from '../../../lib/path-kind.js'
import { nameOf } from '../../../lib/paths.js'
import { isSkill } from '../files.js'
import type { Page } from '../page.js'
import type { Past } from '../past.js'
import type { Fix } from '../paths/rewrite.js'
import { SIGNALS } from '../rules.js'
import { manifestAt } from './manifest-files.js'
import type { MissingNames } from './missing.js'
import { readRemovals, type Removal } from './removals.js'
import { needsScript, type Invocation } from './runners.js'

/** A name that a guide's command runs, and that a manifest once had. */
export interface LostName {
  page: Page
  invocation: Invocation
  removal: Removal
  /** What it is called today. */
  to?: string
  /** The command may mean any of several packages, which did not all give it that name. */
  isUnsure: boolean
  /** It counts only if the manifest had it when the line was written. */
  needsDate: boolean
}

export interface GoneCommand extends Pick<LostName, 'page' | 'removal' | 'to' | 'isUnsure'> {
  name: string
  invocations: [Invocation, ...Invocation[]]
}

/** A script that only calls a program of its own name: without it, most runners call that program themselves. */
function isPassThrough({ body }: Removal, invocation: Invocation): boolean {
  const { program, runner, name } = invocation
  const callsPrograms = runner.noun === 'script' && program !== 'turbo' && !needsScript(invocation)
  return callsPrograms && /[\w:-]+/.exec(body)?.[0] === name.text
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
  { missing, checked }: MissingNames,
  past: Past,
): Promise<{ lost: LostName[]; signal: Signal }> {
  if (missing.length === 0) return { lost: [], signal: ranSignal(SIGNALS.commands, checked) }
  const families = new Set(missing.flatMap(({ invocation }) => invocation.runner.families))
  const homes = new Set(missing.flatMap(({ folders }) => folders))
  const read = await readRemovals(
    past,
    (path, family) => families.has(family) && (!LOOKALIKE.test(path) || homes.has(manifestAt(path)?.home ?? '')),
    missing.map(({ invocation }) => invocation.name.text),
  )
  if (!read.available) return { lost: [], signal: unavailableSignal(SIGNALS.commands, read) }
  const { removals, isCut } = read.value

  const lost = missing.flatMap(({ page, invocation, folders, home, file, works, isKnownElsewhere }): LostName[] => {
    const { name, aims, isElsewhere } = invocation
    const found = (removals.get(name.text) ?? removals.get(name.text.replace(/:.*/, ':')) ?? []).filter(
      ({ manifest, path }) =>
        (file === undefined || path === file) &&
        invocation.runner.families.includes(manifest.family) &&
        (folders.includes(manifest.home) || !LOOKALIKE.test(path)),
    )
    const own = found.findLast(({ manifest }) => manifest.home === (home ?? folders[0]))
    const aimedAt = found.findLast(({ manifest }) => aims.includes(nameOf(manifest.home)))
    const removal = aimedAt ?? own ?? (isKnownElsewhere ? undefined : found.at(-1))
    if (!removal || isPassThrough(removal, invocation)) return []
    const needsDate = isKnownElsewhere || isSkill(page.path)
    const to = newestName(removal, removals, works)
    const rivals =
      aimedAt || (own && !isElsewhere)
        ? []
        : found.filter(
            ({ manifest, step }) => manifest.home !== removal.manifest.home && step.change.kind !== 'deleted',
          )
    const isUnsure = rivals.some((rival) => newestName(rival, removals, works) !== to)
    return [{ page, invocation, removal, to, isUnsure, needsDate }]
  })
  const caveat = isCut ? `Only the newest ${LIMITS.pastVersions} versions of manifests were read.` : undefined
  return { lost, signal: ranSignal(SIGNALS.commands, checked, caveat) }
}

export function inSpace({ space = '' }: Invocation, name: string): string {
  return space + name
}

export function goneCommands(
  lost: readonly LostName[],
  writtenAt: (page: Page, line: number) => number,
): GoneCommand[] {
  const gone = lost.filter(({ page, invocation, removal, needsDate }) => {
    const written = writtenAt(page, invocation.line)
    return !needsDate || (removal.since <= written && written < removal.step.index)
  })
  return [
    ...groupBy(gone, ({ page, invocation }) => `${page.path}\0${inSpace(invocation, invocation.name.text)}`).values(),
  ].flatMap(([first, ...rest]): GoneCommand[] => {
    if (!first) return []
    const { page, removal, to, isUnsure, invocation } = first
    const alike = rest
      .filter((other) => other.to === to && other.isUnsure === isUnsure)
      .map((other) => other.invocation)
    return [
      {
        page,
        removal,
        to,
        isUnsure,
        name: inSpace(invocation, invocation.name.text),
        invocations: [invocation, ...alike],
      },
    ]
  })
}

export function commandFix({ to, isUnsure, invocations }: GoneCommand): Fix {
  if (to === undefined) return { doubt: 'it was removed' }
  if (isUnsure) return { doubt: 'other packages had it too, and did not give it that name' }
  if (!/^\w[\w:./-]*$/.test(to)) return { doubt: 'the new name needs quoting' }
  return {
    splices: invocations.map(({ name: { text, start }, verb, runner }) => {
      const needsVerb = verb === undefined && runner.takesBare?.(to) === false
      return { start, end: start + text.length, text: needsVerb ? `run ${to}` : to }
    }),
  }
}
