import { countBy } from 'es-toolkit'
import { groupBy } from '../lib/collections.js'
import { code, folded, link, list, paragraph, section, strong, table } from '../lib/markdown/nodes.js'
import type { Contents, Phrase } from '../lib/markdown/nodes.js'
import { clipped, listed, plural } from '../lib/words.js'
import type { Failure, Rollup, RollupItem, RollupRepository } from './rollup.js'

/** With these caps, a thousand repositories fit in a job summary. */
const ROWS_SHOWN = 25
const LINES_SHOWN = 10
const MOST_ROWS = 1000
const NAMES_SHOWN = 8

function repositories(count: number): string {
  return plural(count, 'repository', 'repositories')
}

function nameOf({ name, url }: Pick<RollupRepository, 'name' | 'url'>): Phrase {
  return url === undefined ? code(clipped(name)) : link(url, code(clipped(name)))
}

function names(all: readonly { name: string }[], most = NAMES_SHOWN): string {
  const quoted = all.map(({ name }) => `\`${clipped(name)}\``)
  return listed(quoted, most)
}

function capped(lines: readonly Phrase[], most: number): Contents {
  return list([...lines.slice(0, most), lines.length > most && `${lines.length - most} more are in the JSON.`])
}

/** It never reads as clean while something gave no report or was not read. */
export function rollupVerdict({ totals, failed }: Rollup): string {
  const { todo, withTodo, notFullyChecked } = totals
  const all = repositories(totals.repositories)
  const caveat = failed.length + notFullyChecked > 0 ? 'what could be read of ' : ''
  const found =
    todo > 0 ? `${plural(todo, 'thing')} to do in ${withTodo} of ${all}.` : `Nothing to do in ${caveat}${all}.`
  return [
    totals.repositories === 0 ? 'No repository was read.' : found,
    notFullyChecked > 0 && `${notFullyChecked} ${notFullyChecked === 1 ? 'was' : 'were'} not fully checked.`,
    failed.length > 0 &&
      `No report from ${names(failed.slice(0, 1))}${failed.length > 1 ? ` and ${failed.length - 1} more` : ''}.`,
  ]
    .filter(Boolean)
    .join(' ')
}

function commonestKind(items: readonly RollupItem[]): string {
  const [first] = Object.entries(countBy(items, ({ kind }) => kind)).sort(([, a], [, b]) => b - a)
  return first ? `${first[0]} (${first[1]})` : ''
}

function busiest({ repositories: all, since, day }: Rollup): Contents {
  const busy = all.filter(({ todo }) => todo > 0)
  const row = (one: RollupRepository): Phrase[] => [
    [nameOf(one), one.notChecked.length > 0 && ' (not fully checked)', one.day !== day && ` (as of ${one.day})`],
    String(one.todo),
    ...(since ? [String(one.items.filter(({ isNew }) => isNew).length)] : []),
    commonestKind(one.items),
  ]
  const header = ['Repository', 'To do', ...(since ? ['New'] : []), 'Most of']
  const rest = busy.slice(ROWS_SHOWN)
  return section(
    2,
    'Where',
    table(header, busy.slice(0, ROWS_SHOWN).map(row)),
    rest.length > 0 && paragraph(`${rest.length} more have ${rest[0]?.todo ?? 0} or fewer each.`),
    folded('Those others', table(header, rest.slice(0, MOST_ROWS).map(row))),
  )
}

function changes({ repositories: all, since }: Rollup): Contents {
  if (!since) return []
  const line = (lead: string, name: string, { message }: RollupItem): Phrase => [
    `${lead} in `,
    code(clipped(name)),
    `: ${message}`,
  ]
  const added = all.flatMap(({ name, items }) =>
    items.filter(({ isNew }) => isNew).map((one) => line('New', name, one)),
  )
  const cleared = since.cleared.map((one) => line('Cleared', one.repository, one))
  const unknown = since.unconfirmed.flatMap(({ items }) => items).length
  return section(
    2,
    `Since ${since.day}: ${since.new} new, ${since.cleared.length} cleared`,
    added.length + cleared.length === 0 && paragraph('Nothing came into a queue or was cleared.'),
    capped(added, LINES_SHOWN),
    capped(cleared, LINES_SHOWN),
    unknown > 0 &&
      paragraph(`${plural(unknown, 'earlier item')} could not be checked again, in ${names(since.unconfirmed)}.`),
  )
}

/** One line for each cause, however many it stopped. */
function byCause(failures: readonly Failure[], most: number): Contents {
  const causes = groupBy(failures, ({ reason }) => reason)
  const lines = [...causes].map(([reason, all]) => `${names(all, most)}: ${clipped(reason, 400).replace(/\.$/, '')}.`)
  return capped(lines, most)
}

function quietOnes({ repositories: all, day }: Rollup): Contents {
  const quiet = all.filter(({ todo, notChecked }) => todo === 0 && notChecked.length === 0)
  const isBare = ({ read }: RollupRepository): boolean => Object.values(read).every((count) => count === 0)
  const line = (lead: string, some: readonly RollupRepository[]): Contents =>
    some.length > 0 && paragraph(`${lead} (${some.length}): ${names(some)}.`)
  const offline = all.filter(({ isOffline }) => isOffline).length
  return [
    line(
      'Nothing to do',
      quiet.filter((one) => !isBare(one)),
    ),
    line('No decisions, lessons, guides or changes to read', quiet.filter(isBare)),
    line(
      `Scanned before ${day}`,
      all.filter((one) => one.day !== day),
    ),
    offline > 0 &&
      paragraph(`Issues and CI were not checked in ${repositories(offline)}: \`fleet --with-api\` reads them too.`),
  ]
}

export function rollupView(rollup: Rollup): Contents {
  const gaps = rollup.repositories.flatMap(({ name, notChecked }) => notChecked.map((reason) => ({ name, reason })))
  const kinds = rollup.kinds.map(({ kind, todo, repositories: count }) => [kind, String(todo), String(count)])
  return [
    paragraph(strong(rollupVerdict(rollup)), ` As of ${rollup.day}.`),
    changes(rollup),
    busiest(rollup),
    section(2, 'What', table(['Kind', 'To do', 'Repositories'], kinds)),
    section(2, `No report (${rollup.failed.length})`, byCause(rollup.failed, MOST_ROWS)),
    section(2, `Not fully checked (${rollup.totals.notFullyChecked})`, byCause(gaps, ROWS_SHOWN)),
    section(2, 'Also', quietOnes(rollup)),
    rollup.totals.todo > 0 && paragraph('Each item: `--format html`, or `decay-radar scan` in a repository.'),
  ]
}
