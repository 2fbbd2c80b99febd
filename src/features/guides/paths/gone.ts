import { uniq } from 'es-toolkit'
import type { Whereabouts } from '../../../citations/whereabouts.js'
import type { Workspace } from '../../../core/workspace.js'
import { groupBy } from '../../../lib/collections.js'
import { isSkill } from '../files.js'
import type { Page } from '../page.js'
import type { Past } from '../past.js'
import { isLinkText, runTimeSpellings } from './guards.js'
import { isBare } from './mentions.js'
import type { Placed, Suspect } from './suspects.js'

/** A path that a guide presents as real, and that git shows was renamed or deleted. */
export interface GonePath {
  page: Page
  /** From the root. */
  ref: string
  whereabouts: Whereabouts
  mentions: [Placed, ...Placed[]]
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

/** Where the source holds one of these, the program reads or writes that file, and it need not be in git. */
export function spellingsOf({ mention, candidates }: Suspect): string[] {
  return candidates.flatMap(({ ref, whereabouts }) => runTimeSpellings(mention, ref, whereabouts))
}

/** A file that became a build's output is ignored, perhaps at a place that it moved to first. */
function placesToProbe({ path }: Placed, ref: string, { isFolder, steps }: Whereabouts): string[] {
  if (isFolder) return [`${ref}/`]
  return [ref, ...steps.flatMap(({ change: { from = ref } }) => (from.endsWith(`/${path}`) ? from : []))]
}

/** Keeps the suspects that meant one path of this repository, which git does not ignore. */
export async function gonePaths(
  suspects: readonly Suspect[],
  writtenAt: (page: Page, line: number) => number,
  past: Past,
  workspace: Workspace,
): Promise<GonePath[]> {
  const meant = suspects.flatMap((suspect) => {
    const { page, mention, candidates } = suspect
    const found = needsDate(suspect) ? meantWhenWritten(suspect, writtenAt(page, mention.line), past) : candidates
    return found.map(({ ref, whereabouts }) => ({
      page,
      mention,
      ref,
      whereabouts,
      probes: placesToProbe(mention, ref, whereabouts),
    }))
  })
  const ignored = await workspace.ignored(uniq(meant.flatMap(({ probes }) => probes)))
  // A file that git stopped tracking may well still be in use.
  const isUntracked = (probe: string): boolean =>
    !probe.endsWith('/') && !workspace.hasFile(probe) && workspace.exists(probe)
  const gone = meant.filter(({ probes }) => !probes.some((probe) => ignored.has(probe) || isUntracked(probe)))
  return [...groupBy(gone, ({ page, ref }) => `${page.path}\0${ref}`).values()].flatMap((all): GonePath[] => {
    const lines = new Set(
      all.filter(({ page, mention }) => !isLinkText(page, mention)).map(({ mention }) => mention.line),
    )
    const [first, ...rest] = all.filter(({ mention }) => lines.has(mention.line))
    if (!first) return []
    const { page, ref, whereabouts, mention } = first
    return [{ page, ref, whereabouts, mentions: [mention, ...rest.map((other) => other.mention)] }]
  })
}
