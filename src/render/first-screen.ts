import { placeOf } from '../core/finding.js'
import { shortFileLink, type RepositoryLinks } from '../core/links.js'
import type { GivenAnswer, QueueChanges } from '../core/report.js'
import { tasksOf, type Report } from '../features/index.js'
import {
  code,
  folded,
  item,
  joined,
  list,
  paragraph,
  section,
  strong,
  type Contents,
  type Phrase,
} from '../lib/markdown/nodes.js'
import { clipped, plural } from '../lib/words.js'
import { answerTo, filesOf, listsMembers, ownersOf, shortlist, todosOf, type Todo } from './queue.js'
import type { Sections } from './sections.js'
import { adviceLine } from './text.js'

const TODOS_SHOWN = 7
const LINES_SHOWN = 3
const MOST_PLACES = 2
const MOST_OWNERS = 3

function todoItem(links: RepositoryLinks, todo: Todo): ReturnType<typeof item> {
  const { id, severity, message, members, next = [] } = todo
  const [first] = members
  const place = first && members.length === 1 ? placeOf(first) : undefined
  const files = place ? [place] : filesOf(todo).map(({ path }) => ({ path, line: undefined }))
  const facts = [
    !listsMembers(todo) &&
      joined([
        ...files.slice(0, MOST_PLACES).map(({ path, line }) => shortFileLink(links, path, line)),
        files.length > MOST_PLACES && `and ${files.length - MOST_PLACES} more`,
      ]),
    joined(ownersOf(todo).slice(0, MOST_OWNERS).map(code)),
    ['id ', code(id)],
  ]
  return item(
    [severity === 'error' && [strong('Error:'), ' '], message, ' ', joined(facts, ' · ')],
    list(next.map(({ when, command }) => [when && `${when} `, code(command)])),
  )
}

function queue(report: Report, links: RepositoryLinks, most: number): Contents {
  const [leading, rest] = shortlist(todosOf(report), TODOS_SHOWN)
  const items = (some: readonly Todo[]): ReturnType<typeof item>[] => some.map((todo) => todoItem(links, todo))
  return [
    list(items(leading), { ordered: true }),
    folded(
      `${rest.length} more to do`,
      list([...items(rest.slice(0, most)), rest.length > most && `${rest.length - most} more are in the JSON.`]),
    ),
  ]
}

/** The first few lines, and the rest in a fold. */
function briefly(lines: readonly Phrase[], most: number, total = lines.length): Contents {
  const kept = lines.slice(0, most)
  return [
    list(kept.slice(0, LINES_SHOWN)),
    folded(
      `${total - LINES_SHOWN} more`,
      total > LINES_SHOWN &&
        list([...kept.slice(LINES_SHOWN), total > kept.length && `${total - kept.length} not listed.`]),
    ),
  ]
}

function cited({ path, message }: { path?: string; message: string }): Phrase {
  return [path !== undefined && !message.includes(path) && [code(path), ' — '], clipped(message, 200)]
}

function changesSince(changes: QueueChanges | undefined, most: number): Contents {
  if (!changes) return []
  const { since, added, cleared } = changes
  if (added.count + cleared.count === 0)
    return paragraph(strong(`Since ${since}:`), ' nothing came into the queue or was cleared.')
  return section(
    2,
    `Since ${since}: ${plural(added.count, 'new finding')}, ${cleared.count} cleared`,
    briefly(
      [...added.items.map((one) => ['New: ', cited(one)]), ...cleared.items.map((one) => ['Cleared: ', cited(one)])],
      most,
      added.count + cleared.count,
    ),
  )
}

function answerText({ kind, day, until, reason }: GivenAnswer): Phrase {
  const what = { reviewed: 'Ticked', snoozed: 'Snoozed', dismissed: 'Dismissed' }[kind]
  return [`${what} on ${day}`, until && ` until ${until}`, reason && ` (“${clipped(reason)}”)`]
}

export function answerLines(report: Report): Phrase[] {
  return [...report.findings, ...(report.filter ? [] : tasksOf(report))].flatMap((one) => {
    const answer = answerTo(one, report)
    return answer ? [[answerText(answer), ': ', cited(one)]] : []
  })
}

function answers(report: Report, most: number): Contents {
  const lines = answerLines(report)
  return lines.length > 0 && section(2, `Answered (${lines.length})`, briefly(lines, most))
}

/** The queue, what changed since the last report, and the answers given. Past `most` in a list, entries are counted. */
export function firstScreen(
  report: Report,
  { watching, advice }: Sections,
  links: RepositoryLinks,
  most: number,
): Contents {
  return [
    queue(report, links, most),
    folded(
      `Watching (${watching.length}): fixed often, with no proof of one cause`,
      list(watching.slice(0, most).map(({ id, message }) => [message, ' ', code(id)])),
    ),
    advice.map((one) => paragraph(adviceLine(one))),
    changesSince(report.checklist?.changes, most),
    answers(report, most),
  ]
}
