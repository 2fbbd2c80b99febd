import { omit, uniq } from 'es-toolkit'
import { namesIn, type Command } from '../checklist/commands.js'
import { entriesOf, type Entry } from '../checklist/entries.js'
import { offersOf, wordingOf } from '../checklist/items.js'
import { umbrellaId } from '../checklist/radar-items.js'
import type { Change } from '../checklist/receipts.js'
import { leadingNames, namedBy, type Selection } from '../checklist/select.js'
import type { Answer, Fix, Item, Offer, State } from '../checklist/state.js'
import { fixPhrase } from '../checklist/view/phrases.js'
import { queueItems } from '../core/queue.js'
import { isStruckByHand, RULES } from '../features/index.js'
import type { Day } from '../lib/dates.js'
import { paragraph, type Contents } from '../lib/markdown/nodes.js'
import { nearest } from '../lib/suggest.js'
import { clipped, listed, plural } from '../lib/words.js'
import { openApprovedFix, type ApprovalContext } from './approvals.js'
import { USAGE } from './usage.js'

// The commands that name findings.

const MOST_NAMED = 8
const MOST_PULLS = 5

export interface Outcome {
  reply: Contents
  changes?: Change[]
}

export type FindingsContext = ApprovalContext & Selection & Pick<State, 'fixes'>

function quoted(ids: readonly string[]): string {
  const names = ids.map((id) => `\`${id}\``)
  return ids.length > MOST_NAMED ? `${ids.length} findings` : listed(names)
}

