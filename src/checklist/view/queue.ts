import { sumBy } from 'es-toolkit'
import type { ListItem } from 'mdast'
import type { RepositoryLinks } from '../../core/links.js'
import { groupBy } from '../../lib/collections.js'
import {
  checkbox,
  folded,
  item,
  list,
  paragraph,
  strong,
  type Contents,
  type Phrase,
} from '../../lib/markdown/nodes.js'
import { plural } from '../../lib/words.js'
import { openEntries, type Entry } from '../entries.js'
import { fixKey, SAFE_FIXES, safeItems } from '../fixes.js'
import { offersOf } from '../items.js'
import { mark } from '../markers.js'
import { CHURN_ID, kindOf, umbrellaId } from '../radar-items.js'
import type { Fix, Item, State } from '../state.js'
import { ageOf, fixPhrase, itemPhrase, linked, memberPhrase } from './phrases.js'

/** How much is shown: of one rule, and of one group. */
export interface Extent {
  entries: number
  members: number
}

/** A line without a box. */
export function row(id: string, phrase: Phrase, below?: Contents): ListItem {
  return item([phrase, ' ', mark('row', id)], below)
}

/** A fold in a list needs blank lines around it. */
export function withFold(line: ListItem, fold: Contents[]): ListItem {
  return fold.length === 0
    ? line
    : { ...line, spread: true, children: [...line.children, ...item('', fold).children.slice(1)] }
}

export function membersFold(
  links: RepositoryLinks,
  entry: Entry,
  most: number,
  boxesOf?: (member: Item) => ListItem[],
): Contents[] {
  const { members } = entry
  if (members.length < 2 || most === 0) return []
  const shown = members.filter(({ message }) => message !== '').slice(0, most)
  return folded(
    `The ${members.length} findings`,
    list(
      shown.map((one) =>
        row(
          one.id,
          [memberPhrase(links, one, entry), one.returned && [' ', strong(one.returned)]],
          list(boxesOf?.(one) ?? []),
        ),
      ),
    ),
    members.length > shown.length && paragraph(`${members.length - shown.length} more in the report.`),
  )
}

/** What the radar measured, in its own terms. */
function measuresFold(links: RepositoryLinks, { id }: Entry, { radar }: State): Contents[] {
  const umbrella = radar.umbrellas.find((one) => umbrellaId(one) === id)
  const lines = id === CHURN_ID ? [radar.churn?.proposal] : [umbrella?.row, umbrella?.detail]
  return folded(
    'What was measured (the report explains the terms)',
    list(lines.map((line, index) => line && row(`${id}.${index}`, linked(links, line)))),
  )
}

function approvalBox(key: string, act: string, what: Phrase, given: Fix | undefined, count: number): ListItem {
  const fix = given?.act === act || given?.status === 'refused' ? given : undefined
  const isForFewer = fix?.status === 'opened' && !fix.isApproved && fix.covers && count > 1
  const outcome = fix && ['. ', fixPhrase(fix), isForFewer && ' Tick again to bring it up to date.']
  return checkbox(fix?.isApproved ?? false, [what, outcome, ' ', mark('apply', key, act)])
}

function approvalBoxes(links: RepositoryLinks, entry: Entry, state: State): ListItem[] {
  const { id, members, path } = entry
  return offersOf(entry).map(({ act, action }, place) => {
    const named = path === undefined || action.includes('`') ? action : action.replace(path, () => `\`${path}\``)
    const what = ['Open a pull request that ', linked(links, named, entry)]
    return approvalBox(fixKey(id, place), act, what, state.fixes[fixKey(id, place)], members.length)
  })
}

function entryBox(links: RepositoryLinks, entry: Entry, state: State, most: number): ListItem {
  const { id, fingerprint, severity, returned, members } = entry
  const approvals = approvalBoxes(links, entry, state)
  // Where no one act ends a group, each finding offers its own.
  const boxesOf = (member: Item): ListItem[] =>
    approvals.length > 0 ? [] : approvalBoxes(links, { ...member, members: [member] }, state)
  const back = members.length > 1 ? members.filter((member) => member.returned).length : 0
  const phrase = [
    severity === 'error' && [strong('Error:'), ' '],
    itemPhrase(links, entry, ageOf(entry)),
    returned && [' ', strong(returned)],
    back > 0 && [' ', strong(`${back} of them ${back === 1 ? 'is' : 'are'} back after an answer.`)],
  ]
  return withFold(checkbox(false, [phrase, ' ', mark('item', id, fingerprint)], list(approvals)), [
    ...membersFold(links, entry, most, boxesOf),
    ...measuresFold(links, entry, state),
  ])
}

/** Only where it saves a tick. */
function safeFixesBox(open: readonly Entry[], { fixes }: State): ListItem | undefined {
  const count = open.filter(({ members }) => members.some(({ isSafe }) => isSafe)).length
  if (count < 2 && !(count > 0 && fixes[SAFE_FIXES])) return undefined
  const what = `Open one pull request with every safe fix, for ${count} of these`
  return approvalBox(SAFE_FIXES, SAFE_FIXES, what, fixes[SAFE_FIXES], safeItems(open).length)
}

function verdictOf(count: number, { fixable, notChecked, unread }: State): Phrase {
  if (count === 0) {
    const isWhole = notChecked.length === 0 && !unread
    return [
      strong(isWhole ? 'Nothing to do.' : 'Nothing to do in what was checked.'),
      ' A new finding will be listed here.',
    ]
  }
  const which = count === 1 ? 'it' : fixable === count ? 'each of them' : `${fixable} of them`
  return [strong(`${plural(count, 'thing')} to do.`), fixable > 0 && ` A pull request can do ${which}.`]
}

/** The verdict, then what there is to do. */
export function queueView(state: State, links: RepositoryLinks, most: Extent): Contents {
  const open = openEntries(state)
  const worded = new Set(state.items.map(({ id }) => id))
  const byRule = groupBy(
    open.filter(({ members }) => members.some(({ id }) => worded.has(id))),
    kindOf,
  )
  const shown = new Set([...byRule.values()].flatMap((entries) => entries.slice(0, most.entries)))
  const count = open.length + sumBy(state.backlog, (waiting) => waiting.count)
  const boxes = open.filter((entry) => shown.has(entry)).map((entry) => entryBox(links, entry, state, most.members))
  return [
    paragraph(verdictOf(count, state)),
    list([...boxes, safeFixesBox(open, state)]),
    count > shown.size && paragraph(`${count - shown.size} more in the report. They move up as these are answered.`),
  ]
}
