import { sumBy } from 'es-toolkit'
import * as z from 'zod'
import { SEVERITIES } from '../core/finding.js'
import { groupBy } from '../lib/collections.js'
import { daysBetween } from '../lib/dates.js'
import { available, unavailable, type Reading } from '../lib/reading.js'
import type { Rollup, RollupItem, Since } from './rollup.js'
import type { Summary } from './summary.js'

/** After so long without a report, a repository is taken to have left the fleet. */
const DAYS_REMEMBERED = 90

const item = z.object({
  id: z.string(),
  rule: z.string().optional(),
  kind: z.string(),
  severity: z.enum(SEVERITIES),
  message: z.string(),
  path: z.string().optional(),
  line: z.number().optional(),
  owners: z.array(z.string()),
  command: z.string().optional(),
  findings: z.array(z.string()).optional(),
  paths: z.array(z.string()).optional(),
  signals: z.array(z.string()),
})
const queues = z.array(z.object({ name: z.string(), day: z.iso.date(), items: z.array(item) }))
const earlierRollup = z.object({
  schemaVersion: z.literal(1),
  day: z.iso.date(),
  repositories: queues,
  since: z.object({ unconfirmed: queues }).optional(),
})

export type EarlierRollup = z.infer<typeof earlierRollup>

export function parseEarlierRollup(json: unknown): Reading<EarlierRollup> {
  const { data } = earlierRollup.safeParse(json)
  return data ? available(data) : unavailable('it is no roll-up of format 1')
}

/** A group's own id changes when it shrinks to one finding, so items are compared by their findings. */
function findingsOf({ id, findings = [id] }: RollupItem): string[] {
  return findings
}

function idsIn(queues: readonly { items: RollupItem[] }[] = []): Set<string> {
  return new Set(queues.flatMap(({ items }) => items.flatMap(findingsOf)))
}

/** Marks what is new, and lists what was cleared. Only a check that ran again clears an item. */
export function withChanges(rollup: Rollup, summaries: readonly Summary[], earlier: EarlierRollup): Rollup {
  const before = groupBy([...earlier.repositories, ...(earlier.since?.unconfirmed ?? [])], ({ name }) => name)
  const repositories = rollup.repositories.map((repository) => {
    const known = idsIn(before.get(repository.name))
    const items = repository.items.map((one) => ({ ...one, isNew: findingsOf(one).some((id) => !known.has(id)) }))
    return { ...repository, items }
  })
  const current = new Map(summaries.map((summary) => [summary.repository.name, summary]))
  const since: Since = {
    day: earlier.day,
    new: sumBy(repositories, ({ items }) => items.filter(({ isNew }) => isNew).length),
    cleared: [],
    unconfirmed: [],
  }
  for (const { name, day, items } of [...before.values()].flat()) {
    const summary = current.get(name)
    const present = idsIn(summary && [summary.repository])
    const gone = items.filter((one) => !findingsOf(one).some((id) => present.has(id)))
    const isCleared = (one: RollupItem): boolean => !!summary && summary.repository.day >= day && summary.couldFind(one)
    since.cleared.push(...gone.filter(isCleared).map((one) => ({ repository: name, ...one })))
    const unknown = gone.filter((one) => !isCleared(one))
    if (unknown.length > 0 && daysBetween(day, rollup.day) <= DAYS_REMEMBERED)
      since.unconfirmed.push({ name, day, items: unknown })
  }
  return { ...rollup, repositories, since }
}
