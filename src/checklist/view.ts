import { uniq } from 'es-toolkit'
import type { ListItem } from 'mdast'
import { shortFileLink, type RepositoryLinks } from '../core/links.js'
import { reportName } from '../core/report-files.js'
import { isStruckByHand, RULES, type TrackedTarget, type TrackedUmbrella } from '../features/index.js'
import { groupBy } from '../lib/collections.js'
import { shortDigest } from '../lib/digest.js'
import {
  checkbox,
  code,
  emphasis,
  folded,
  heading,
  issueNumber,
  item,
  joined,
  lineBreak,
  link,
  list,
  paragraph,
  section,
  small,
  strong,
  struck,
  type Contents,
  type Phrase,
} from '../lib/markdown/nodes.js'
import { clipped, compareText, plural } from '../lib/words.js'
import { mark } from './markers.js'
import { BOX_RULE, boxItems, CHURN_ID, churnItem, isRadarItem, umbrellaItem } from './radar-items.js'
import { headingOf } from './reconcile.js'
import type { Answer, Fix, Item, State } from './state.js'

const HOW_TO_ANSWER =
  'Tick a finding once you have looked at it: it stays quiet until its evidence changes. A box under a finding opens the pull request that it names. Comment `/radar help` for the rest.'
const CHURN_BOX =
  'Operator: declare a CI churn recovery, or decline with `/radar decline`. The radar proposes, and never declares.'

/** Where and what, then in small print the id and `detail`. */
export function itemPhrase(links: RepositoryLinks, entry: Item, detail?: string): Phrase {
  const { id, path, line, message } = entry
  if (isRadarItem(entry)) return [code(id), ' — ', clipped(message, 200)]
  return [
    path !== undefined && [shortFileLink(links, path, line), ' — '],
    message,
    ' ',
    small(joined([code(id), detail], ' · ')),
  ]
}

/** What came of an approval, as the end of a sentence. */
export function fixPhrase({ status, number, url, note }: Omit<Fix, 'isApproved' | 'act'>): Phrase {
  const pull = number !== undefined && issueNumber(number)
  const phrases: Record<Fix['status'], Phrase> = {
    pending: 'It is approved, and the next run opens it.',
    opened: ['See ', pull, '.', note && ` ${note}`],
    merged: [pull, ' is merged.'],
    closed: [pull, ' was closed without a merge, and is not opened again. Reopen it if you want it after all.'],
    blocked: [url && ['The branch is ready: ', link(url, 'open the pull request'), '. '], note],
    refused: `Not done: ${note ?? ''}`,
  }
  return phrases[status]
}

/** A ticked box names the evidence that was answered. */
function boxMark({ id, fingerprint }: Item, answer: Answer | undefined): Phrase {
  return [' ', mark('item', id, answer?.fingerprint ?? fingerprint)]
}

function box(answer: Answer | undefined, entry: Item, phrase: Phrase, ...body: Contents[]): ListItem {
  return checkbox(answer !== undefined, [phrase, boxMark(entry, answer)], ...body)
}

function findingBox(links: RepositoryLinks, entry: Item, { fixes }: State): ListItem {
  const { id, severity, action, firstSeen, runs, returned } = entry
  const fix = action !== undefined && fixes[id]?.act === shortDigest(action) ? fixes[id] : undefined
  const approval =
    action !== undefined &&
    checkbox(fix?.isApproved ?? false, [
      `Open a pull request that ${action}`,
      fix && ['. ', fixPhrase(fix)],
      ' ',
      mark('apply', id, shortDigest(action)),
    ])
  return box(
    undefined,
    entry,
    [
      severity === 'error' && [strong('Error:'), ' '],
      itemPhrase(links, entry, `first-seen: ${firstSeen} · runs: ${runs}`),
      returned && [' ', strong(returned)],
    ],
    list([approval]),
  )
}

function findingSections(state: State, links: RepositoryLinks, most: number): Contents {
  const shown = groupBy(state.items, headingOf)
  const waiting = groupBy(state.backlog, headingOf)
  return uniq([...Object.values(RULES).map((rule) => rule.heading), ...shown.keys()]).map((title) => {
    const items = shown.get(title) ?? []
    const rest =
      Math.max(items.length - most, 0) + (waiting.get(title) ?? []).reduce((sum, { count }) => sum + count, 0)
    return section(
      2,
      title,
      list(items.slice(0, most).map((entry) => findingBox(links, entry, state))),
      rest > 0 && paragraph(`${rest} more in the report. They move up as these are answered.`),
    )
  })
}

