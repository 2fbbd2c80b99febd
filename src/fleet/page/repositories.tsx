import { sum } from 'es-toolkit'
import type { VNode } from 'preact'
import { clipped, listed, plural } from '../../lib/words.js'
import { Bar, Empty, Tag } from '../../render/page/parts.js'
import { figure, Link, longDay, Words } from '../../render/page/text.js'
import type { Failure, Rollup, RollupRepository } from '../rollup.js'

/** Its state, with the rank by which it sorts. */
function stateOf({ todo, notChecked, read }: RollupRepository): [number, VNode] {
  if (notChecked.length > 0) return [3, <Tag tone="warn">Not fully checked</Tag>]
  if (todo > 0) return [2, <Tag>Needs a look</Tag>]
  return sum(Object.values(read)) > 0 ? [1, <Tag tone="good">Nothing to do</Tag>] : [0, <Tag>No documents</Tag>]
}

function readLine({ decisions, lessons, guides, changes }: RollupRepository['read']): string {
  const counts = Object.entries({ decision: decisions, lesson: lessons, guide: guides, change: changes })
  return listed(counts.filter(([, count]) => count > 0).map(([noun, count]) => plural(count, noun)))
}

function Row({ one, rollup }: { one: RollupRepository; rollup: Rollup }): VNode {
  const { name, url, todo, items, day } = one
  const fresh = items.filter(({ isNew }) => isNew).length
  const [rank, state] = stateOf(one)
  const facts = [readLine(one.read), day !== rollup.day && `as of ${longDay(day)}`]
  const filtered = (count: number, filter: Record<string, string>): VNode =>
    count === 0 ? (
      <span>0</span>
    ) : (
      <a href="#queue" data-filter={new URLSearchParams({ repository: name, ...filter }).toString()}>
        {figure(count)}
      </a>
    )
  return (
    <tr>
      <th scope="row" data-key={name}>
        <Link to={url}>{name}</Link> <small>{facts.filter(Boolean).join(' · ')}</small>
      </th>
      <td data-key={todo}>
        <div class="amount">
          {filtered(todo, {})}
          <Bar share={todo / (rollup.repositories[0]?.todo || 1)} />
        </div>
      </td>
      {rollup.since && <td data-key={fresh}>{filtered(fresh, { new: '1' })}</td>}
      <td data-key={rank} title={one.notChecked.join('; ') || undefined}>
        {state}
      </td>
    </tr>
  )
}

function FailedRow({ name, reason, hasNews }: Failure & { hasNews: boolean }): VNode {
  return (
    <tr>
      <th scope="row" data-key={name}>
        {name}{' '}
        <small>
          <Words of={clipped(reason, 100)} />
        </small>
      </th>
      <td>–</td>
      {hasNews && <td>–</td>}
      <td data-key={4}>
        <Tag tone="bad">No report</Tag>
      </td>
    </tr>
  )
}

/** The page's script sorts by `data-key`, and searches the names. */
export function Repositories({ rollup }: { rollup: Rollup }): VNode {
  if (rollup.repositories.length === 0)
    return (
      <Empty>
        <p>
          No report could be read. <code>decay-radar fleet</code> writes one for each repository.
        </p>
      </Empty>
    )
  return (
    <div class="card" id="table">
      <form class="controls" role="search" aria-label="Repositories" hidden>
        <input type="search" name="find" aria-label="Find a repository" placeholder="Find a repository" />
        <output />
      </form>
      <div class="scroll" role="group" aria-label="Table of repositories" tabIndex={0}>
        <table>
          <thead>
            <tr>
              <th scope="col" data-sort="name" data-text>
                Repository
              </th>
              <th scope="col" data-sort="todo" aria-sort="descending">
                To do
              </th>
              {rollup.since && (
                <th scope="col" data-sort="new">
                  New
                </th>
              )}
              <th scope="col" data-sort="state">
                State
              </th>
            </tr>
          </thead>
          <tbody>
            {rollup.repositories.map((one) => (
              <Row one={one} rollup={rollup} />
            ))}
            {rollup.failed.map((one) => (
              <FailedRow {...one} hasNews={rollup.since !== undefined} />
            ))}
          </tbody>
        </table>
      </div>
      <p class="none" hidden>
        No repository has that in its name.
      </p>
      <button type="button" class="more" hidden />
    </div>
  )
}