/** The ids that the names stand for, and a sentence on each name that stands for none. */
function resolve(
  context: Selection,
  names: readonly string[],
  wantsAnswered = false,
): { ids: string[]; problems: string[] } {
  const problems: string[] = []
  const ids = names.flatMap((name) => {
    const { kind, ids: found = [] } = namedBy(name, context, wantsAnswered) ?? {}
    const word = `“${clipped(name, 60)}”`
    if (kind === undefined) {
      const listedIds = [...context.collected.items.values()].flatMap(({ id, group, isQuiet }) =>
        isQuiet ? [] : [id, group ?? id],
      )
      const meant = nearest(name, [...listedIds, ...Object.keys(RULES)], 3)
      problems.push(
        `Nothing in this list is called ${word}. ${meant ? `Did you mean \`${meant}\`?` : 'Each item ends in its id.'}`,
      )
    } else if (found.length === 0) problems.push(`${word} has no ${wantsAnswered ? 'answer' : 'open finding'}.`)
    else if (kind === 'record' && found.length > 1)
      problems.push(`${word} has several findings: ${quoted(found)}. Name those that you mean, or its file for all.`)
    else return found
    return []
  })
  return { ids: uniq(ids), problems }
}

function itemsNamed(context: Selection, names: readonly string[]): { items: Item[]; problems: string[] } {
  const { ids, problems } = resolve(context, names)
  const gone = ids.filter((id) => !context.collected.items.has(id))
  return {
    items: ids.flatMap((id) => context.collected.items.get(id) ?? []),
    problems: gone.length > 0 ? [...problems, `Not found any more: ${quoted(gone)}.`] : problems,
  }
}

export function answered({ id, fingerprint }: Item, answer: Omit<Answer, 'fingerprint' | 'item'>): Change {
  return { id, answer: { ...answer, fingerprint } }
}

function putAway(
  context: Selection,
  names: readonly string[],
  answer: Parameters<typeof answered>[1],
  said: (what: string) => string,
): Outcome {
  const { items, problems } = itemsNamed(context, names)
  const done = items.length > 0 ? [said(quoted(items.map(({ id }) => id)))] : []
  return { reply: paragraph([...done, ...problems].join(' ')), changes: items.map((item) => answered(item, answer)) }
}

function dismiss(context: Selection, words: readonly string[], day: Day): Outcome {
  const count = Math.max(leadingNames(words, context).length, 1)
  const reason = clipped(words.slice(count).join(' '), 200)
  if (reason === '')
    return { reply: paragraph(`Give a reason, for whoever reads this later: \`/radar ${USAGE.dismiss?.[0] ?? ''}\`.`) }
  const said = (what: string): string => `Dismissed ${what} (“${reason}”), until the evidence changes.`
  return putAway(context, namesIn(words.slice(0, count)), { kind: 'dismissed', day, reason }, said)
}

function restore(context: Selection, names: readonly string[]): Outcome {
  const { ids, problems } = resolve(context, names, true)
  const said = [...problems]
  const restored = ids.filter((id) => {
    const umbrella = context.collected.radar.umbrellas.find((one) => umbrellaId(one) === id && one.state === 'solved')
    if (umbrella ? isStruckByHand(umbrella) : context.answers[id]) return true
    said.push(
      umbrella ? `\`${id}\` was found to be solved, so there is no answer to take back.` : `\`${id}\` is open already.`,
    )
    return false
  })
  if (restored.length > 0) said.unshift(`Restored ${quoted(restored)}.`)
  return { reply: paragraph(said.join(' ')), changes: restored.map((id) => ({ id, answer: null })) }
}

function offerOf({ report }: FindingsContext, entry: Entry): Offer | undefined {
  if (entry.members.length === 1) return offersOf(entry)[0]
  const ids = new Set(entry.members.map(({ id }) => id))
  const [together] = queueItems(
    report.findings.filter(({ id }) => ids.has(id)),
    RULES,
  )
  return together && wordingOf(together, () => false).offers?.[0]
}

async function approve(
  context: FindingsContext,
  key: string,
  { act, action }: Offer,
  members: readonly Item[],
): Promise<Outcome> {
  // A group has one branch, which must keep what was approved for it before.
  const earlier = context.fixes[key]?.status === 'opened' ? (context.fixes[key].covers ?? []) : []
  const covers = members.some(({ id }) => id === key) ? undefined : uniq([...earlier, ...members.map(({ id }) => id)])
  const approved: Fix = { isApproved: true, act, status: 'pending', covers }
  // To name a finding approves it, whatever its answer.
  const fix = await openApprovedFix(
    context,
    key,
    approved,
    omit(
      context.answers,
      members.map(({ id }) => id),
    ),
  )
  return { reply: paragraph(`For the pull request that ${action}: `, fixPhrase(fix)), changes: [{ id: key, fix }] }
}

async function apply(context: FindingsContext, names: readonly string[]): Promise<Outcome> {
  const { items, problems } = itemsNamed(context, names)
  const entries = entriesOf(items, () => undefined).map((entry) => ({ entry, offer: offerOf(context, entry) }))
  const proposed = entries.flatMap(({ entry, offer }) => (offer ? { entry, offer } : []))
  const outcomes: Outcome[] = []
  for (const { entry, offer } of proposed.slice(0, MOST_PULLS))
    outcomes.push(await approve(context, entry.id, offer, entry.members))
  const byHand = entries.flatMap(({ entry, offer }) => (offer ? [] : entry.id))
  if (byHand.length > 0)
    problems.push(`There is no proposal to apply for ${quoted(byHand)}: that needs a person's edit.`)
  const left = proposed.slice(MOST_PULLS).map(({ entry }) => entry.id)
  if (left.length > 0)
    problems.push(
      `One command opens at most ${plural(MOST_PULLS, 'pull request')}. Still to apply: ${listed(
        left.map((id) => `\`${id}\``),
        40,
      )}.`,
    )
  return {
    reply: [outcomes.map(({ reply }) => reply), problems.length > 0 && paragraph(problems.join(' '))],
    changes: outcomes.flatMap(({ changes = [] }) => changes),
  }
}

export function onFindings(
  context: FindingsContext,
  command: Extract<Command, { name: 'snooze' | 'dismiss' | 'restore' | 'apply' }>,
  day: Day,
): Outcome | Promise<Outcome> {
  if (command.name === 'dismiss') return dismiss(context, command.words, day)
  if (command.name !== 'snooze')
    return command.name === 'apply' ? apply(context, command.names) : restore(context, command.names)
  const { names, until } = command
  return putAway(context, names, { kind: 'snoozed', day, until }, (what) => `Snoozed ${what} until ${until}.`)
}
