import { countBy, sumBy } from 'es-toolkit'
import type { Severity } from '../core/finding.js'
import type { Day } from '../lib/dates.js'
import { compareText } from '../lib/words.js'

/** One thing to do in a repository. Its text came from that repository. */
export interface RollupItem {
  id: string
  /** Absent for what a feature lists without a finding. */
  rule?: string
  /** The rule's heading. */
  kind: string
  severity: Severity
  /** Backticks mark code. */
  message: string
  path?: string
  line?: number
  owners: string[]
  /** The first command that ends it. */
  command?: string
  /** Only with `--since`. */
  isNew?: boolean
  /** The ids of its findings, where it stands for several. */
  findings?: string[]
  /** And their files. */
  paths?: string[]
  /** The checks that must run before its absence means that it is gone. */
  signals: string[]
}

export interface RollupRepository {
  /** No two are the same. */
  name: string
  /** Its web address, always http or https. */
  url?: string
  commit: string | null
  day: Day
  /** The findings that are `queued` in its report. */
  queued: number
  /** Things to do: those that nobody has answered, with the findings that one act ends as one. */
  todo: number
  /** How many of each were read. */
  read: { decisions: number; lessons: number; guides: number; changes: number }
  /** One phrase for each cause. Empty when it was fully checked, `isOffline` aside. */
  notChecked: string[]
  /** GitHub was not asked about its issues and CI. */
  isOffline: boolean
  /** The most pressing first. Only `withFewerItems` leaves any out. */
  items: RollupItem[]
}

/** A repository, a file or a shard that gave no report. */
export interface Failure {
  name: string
  reason: string
}

export interface Since {
  /** Of the earlier roll-up. */
  day: Day
  new: number
  cleared: (RollupItem & { repository: string })[]
  /** Earlier items that could not be checked this time, with the day when they last were. The next roll-up needs them. */
  unconfirmed: { name: string; day: Day; items: RollupItem[] }[]
}

/** Many reports as one. This is also the JSON of `rollup`. */
export interface Rollup {
  schemaVersion: 1
  /** Of the newest report. */
  day: Day
  totals: { repositories: number; withTodo: number; notFullyChecked: number; todo: number; queued: number }
  /** The commonest first. */
  kinds: { kind: string; todo: number; repositories: number }[]
  /** Those with the most to do first. */
  repositories: RollupRepository[]
  failed: Failure[]
  since?: Since
}

function kindsIn(repositories: readonly RollupRepository[]): Rollup['kinds'] {
  const kinds = new Map<string, Rollup['kinds'][number]>()
  for (const { items } of repositories) {
    for (const [kind, count] of Object.entries(countBy(items, (item) => item.kind))) {
      const { todo = 0, repositories: holders = 0 } = kinds.get(kind) ?? {}
      kinds.set(kind, { kind, todo: todo + count, repositories: holders + 1 })
    }
  }
  return [...kinds.values()].sort((a, b) => b.todo - a.todo || compareText(a.kind, b.kind))
}

export function rollUp(repositories: readonly RollupRepository[], failed: readonly Failure[], today: Day): Rollup {
  const days = repositories.map(({ day }) => day).sort()
  return {
    schemaVersion: 1,
    day: days.at(-1) ?? today,
    totals: {
      repositories: repositories.length,
      withTodo: repositories.filter(({ todo }) => todo > 0).length,
      notFullyChecked: repositories.filter(({ notChecked }) => notChecked.length > 0).length,
      todo: sumBy(repositories, ({ todo }) => todo),
      queued: sumBy(repositories, ({ queued }) => queued),
    },
    kinds: kindsIn(repositories),
    repositories: repositories.toSorted((a, b) => b.todo - a.todo || compareText(a.name, b.name)),
    failed: failed.toSorted((a, b) => compareText(a.name, b.name)),
  }
}

/** For a page: about `most` items in all. The longest queues lose their ends, and `todo` still counts them. */
export function withFewerItems(rollup: Rollup, most: number): Rollup {
  const lengths = rollup.repositories.map(({ items }) => items.length).sort((a, b) => a - b)
  let left = most
  let each = Infinity
  for (const [index, length] of lengths.entries()) {
    const share = Math.max(Math.floor(left / (lengths.length - index)), 1)
    if (length > share) {
      each = share
      break
    }
    left -= length
  }
  return { ...rollup, repositories: rollup.repositories.map((one) => ({ ...one, items: one.items.slice(0, each) })) }
}