function targetSection(target: TrackedTarget, { answers }: State): Contents {
  const { id, headline, firstSeen, runs, notes } = target
  return [
    heading(2, `${id} — ${headline} · first-seen: ${firstSeen} · runs: ${runs}`),
    notes.map((note) => paragraph(emphasis(note))),
    list(boxItems(target).map((entry) => box(answers[entry.id], entry, entry.message))),
  ]
}

function umbrellaRow(umbrella: TrackedUmbrella, { answers }: State): ListItem {
  const entry = umbrellaItem(umbrella, '')
  const row = [issueNumber(umbrella.number), ` — ${umbrella.row}`]
  const [id, detail] = [boxMark(entry, answers[entry.id]), [lineBreak, umbrella.detail]]
  return umbrella.state === 'solved'
    ? checkbox(true, [struck(row), isStruckByHand(umbrella) && id, detail])
    : checkbox(entry.id in answers, [row, id, detail])
}

function radarSections(state: State, most: number): Contents {
  const { targets, umbrellas, churn } = state.radar
  const isPutAway = (id: string): boolean => ![undefined, 'reviewed'].includes(state.answers[id]?.kind)
  const open = targets.filter((target) => target.state !== 'struck' && !isPutAway(target.id))
  const rows = umbrellas
    .filter(({ number }) => !isPutAway(`umbrella-${number}`))
    .sort((a, b) => Number(a.state === 'solved') - Number(b.state === 'solved'))
  const struckOut = targets.filter((target) => target.state === 'struck').slice(0, most)
  return [
    open.slice(0, most).map((target) => targetSection(target, state)),
    open.length > most &&
      paragraph(`${open.length - most} more targets are carried, with their ages. The report lists them.`),
    section(2, 'Targets struck', list(struckOut.map(({ id, notes }) => [struck(id), ' — ', notes.join(' ')]))),
    section(
      2,
      'Umbrellas — re-scored',
      list(rows.slice(0, most * 3).map((umbrella) => umbrellaRow(umbrella, state))),
      rows.length > most * 3 && paragraph(`${rows.length - most * 3} more in the report.`),
    ),
    churn &&
      !isPutAway(CHURN_ID) &&
      section(
        2,
        `CI churn — ${churn.since}`,
        paragraph(churn.proposal),
        list([box(state.answers[CHURN_ID], churnItem(churn), CHURN_BOX)]),
      ),
  ]
}

function answerLine(links: RepositoryLinks, answer: Answer, entry: Item, fix?: Fix): ListItem {
  const { kind, day, until, reason } = answer
  const phrase = [
    itemPhrase(links, { ...entry, message: clipped(entry.message, 160) }, `${kind} ${day}`),
    fix && [' ', fixPhrase(fix)],
  ]
  if (kind === 'reviewed') return box(answer, entry, phrase)
  const said = kind === 'snoozed' ? `Snoozed until ${until ?? ''}` : `Dismissed${reason ? ` (${reason})` : ''}`
  return item([`${said}: `, phrase, !isRadarItem(entry) && [' ', mark('item', entry.id)]])
}

function answeredFold({ answers, fixes }: State, links: RepositoryLinks, most: number): Contents {
  // A ticked radar box stays where it is.
  const answered = Object.values(answers)
    .flatMap((answer) =>
      answer.item && answer.item.rule !== BOX_RULE && !(isRadarItem(answer.item) && answer.kind === 'reviewed')
        ? [{ answer, entry: answer.item }]
        : [],
    )
    .reverse()
    .sort((a, b) => compareText(b.answer.day, a.answer.day))
  return folded(
    `Answered (${answered.length})`,
    list(answered.slice(0, most).map(({ answer, entry }) => answerLine(links, answer, entry, fixes[entry.id]))),
    answered.length > most &&
      paragraph(`${answered.length - most} older answers hold too. \`/radar restore <id>\` takes one back.`),
  )
}

export function reportLink({ report }: State): Phrase {
  return report?.url !== undefined && link(report.url, reportName(report.day, report.run))
}

/** Our part of the live issue, with at most `most` items in a section. */
export function checklistView(state: State, links: RepositoryLinks, most: number): Contents {
  const sections = [findingSections(state, links, most), radarSections(state, most)]
  const newest = reportLink(state)
  return [
    paragraph(joined([newest && ['Newest report: ', newest], `Last run: ${state.lastRun ?? 'none'}`], ' · ')),
    paragraph(state.isClosed ? 'Nothing is open. A new finding reopens this issue.' : HOW_TO_ANSWER),
    sections,
    answeredFold(state, links, most * 3),
    folded(`Not checked (${plural(state.notChecked.length, 'cause')})`, list(state.notChecked)),
  ]
}
