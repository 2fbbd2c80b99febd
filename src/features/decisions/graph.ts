import { groupBy } from '../../lib/collections.js'
import { recordLookup } from './lookup.js'
import type { Claim } from './reading/claims.js'
import type { Decision } from './reading/record.js'
import { picksFromTitle } from './reading/scope-of-claim.js'

/** A claim with the record that makes it. */
export interface Statement extends Claim {
  by: Decision
}

export interface Supersession {
  old: Decision
  successor: Decision
  statements: [Statement, ...Statement[]]
  /** Only a link that may run either way says so, and no status settles which. */
  isAmbiguous: boolean
}

export interface Graph {
  /** Full supersession alone. */
  links: Supersession[]
  /** Full claims that name no record. */
  dangling: Statement[]
  successorsOf: (record: Decision) => Decision[]
}

function ends({ direction, by }: Statement, other: Decision): { old: Decision; successor: Decision } {
  const isOld =
    direction === 'either' ? by.status === 'superseded' && other.status !== 'superseded' : direction === 'superseded-by'
  return isOld ? { old: by, successor: other } : { old: other, successor: by }
}

/** A note in the middle of a record that is still in force is about a part of it. */
function isWhole({ isPartial, isAside, by }: Statement): boolean {
  return !isPartial && !(isAside && by.inForce)
}

export function supersedeGraph(records: readonly Decision[]): Graph {
  const lookup = recordLookup(records)
  const place = new Map(records.map((record, index) => [record, index]))
  const dangling: Statement[] = []
  const stated = records.flatMap((by) =>
    by.claims.flatMap((claim) => {
      const found = lookup(claim.reference, by.path)
      const [other, ...more] = found.filter((record) => record !== by)
      const isPicked =
        claim.direction === 'supersedes' && other?.inForce === true && picksFromTitle(claim.reference, other.title)
      const statement = { ...claim, by, isPartial: claim.isPartial || isPicked }
      if (found.length === 0 && isWhole(statement)) dangling.push(statement)
      return other && more.length === 0 ? [{ ...ends(statement, other), statement }] : []
    }),
  )
  const pairs = groupBy(stated, ({ old, successor }) => `${place.get(old) ?? ''} ${place.get(successor) ?? ''}`)
  const links = [...pairs.values()].flatMap((group): Supersession[] => {
    const [first, ...others] = group.filter(({ statement }) => isWhole(statement))
    // Front matter may claim all of a record where the body limits it to a part.
    const isLimited = group.some(({ statement }) => statement.isPartial) && first?.old.status !== 'superseded'
    if (!first || isLimited) return []
    const { old, successor, statement } = first
    const isAmbiguous = group.every((one) => one.statement.direction === 'either') && old.status !== 'superseded'
    return [{ old, successor, isAmbiguous, statements: [statement, ...others.map((one) => one.statement)] }]
  })
  const byOld = groupBy(links, ({ old }) => old)
  return { links, dangling, successorsOf: (record) => byOld.get(record)?.map(({ successor }) => successor) ?? [] }
}

/** Each circle of records that supersede one another. */
export function cyclesIn({ links, successorsOf }: Graph): Decision[][] {
  const cycles: Decision[][] = []
  const done = new Set<Decision>()
  for (const { old } of links) {
    // Chains can be long, so the walk keeps its own stack.
    const trail = done.has(old) ? [] : [{ record: old, next: successorsOf(old) }]
    const open = new Map([[old, 0]])
    for (let top = trail.at(-1); top; top = trail.at(-1)) {
      const record = top.next.pop()
      if (!record) {
        done.add(top.record)
        open.delete(top.record)
        trail.pop()
      } else if (open.has(record)) cycles.push(trail.slice(open.get(record)).map((step) => step.record))
      else if (!done.has(record)) open.set(record, trail.push({ record, next: successorsOf(record) }) - 1)
    }
  }
  return cycles
}
