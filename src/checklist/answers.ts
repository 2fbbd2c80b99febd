import type { Day } from '../lib/dates.js'
import { clipped, listed } from '../lib/words.js'
import type { Box } from './body.js'
import { rememberedItems } from './collect-items.js'
import { radarItems } from './radar-items.js'
import type { Answer, Item, State } from './state.js'

/** The part of the state that people change. */
export type Responses = Pick<State, 'answers' | 'fixes' | 'handled'>

/** Body and memory are written together, so a box that disagrees with the memory was changed by a person. */
export function applyBoxes(state: State, boxes: readonly Box[], today: Day): Responses {
  const shown = new Map([...rememberedItems(state), ...radarItems(state.radar, today)].map((item) => [item.id, item]))
  const answers = new Map(Object.entries(state.answers))
  const fixes = new Map(Object.entries(state.fixes))
  for (const { kind, id, fingerprint, isTicked } of boxes) {
    const [answer, fix] = [answers.get(id), fixes.get(id)]
    if (kind === 'apply') {
      if (isTicked && !(fix?.isApproved && fix.act === fingerprint))
        fixes.set(id, { isApproved: true, act: fingerprint, status: 'pending' })
      else if (!isTicked && fix?.status === 'pending') fixes.delete(id)
      else if (!isTicked && fix) fixes.set(id, { ...fix, isApproved: false })
    } else if (isTicked && answer?.fingerprint !== fingerprint)
      answers.set(id, { kind: 'reviewed', fingerprint, day: today, item: shown.get(id) })
    else if (!isTicked && answer?.kind === 'reviewed') answers.delete(id)
  }
  return { answers: Object.fromEntries(answers), fixes: Object.fromEntries(fixes), handled: state.handled }
}

function withoutDayCounts(message: string): string {
  return message.replace(/\d+ days?/g, '')
}

function whatChanged(was: Item | undefined, now: Item): string {
  const fresh = was ? now.cited.filter((citation) => !was.cited.includes(citation)) : []
  if (fresh.length > 0)
    return `New: ${listed(
      fresh.map((citation) => `\`${citation}\``),
      4,
    )}.`
  const wasOther = was !== undefined && withoutDayCounts(was.message) !== withoutDayCounts(now.message)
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
