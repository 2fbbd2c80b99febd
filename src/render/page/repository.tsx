import { upperFirst } from 'es-toolkit'
import type { VNode } from 'preact'
import { citeFinding, commitLink, fileLink, linksOf, type RepositoryLinks } from '../../core/links.js'
import { wasMissed } from '../../core/signal.js'
import { FEATURES, type Report } from '../../features/index.js'
import { dayOf } from '../../lib/dates.js'
import { code, joined, strong, type Phrase } from '../../lib/markdown/nodes.js'
import { listed } from '../../lib/words.js'
import { causesOf } from '../coverage.js'
import { byHeading } from '../findings.js'
import { answerLines } from '../first-screen.js'
import { notCheckedLine, unread } from '../gaps.js'
import { inTurns, todosOf, type Todo } from '../queue.js'
import { featureSections, type Sections } from '../sections.js'
import { lesserFindings } from '../text.js'
import { assurance, headline } from '../verdict.js'
import { ChartSection } from './charts/index.js'
import { pageText } from './document.js'
import { Command, Empty, Fold, Lines, Section, Some } from './parts.js'
import { Link, longDay, Words } from './text.js'
import { TodoItem } from './todo.js'

const TODOS_SHOWN = 6

interface Scan {
  report: Report
  todos: readonly Todo[]
  sections: Sections
  links: RepositoryLinks
}

function Verdict({ report, todos, sections: { read }, links }: Scan): VNode {
  const { repository, head, now } = report
  const gaps = notCheckedLine(report)
  const source = joined([longDay(dayOf(now)), head !== null && commitLink(links, head)], ' · ')
  return (
    <div class="verdict">
      <p class="subject">
        {repository && (
          <strong>
            <Link to={repository.url}>{repository.name}</Link>
          </strong>
        )}{' '}
        <span>
          <Words of={source} />
        </span>
      </p>
      <h1>
        <Words of={headline(report, todos.length)} />
      </h1>
      <p class="lead">
        <Words of={todos.length === 0 ? assurance(report, read) : read.length > 0 && `Read ${listed(read)}.`} />
      </p>
      {gaps !== undefined && (
        <p class={unread(report).length > 0 ? 'note warn' : 'note'}>
          <Words of={gaps} /> <a href="#gaps">Details</a>
        </p>
      )}
    </div>
  )
}

function Queue({ report, todos, sections, links }: Scan): VNode {
  const isWhole = unread(report).length === 0
  return (
    <Section id="queue" title="To do">
      {todos.length === 0 ? (
        <Empty isGood={isWhole}>
          <p>{isWhole ? 'Nothing here needs a person today.' : 'Nothing was found, but not everything was read.'}</p>
        </Empty>
      ) : (
        <div class="card">
          <Some of={inTurns(todos)} most={TODOS_SHOWN}>
            {(some) => (
              <ul class="todos">
                {some.map((todo) => (
                  <TodoItem todo={todo} links={links} />
                ))}
              </ul>
            )}
          </Some>
        </div>
      )}
      {sections.advice.length > 0 && (
        <Fold summary="Worth considering">
          {sections.advice.map(({ text, command }) => (
            <div class="inset">
              <p>
                <Words of={text} />
              </p>
              {command !== undefined && <Command command={command} />}
            </div>
          ))}
        </Fold>
      )}
    </Section>
  )
}

/** What asks for no action, under its headings. */
function asides({ report, sections, links }: Scan): [string, Phrase[]][] {
  const ignored = report.ignored ?? []
  const lists: [string, Phrase[]][] = [
    ['Watching: fixed often, with no proof of one cause', sections.watching.map(({ message }) => message)],
    ...byHeading(lesserFindings(report, sections)).map(([heading, findings]): [string, Phrase[]] => [
      heading,
      findings.map((finding) => citeFinding(links, finding)),
    ]),
    ['Answered', answerLines(report)],
    ['Set aside', ignored.map(({ rule, path, by }) => [code(rule), path && [' in ', code(path)], `, by ${by}`])],
  ]
  return lists.filter(([, lines]) => lines.length > 0)
}

function gapsOf({ report, links }: Scan): Phrase[] {
  return [
    ...causesOf(report.signals.filter(wasMissed)).map(({ cause, checks }) => [
      strong(upperFirst(cause)),
      ` Checks that did not run: ${checks}.`,
    ]),
    ...report.skipped.map(({ path, reason }) => [fileLink(links, path), `: ${reason}`]),
  ]
}

export async function repositoryPage(report: Report): Promise<string> {
  const scan = { report, todos: todosOf(report), sections: await featureSections(report), links: linksOf(report) }
  // Charts know nothing of a filter.
  const drawing = report.filter ? [] : FEATURES.filter(({ name }) => report[name] !== undefined)
  const drawn = await Promise.all(drawing.map(async ({ name, charts }) => (await charts?.())?.(report[name], report)))
  const charts = drawn.flatMap((some) => some ?? [])
  const [notes, gaps] = [asides(scan), gapsOf(scan)]
  const queue = { id: 'queue', title: 'To do' }
  const minor = notes.length > 0 && { id: 'notes', title: 'Minor notes' }
  const missed = gaps.length > 0 && { id: 'gaps', title: 'Not checked' }
  return pageText({
    name: report.repository?.name ?? 'Repository',
    sections: [queue, ...charts, minor, missed].filter((section) => section !== false),
    body: [
      <Verdict {...scan} />,
      <Queue {...scan} />,
      charts.map((chart) => <ChartSection chart={chart} links={scan.links} />),
      minor && (
        <Section {...minor} caption="True, but none of them asks for anything today.">
          <div class="card folds">
            {notes.map(([heading, lines]) => (
              <Fold summary={`${heading} (${lines.length})`}>
                <Lines of={lines} most={20} />
              </Fold>
            ))}
          </div>
        </Section>
      ),
      missed && (
        <Section {...missed} caption="This page says nothing about these, good or bad.">
          <div class="card">
            <Lines of={gaps} />
          </div>
        </Section>
      ),
    ],
  })
}
