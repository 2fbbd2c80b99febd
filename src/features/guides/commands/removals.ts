import type { Step } from '../../../citations/whereabouts.js'
import { LIMITS } from '../../../core/limits.js'
import { append } from '../../../lib/collections.js'
import { mapReading, type Reading } from '../../../lib/reading.js'
import { stepsOn, type Past } from '../past.js'
import { manifestAt, type Family, type Manifest } from './manifest-files.js'
import { definitionsIn, type Definitions } from './manifests.js'

/** A commit that took a name out of a manifest. */
export interface Removal {
  step: Step
  /** The manifest's path until then. */
  path: string
  manifest: Manifest
  /** The commit since which it had the name. */
  since: number
  /** What the name ran. */
  body: string
  /** The one name that the same commit gave to the same body. */
  renamedTo?: string
}

interface State extends Pick<Definitions, 'tasks' | 'includes'> {
  since: Map<string, number>
}

const NOTHING = { tasks: new Map<string, string>(), includes: [] }

const ESCAPED_NAME = /\\[/u]/

const firstWord = (name: string): string => name.replace(/:.*/, '')

function newNameOf(body: string, before: State, after: Pick<State, 'tasks'>): string | undefined {
  const twins = [...after.tasks].filter(([name, other]) => other === body && !before.tasks.has(name))
  return body !== '' && twins.length === 1 ? twins[0]?.[0] : undefined
}

/**
 * Each name's removals, oldest first, from every version of the wanted manifests. Given `names`, a version is parsed
 * only if it may bear on them, or on what they were renamed to.
 */
export async function readRemovals(
  past: Past,
  isWanted: (path: string, family: Family) => boolean,
  names?: readonly string[],
): Promise<Reading<{ removals: Map<string, Removal[]>; isCut: boolean }>> {
  const all = stepsOn(past.mainline, (path) => {
    const family = manifestAt(path)?.family
    return family !== undefined && isWanted(path, family)
  })
  const steps = all.slice(-LIMITS.pastVersions)
  const states = new Map<string, State>()
  const removals = new Map<string, Removal[]>()
  // A task file's name is spread over its path, and a space of tasks has only its first word.
  const sought = new Set(names?.map(firstWord))
  const isSought = (text: string): boolean => ESCAPED_NAME.test(text) || [...sought].some((word) => text.includes(word))

  const take = (step: Step, text: Reading<string>): void => {
    const { kind, path, from = path } = step.change
    const mayMatter =
      !names ||
      !text.available ||
      isSought(`${path}\n${text.value}`) ||
      [...(states.get(from)?.tasks.keys() ?? [])].some(isSought)
    const family = kind === 'deleted' || !mayMatter ? undefined : manifestAt(path)?.family
    const after = family ? text.available && definitionsIn(family, path, text.value) : NOTHING
    const [before, manifest] = [states.get(from), manifestAt(from)]
    states.delete(from)
    // A version that cannot be read removes nothing.
    if (!after) {
      if (before) states.set(path, before)
      return
    }
    const since = new Map([...after.tasks.keys()].map((name) => [name, before?.since.get(name) ?? step.index]))
    states.set(path, { tasks: after.tasks, includes: after.includes, since })
    // What leaves as a file is included may have gone into that file, which may lie outside the repository.
    if (!before || !manifest || after.includes.length > before.includes.length) return
    for (const [name, body] of before.tasks) {
      if (after.tasks.has(name)) continue
      const renamedTo = newNameOf(body, before, after)
      if (renamedTo !== undefined && isSought(name)) sought.add(firstWord(renamedTo))
      append(removals, name, { step, path: from, manifest, since: before.since.get(name) ?? 0, body, renamedTo })
    }
  }

  const versions = steps.map(({ index, change }) => ({ index, path: change.path }))
  const read = await past.readVersions(versions, (text, position) => {
    const step = steps[position]
    if (step) take(step, text)
  })
  return mapReading(read, () => ({ removals, isCut: steps.length < all.length }))
}
