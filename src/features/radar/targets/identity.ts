import type { FileTree } from '../../../core/workspace.js'
import { groupBy } from '../../../lib/collections.js'
import { shortDigest } from '../../../lib/digest.js'
import { folderOf, nameOf } from '../../../lib/paths.js'
import { compareText } from '../../../lib/words.js'
import type { Candidate } from '../context.js'
import type { TrackedTarget } from '../memory.js'

/** A red trunk hides every other failure, so it comes first. */
const KINDS: Candidate['kind'][] = ['red-trunk', 'class', 'seam', 'follow-up']
const LONGEST_SLUG = 60
/** A name that this many files have, such as `mod.rs`, identifies nothing without its folder. */
const COMMON_NAME = 5

export interface Identified {
  id: string
  candidate: Candidate
  carried?: TrackedTarget
}

export function ranked(candidates: readonly Candidate[]): Candidate[] {
  return [...candidates].sort(
    (a, b) =>
      KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind) ||
      b.score - a.score ||
      compareText(a.paths[0] ?? '', b.paths[0] ?? '') ||
      compareText(a.name, b.name),
  )
}

function slug(text: string): string {
  const words = text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/\p{M}/gu, '')
    .match(/[a-z0-9]+/g) ?? [shortDigest(text)]
  return words.join('-').slice(0, LONGEST_SLUG).replace(/-$/, '')
}

function idFor(kind: Candidate['kind'], name: string): string {
  const text = slug(name)
  return kind === 'seam' || text.startsWith(kind) ? `RADAR-${text}` : `RADAR-${kind}-${text}`
}

/** The plainest first: its name, then with one folder after another before it. */
function idsFor({ kind, name, paths: [path = ''], members }: Candidate): string[] {
  const folders = kind === 'seam' ? folderOf(path).split('/').filter(Boolean) : []
  const ids = [0, ...folders.map((_, index) => index + 1)].map((depth) =>
    idFor(kind, [...folders.slice(folders.length - depth), name].join('-')),
  )
  return [...ids, `${idFor(kind, name)}-${shortDigest(path, name, ...members)}`]
}

/** How surely a candidate is a carried target; 0 when it is not. */
function likeness(candidate: Candidate, carried: TrackedTarget, tree: FileTree): number {
  const { kind, name, paths, functions, members } = candidate
  const [main] = carried.paths
  // The id of a target adopted from prose may name the file or a function in it, and its paths are a guess.
  if (carried.signal === undefined && (main === undefined || !paths.includes(main) || kind === 'class')) {
    const aliases = kind === 'seam' ? [...paths.slice(0, 1).map(nameOf), ...functions] : []
    const id = idFor('seam', carried.id.replace(/^RADAR-/, ''))
    if ([...idsFor(candidate), ...aliases.map((alias) => idFor(kind, alias))].includes(id)) return 0.5
  }
  if (kind !== carried.kind) return 0
  if (kind === 'class') {
    const shared = members.filter((member) => carried.members.includes(`#${member}`)).length
    return shared === 0 ? 0 : shared / members.length + shared / carried.members.length / 1000
  }
  if (kind !== 'seam') return Number(carried.name === name)
  if (main === undefined) return 0
  if (paths[0] === main) return 1
  if (paths.includes(main)) return 0.75
  // Its file moved while no run was watching.
  return !tree.hasFile(main) && nameOf(main) === nameOf(paths[0] ?? '') ? 0.25 : 0
}

/** Gives each candidate the id of the carried target that it is, or else a new one. An id never changes. */
export function identify(
  candidates: readonly Candidate[],
  previous: readonly TrackedTarget[],
  tree: FileTree,
): Identified[] {
  const pairs = candidates
    .flatMap((candidate) =>
      previous.flatMap((carried) => {
        const strength = likeness(candidate, carried, tree)
        return strength > 0 ? [{ candidate, carried, strength }] : []
      }),
    )
    .sort((a, b) => b.strength - a.strength)
  const matches = new Map<Candidate, TrackedTarget>()
  const matched = new Set<TrackedTarget>()
  for (const { candidate, carried } of pairs) {
    if (matches.has(candidate) || matched.has(carried)) continue
    matches.set(candidate, carried)
    matched.add(carried)
  }

  const taken = new Set(previous.map(({ id }) => id))
  const namesakes = groupBy(candidates, ({ kind, name }) => idFor(kind, name))
  const filesByName = groupBy(tree.files, nameOf)
  return candidates.map((candidate) => {
    const carried = matches.get(candidate)
    if (carried) return { id: carried.id, candidate, carried }
    const ids = idsFor(candidate)
    const isCommon = (filesByName.get(nameOf(candidate.paths[0] ?? ''))?.length ?? 0) >= COMMON_NAME
    const isAmbiguous = ids.length > 2 && (isCommon || (namesakes.get(ids[0] ?? '')?.length ?? 0) > 1)
    const id =
      ids.slice(Number(isAmbiguous)).find((choice) => !taken.has(choice)) ?? `${ids.at(-1) ?? ''}-${taken.size}`
    taken.add(id)
    return { id, candidate }
  })
}
