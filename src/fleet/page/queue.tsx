import { uniq } from 'es-toolkit'
import type { VNode } from 'preact'
import { fileLink } from '../../core/links.js'
import { joined } from '../../lib/markdown/nodes.js'
import { compareText } from '../../lib/words.js'
import { Command, Empty, Some, Tag } from '../../render/page/parts.js'
import { figure, Words } from '../../render/page/text.js'
import type { Rollup, RollupItem, RollupRepository } from '../rollup.js'

const ITEMS_SHOWN = 20
/** No owner can be so named: each has an `@`. */
const NO_OWNER = 'none'

interface Queued {
  item: RollupItem
  repository: RollupRepository
}

/** Errors first. Then the repositories take turns, so that the longest queue does not hide the others. */
function inOrder(repositories: readonly RollupRepository[]): Queued[] {
  const isError = ({ item }: Queued): number => Number(item.severity === 'error')
  return repositories
    .flatMap((repository) => repository.items.map((item, turn) => ({ item, repository, turn })))
    .sort((a, b) => isError(b) - isError(a) || a.turn - b.turn)
}

/** The page's script filters by its `data-` attributes. */
function Item({ item, repository: { name, url, commit } }: Queued): VNode {
  const { id, kind, severity, message, path, line, owners, command, isNew } = item
  const links = { repository: url === undefined ? undefined : { name, url }, ref: commit ?? 'HEAD' }
  const place = path !== undefined && fileLink(links, path, line)
  return (
    <li
      data-kind={kind}
      data-repository={name}
      data-owner={owners.join(' ') || NO_OWNER}
      data-new={isNew ? 1 : undefined}
    >
      <p class="about">
        {severity === 'error' && <Tag tone="bad">Error</Tag>}
        {isNew && <Tag tone="warn">New</Tag>}
        <strong>{name}</strong> <span>{kind}</span>
      </p>
      <p class="message">
        <Words of={message} />
      </p>
      <p class="where">
        <Words of={joined([place, owners.join(', '), `id\u00a0${id}`], ' · ')} />
      </p>
      {command !== undefined && <Command command={command} />}
    </li>
  )
}

function Choice(props: { name: string; label: string; values: readonly string[]; children?: VNode }): VNode {
  const { name, label, values, children } = props
  return (
    <div class="field">
      <label for={`by-${name}`}>{label}</label>
      <select id={`by-${name}`} name={name}>
        <option value="">All</option>
        {children}
        {/* In the alphabet's order, and without counts: no owner is ranked. */}
        {uniq(values)
          .sort((a, b) => compareText(a.toLowerCase(), b.toLowerCase()))
          .map((value) => (
            <option value={value}>{value}</option>
          ))}
      </select>
    </div>
  )
}

function Filters({ queue, hasNews }: { queue: readonly Queued[]; hasNews: boolean }): VNode {
  const owners = queue.flatMap(({ item }) => item.owners)
  return (
    <form class="controls" role="search" aria-label="Things to do" hidden>
      <div class="field">
        <label for="by-q">Search</label>
        <input id="by-q" type="search" name="q" placeholder="Word or path" />
      </div>
      <Choice name="kind" label="Kind" values={queue.map(({ item }) => item.kind)} />
      <Choice name="repository" label="Repository" values={queue.map(({ repository }) => repository.name)} />
      <Choice name="owner" label="Owner" values={owners}>
        <option value={NO_OWNER}>None in CODEOWNERS</option>
      </Choice>
      <div class="tally">
        <output />
        {hasNews && (
          <label>
            <input type="checkbox" name="new" value="1" /> Only new
          </label>
        )}
        <button type="reset">Clear filters</button>
      </div>
    </form>
  )
}

export function Queue({ rollup: { repositories, totals, failed, since } }: { rollup: Rollup }): VNode {
  const queue = inOrder(repositories)
  const isWhole = totals.repositories > 0 && totals.notFullyChecked + failed.length === 0
  if (queue.length === 0)
    return (
      <Empty isGood={isWhole}>
        <p>{isWhole ? 'Nothing here needs a person today.' : 'Nothing was found, but not everything was read.'}</p>
      </Empty>
    )
  return (
    <>
      {queue.length < totals.todo && (
        <p class="note warn">
          This page holds {figure(queue.length)} of the {figure(totals.todo)}: the longest queues lost their ends. The
          JSON has them all.
        </p>
      )}
      <div class="card" id="items">
        <Filters queue={queue} hasNews={since !== undefined} />
        <Some of={queue} most={ITEMS_SHOWN}>
          {(some) => (
            <ul class="todos">
              {some.map((one) => (
                <Item {...one} />
              ))}
            </ul>
          )}
        </Some>
        <p class="none" hidden>
          Nothing to do matches these filters.
        </p>
        <button type="button" class="more" hidden />
      </div>
    </>
  )
}
