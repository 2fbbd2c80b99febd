import { compact, uniq } from 'es-toolkit'
import { dayOf } from '../../../lib/dates.js'
import { folderOf } from '../../../lib/paths.js'
import { listed, plural } from '../../../lib/words.js'
import { unitsOf } from '../fixes/qualify.js'
import type { FollowPath } from '../fixes/renames.js'
import type { GitContext } from '../git-context.js'
import type { TrackedTarget } from '../memory.js'
import { fixesTo } from './carry.js'

/** The notes that each run writes afresh. All others stay. */
const PASSING = /^(quiet, unexplained|struck:|came back after|may be masking|still took)/

function lastingNotes({ notes }: TrackedTarget): string[] {
  return notes.filter((note) => !PASSING.test(note))
}

/** The target under its files' names today. A renamed seam keeps its id, and says what it was called. */
export function followed(target: TrackedTarget, follow: (path: string) => ReturnType<FollowPath>): TrackedTarget {
  const [main] = target.paths
  if (main === undefined) return target
  const { path, deletedBy } = follow(main)
  const paths = uniq(target.paths.map((old) => follow(old).path ?? old))
  if (deletedBy !== undefined)
    return { ...target, paths, notes: uniq([...target.notes, `\`${main}\` was deleted by ${deletedBy.slice(0, 7)}`]) }
  if (path === main) return { ...target, paths }
  const renamed = (text: string): string => text.replaceAll(`\`${main}\``, () => `\`${path}\``)
  const items = target.items.map((item) => ({ ...item, text: renamed(item.text) }))
  return {
    ...target,
    paths,
    items,
    sentence: target.sentence && renamed(target.sentence),
    notes: formerly(target, main),
  }
}

export function formerly({ notes }: TrackedTarget, oldPath: string): string[] {
  return uniq([...notes, `formerly \`${oldPath}\``])
}

/** The target whose fix most plausibly hid this one's symptom: one that was fixed since, or one close to it. */
function maskOf(quiet: TrackedTarget, targets: readonly TrackedTarget[]): TrackedTarget | undefined {
  const folders = quiet.kind === 'seam' ? quiet.paths.map(folderOf) : []
  const plausibility = ({ state, fix, paths, members }: TrackedTarget): number => {
    const wasFixedSince = state === 'struck' && fix !== undefined && dayOf(fix.time) >= quiet.firstSeen
    if (state !== 'active' && !wasFixedSince) return 0
    const overlaps = paths.some((path) => quiet.paths.includes(path)) || members.some((n) => quiet.members.includes(n))
    return (
      4 * Number(overlaps) + 2 * Number(wasFixedSince) + Number(paths.some((path) => folders.includes(folderOf(path))))
    )
  }
  const scores = targets.map(plausibility)
  const best = scores.reduce((a, b) => Math.max(a, b), 0)
  return best > 0 ? targets[scores.indexOf(best)] : undefined
}

/** Says under each target why it is in its state. Those in `unchanged` were not looked at, and keep their notes. */
export function annotated(
  targets: readonly TrackedTarget[],
  unchanged: ReadonlySet<string>,
  context: GitContext,
): TrackedTarget[] {
  const quiet = targets.filter(({ id, state }) => state === 'quiet' && !unchanged.has(id))
  const masks = new Map(quiet.map((target) => [target.id, maskOf(target, targets)?.id]))
  return targets.map((target) => {
    const { id, state, fix } = target
    // The first release kept its guesses among the notes.
    if (unchanged.has(id)) return { ...target, notes: target.notes.filter((note) => !/ masking /.test(note)) }
    const cure = fix && `${fix.cite || 'its strike'} (${dayOf(fix.time)})`
    const mask = masks.get(id)
    const masked = [...masks].flatMap(([other, by]) => (by === id ? other : []))
    const fixes = state === 'quiet' ? unitsOf(fixesTo(target, context)).length : 0
    const notes = [
      cure && (state === 'struck' ? `struck: fixed by ${cure}` : `came back after ${cure}`),
      state === 'quiet' && 'quiet, unexplained — no lasting fix names it',
      fixes > 0 && `still took ${plural(fixes, 'fix', 'fixes')} in this window`,
    ]
    const guesses = compact([
      mask && `possible symptom masking by ${mask}`,
      masked.length > 0 && `may be masking ${listed(masked, 3)}`,
    ])
    return {
      ...target,
      notes: [...lastingNotes(target), ...compact(notes)],
      guesses: guesses.length > 0 ? guesses : undefined,
    }
  })
}
