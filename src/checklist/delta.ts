import { uniqBy } from 'es-toolkit'
import type { QueueChanges } from '../core/report.js'
import { groupBy } from '../lib/collections.js'
import { clipped } from '../lib/words.js'
import type { CollectedItems } from './collect-items.js'
import { entriesOf, headingOf, type Entry, type GroupWords } from './entries.js'
import { openItems } from './items.js'
import type { Item, State } from './state.js'

const MOST_REPORTED = 50

/** `unnamed` counts findings that are too many to be known by id. */
export interface Difference {
  entries: Entry[]
  unnamed: number
}

/** What a scan changed in the queue. */
export type Delta = Record<'added' | 'returned' | 'cleared', Difference>

export function countOf({ entries, unnamed }: Difference): number {
  return entries.length + unnamed
}

interface Queue {
  open: readonly Item[]
  returned: readonly Item[]
  /** Those given before or in this run. */
  answers: State['answers']
}

/** What was only demoted, set aside or answered is not cleared. A target is cleared by a fix that strikes it. */
export function deltaOf(previous: State, collected: CollectedItems, queue: Queue, words: GroupWords): Delta {
  const before = openItems(previous)
  const known = new Set([...before.map(({ id }) => id), ...Object.keys(queue.answers)])
  const unknown = groupBy(
    queue.open.filter(({ id }) => !known.has(id)),
    ({ rule, signal }) => `${rule} ${signal}`,
  )
  const unnamed = { added: 0, cleared: 0 }
  for (const { rule, signal, count } of previous.backlog.filter((group) => !collected.carriedBacklog.includes(group))) {
    const growth = (unknown.get(`${rule} ${signal}`)?.length ?? 0) - count
    unnamed[growth > 0 ? 'added' : 'cleared'] += Math.abs(growth)
    unknown.delete(`${rule} ${signal}`)
  }
  const added = new Set([...unknown.values()].flat())
  const wasTarget = new Set(previous.radar.targets.map(({ id }) => id))
  const struck = new Set(collected.radar.targets.flatMap(({ id, state }) => (state === 'struck' ? id : [])))
  const gone = before.filter(
    ({ id }) => !queue.answers[id] && (wasTarget.has(id) ? struck.has(id) : !collected.items.has(id)),
  )
  return {
    added: {
      entries: entriesOf(
        queue.open.filter((item) => added.has(item)),
        words,
      ),
      unnamed: unnamed.added,
    },
    returned: { entries: entriesOf(queue.returned, words), unnamed: 0 },
    cleared: { entries: entriesOf(gone, words), unnamed: unnamed.cleared },
  }
}

type Unreported = Omit<QueueChanges, 'since'>

/** This run's changes, after those that no report has told yet. What came and went in between is left out. */
export function unreportedChanges(earlier: Unreported | undefined, { added, returned, cleared }: Delta): Unreported {
  const membersOf = (...parts: Difference[]): Item[] =>
    parts.flatMap(({ entries }) => entries.flatMap(({ members }) => members))
  const [came, went] = [membersOf(added, returned), membersOf(cleared)]
  const joined = (key: keyof Unreported, fresh: Item[], opposite: Item[], unnamed: number): Unreported['added'] => {
    const { items = [], count = 0 } = earlier?.[key] ?? {}
    const undone = new Set(
      [...opposite, ...(earlier?.[key === 'added' ? 'cleared' : 'added'].items ?? [])].map(({ id }) => id),
    )
    const brief = fresh.map((item) => ({
      id: item.id,
      rule: item.rule,
      path: item.path,
      message: clipped(item.message || headingOf(item), 200),
    }))
    const all = uniqBy([...items, ...brief], ({ id }) => id).filter(({ id }) => !undone.has(id))
    return { items: all.slice(0, MOST_REPORTED), count: count - items.length + all.length + unnamed }
  }
  return { added: joined('added', came, went, added.unnamed), cleared: joined('cleared', went, came, cleared.unnamed) }
}
