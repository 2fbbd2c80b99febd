import { uniq } from 'es-toolkit'
import type { VNode } from 'preact'
import { groupBy } from '../../lib/collections.js'
import { code, type Phrase } from '../../lib/markdown/nodes.js'
import { clipped, listed } from '../../lib/words.js'
import { pageText } from '../../render/page/document.js'
import { Bar, Lines, Section, Totals, type Total } from '../../render/page/parts.js'
import { counted, figure, longDay } from '../../render/page/text.js'
import { withFewerItems, type Failure, type Rollup } from '../rollup.js'
import { Queue } from './queue.js'
import { Repositories } from './repositories.js'

const MOST_BYTES = 9_500_000
const MOST_ITEMS = 20_000
const MOST_CLEARED = 500
const MOST_NAMES = 50

const SECTIONS = {
  repositories: { id: 'repositories', title: 'Repositories' },
  queue: { id: 'queue', title: 'To do' },
  cleared: { id: 'cleared', title: 'Cleared' },
  gaps: { id: 'gaps', title: 'Not checked' },
}

function repositories(count: number): string {
  return counted(count, 'repository', 'repositories')
}

/** The owner that all of them share. */
function organisationOf({ repositories: all }: Rollup): string | undefined {
  const [owner, other] = uniq(all.map(({ name }) => /^([^/]+)\//.exec(name)?.[1] ?? ''))
  return other === undefined && owner !== '' ? owner : undefined
}

function headline({ totals, failed }: Rollup): string {
  if (totals.repositories === 0) return 'No repository was read'
  const all = repositories(totals.repositories)
  if (totals.todo > 0) return `${counted(totals.todo, 'thing')} to do in ${figure(totals.withTodo)} of ${all}`
  return `Nothing to do in ${failed.length + totals.notFullyChecked > 0 ? 'what could be read of ' : ''}${all}`
}

function Verdict({ rollup }: { rollup: Rollup }): VNode {
  const { repositories: all, totals, failed, since, day } = rollup
  const clear = all.filter(({ todo, notChecked }) => todo === 0 && notChecked.length === 0).length
  const figures: Total[] = [
    { count: totals.withTodo, label: totals.withTodo === 1 ? 'needs a look' : 'need a look', id: 'repositories' },
    { count: clear, label: 'with nothing to do', id: 'repositories', tone: 'good' },
    { count: totals.notFullyChecked, label: 'not fully checked', id: 'gaps', tone: 'warn' },
    { count: failed.length, label: 'gave no report', id: 'gaps', tone: 'bad' },
  ]
  return (
    <div class="verdict">
      <p class="subject">
        <strong>{organisationOf(rollup) ?? 'All repositories'}</strong> <span>{longDay(day)}</span>
      </p>
      <h1>{headline(rollup)}</h1>
      <p class="lead">
        {since ? (
          <>
            Since {longDay(since.day)}:{' '}
            <a href="#queue" data-filter="new=1">
              {figure(since.new)} new
            </a>{' '}
            and <a href="#cleared">{figure(since.cleared.length)} cleared</a>.
          </>
        ) : (
          'A check for overdue decisions, documents that no longer match the code, and faults that keep coming back.'
        )}
      </p>
      <Totals of={figures} />
      {all.some(({ isOffline }) => isOffline) && (
        <p class="note">
          <a href="#gaps">Issues and CI were not read</a> in{' '}
          {repositories(all.filter(({ isOffline }) => isOffline).length)}.
        </p>
      )}
    </div>
  )
}

function Kinds({ kinds }: Pick<Rollup, 'kinds'>): VNode {
  return (
    <Section id="kinds" title="By kind">
      <ul class="card kinds">
        {kinds.map(({ kind, todo }) => (
          <li>
            <a href="#queue" data-filter={new URLSearchParams({ kind }).toString()}>
              {kind}
            </a>{' '}
            <strong>{figure(todo)}</strong>
            <Bar share={todo / (kinds[0]?.todo ?? 1)} />
          </li>
        ))}
      </ul>
    </Section>
  )
}

function clearedLines({ since }: Rollup): Phrase[] {
  const { cleared = [], unconfirmed = [] } = since ?? {}
  const unknown = unconfirmed.flatMap(({ items }) => items).length
  return [
    cleared.length === 0 && 'Nothing was cleared.',
    unknown > 0 && `${counted(unknown, 'earlier item')} could not be checked again, and so may still be there.`,
    ...cleared.slice(0, MOST_CLEARED).map(({ repository, message }) => [code(repository), ' ', message]),
    cleared.length > MOST_CLEARED && `${figure(cleared.length - MOST_CLEARED)} more are in the JSON.`,
  ].filter(Boolean)
}

/** One line for each cause, however many it stopped. */
function byCause(lead: string, failures: readonly Failure[]): Phrase[] {
  return Array.from(
    groupBy(failures, ({ reason }) => reason),
    ([reason, all]) => {
      const names = all.map(({ name }) => `\`${name}\``)
      return [`${lead} ${listed(names, MOST_NAMES)}: `, clipped(reason, 400).replace(/\.?$/, '.')]
    },
  )
}

function gapLines({ repositories: all, failed }: Rollup): Phrase[] {
  const partial = all.flatMap(({ name, notChecked }) => notChecked.map((reason) => ({ name, reason })))
  const offline = all.filter(({ isOffline }) => isOffline).length
  return [
    offline > 0 && `Issues and CI were not read in ${repositories(offline)}. \`fleet --with-api\` reads them too.`,
    ...byCause('No report from', failed),
    ...byCause('Not checked in', partial),
  ].filter(Boolean)
}

function pageOf(rollup: Rollup, most: number): string {
  const gaps = gapLines(rollup)
  const { repositories: table, queue, cleared, gaps: missed } = SECTIONS
  return pageText({
    name: organisationOf(rollup) ?? repositories(rollup.totals.repositories),
    sections: [table, queue, ...(rollup.since ? [cleared] : []), ...(gaps.length > 0 ? [missed] : [])],
    body: [
      <Verdict rollup={rollup} />,
      <div class="overview">
        <Section {...table}>
          <Repositories rollup={rollup} />
        </Section>
        {rollup.kinds.length > 0 && <Kinds kinds={rollup.kinds} />}
      </div>,
      <Section
        {...queue}
        caption={
          rollup.totals.todo > 0 && 'For the evidence behind an item, run `decay-radar explain <id>` in its repository.'
        }
      >
        <Queue rollup={withFewerItems(rollup, most)} />
      </Section>,
      rollup.since && (
        <Section {...cleared} caption={`Gone from the queues since ${longDay(rollup.since.day)}.`}>
          <div class="card">
            <Lines of={clearedLines(rollup)} />
          </div>
        </Section>
      ),
      gaps.length > 0 && (
        <Section {...missed} caption="This page says nothing about these, good or bad.">
          <div class="card">
            <Lines of={gaps} />
          </div>
        </Section>
      ),
    ],
  })
}

/** To keep the page within its size, the longest queues lose their ends. */
export function organisationPage(rollup: Rollup): string {
  let most = Math.min(rollup.totals.todo, MOST_ITEMS)
  for (;;) {
    const page = pageOf(rollup, most)
    const bytes = Buffer.byteLength(page)
    if (bytes <= MOST_BYTES || most <= rollup.totals.withTodo) return page
    most = Math.floor((0.95 * most * MOST_BYTES) / bytes)
  }
}
