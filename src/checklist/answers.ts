import type { Day } from '../lib/dates.js'
import { clipped, listed } from '../lib/words.js'
import type { Box } from './body.js'
import { answeredEntries, entriesOf, openEntries, storedWords, type Entry } from './entries.js'
import { withTargetTicks } from './first-layout.js'
import { coveredBy } from './fixes.js'
import { rememberedItems } from './items.js'
import type { Answer, Item, State } from './state.js'

/** The part of the state that people change. */
export type Responses = Pick<State, 'answers' | 'fixes' | 'handled'>

/** A group's box stands for the members that it had when it was drawn. */
function forEachMember(boxes: readonly Box[], entries: readonly Entry[]): Box[] {
  const groups = new Map(entries.map(({ id, fingerprint, members }) => [`${id} ${fingerprint}`, members]))
  return boxes.flatMap((box) => {
    const members = box.kind === 'item' ? groups.get(`${box.id} ${box.fingerprint}`) : undefined
    return members?.map(({ id, fingerprint }) => ({ ...box, id, fingerprint })) ?? box
  })
}

/** Body and memory are written together, so a box that disagrees with the memory was changed by a person. */
export function applyBoxes(state: State, boxes: readonly Box[], today: Day): Responses {
  const shown = rememberedItems(state)
  const open = openEntries(state)
  const entries = [...open, ...answeredEntries(state.answers, storedWords(state)).map(({ entry }) => entry)]
  const answers = new Map(Object.entries(state.answers))
  const fixes = new Map(Object.entries(state.fixes))
  for (const { kind, id, fingerprint, isTicked } of forEachMember(boxes, entries)) {
    const [answer, fix] = [answers.get(id), fixes.get(id)]
    if (kind === 'apply') {
      if (isTicked && !(fix?.isApproved && fix.act === fingerprint))
        fixes.set(id, { isApproved: true, act: fingerprint, status: 'pending', covers: coveredBy(id, open) })
      else if (!isTicked && fix?.status === 'pending') fixes.delete(id)
      else if (!isTicked && fix) fixes.set(id, { ...fix, isApproved: false })
    } else if (isTicked && answer?.fingerprint !== fingerprint)
      answers.set(id, { kind: 'reviewed', fingerprint, day: today, item: shown.get(id) })
    else if (!isTicked && answer?.kind === 'reviewed') answers.delete(id)
  }
  return {
    answers: withTargetTicks(Object.fromEntries(answers), state.radar),
    fixes: Object.fromEntries(fixes),
    handled: state.handled,
  }
}

/** Where the memory of a group's members was lost, its tick still holds if they are the same today. */
export function withGroupTicks(answers: State['answers'], items: readonly Item[]): State['answers'] {
  const ticked = items.filter(({ id, group, isQuiet }) => group && answers[group] && !answers[id] && !isQuiet)
  const spread = entriesOf(ticked, () => undefined).flatMap(({ id: group, fingerprint: seen, members }) => {
    const tick = answers[group]
    return tick?.fingerprint === seen
      ? members.map(({ id, fingerprint }) => [id, { ...tick, fingerprint }] as const)
      : []
  })
  const groups = new Set(ticked.map(({ group }) => group))
  return Object.fromEntries([...Object.entries(answers).filter(([id]) => !groups.has(id)), ...spread])
}

export function withoutDayCounts(message: string): string {
  return message.replace(/\d+ days?/g, '')
}

function whatChanged(was: Item | undefined, now: Item): string {
  const fresh = was ? now.cited.filter((citation) => !was.cited.includes(citation)) : []
  if (fresh.length > 0)
    return `New: ${listed(
      fresh.map((citation) => `\`${citation}\``),
      4,
    )}.`
  const wasOther = was?.message && withoutDayCounts(was.message) !== withoutDayCounts(now.message)
  return wasOther ? `It then read: “${clipped(was.message, 200)}”` : 'What it rests on is no longer the same.'
}

/** Why an answer no longer holds for a finding. Undefined while it does. */
export function lapseOf(
  { kind, fingerprint, day, until, item: was }: Answer,
  item: Item,
  today: Day,
): string | undefined {
  if (fingerprint !== item.fingerprint)
    return `Back, because its evidence has changed since it was ${kind} on ${day}. ${whatChanged(was, item)}`
  return until !== undefined && until <= today ? `Back, because its snooze ended on ${until}.` : undefined
}
