import type { Finding } from '../../../core/finding.js'
import { groupBy } from '../../../lib/collections.js'
import { daysBetween, type Day } from '../../../lib/dates.js'
import { clipped, compareText, plural } from '../../../lib/words.js'
import { RENEW_OR_SUPERSEDE } from '../groups.js'
import { finding } from '../rules.js'
import type { TestedTrigger } from '../triggers/evaluate.js'

export const ISSUE_SIGNAL = 'trigger-issues'
export const HISTORY_SIGNAL = 'trigger-history'

/** A decision, or a note of deferred items. */
export interface TriggerOwner {
  path: string
  id: string
  /** How a message names it. */
  name: string
  isDeferred?: boolean
  /** What ends a trigger that has fired. */
  acts?: Pick<Finding, 'proposal' | 'next'>
}

function ago(due: Day, today: Day): string {
  const days = daysBetween(due, today)
  return days === 0 ? 'is today' : `passed ${plural(days, 'day')} ago`
}

function classOf({ isTicked, kind, condition }: TestedTrigger): string {
  if (isTicked) return 'FIRED'
  if (condition?.kind === 'date' && condition.firesDayAfter) return 'EXPIRED'
  return kind === 'date' ? 'DATE-FIRED' : kind === 'issue' ? 'ISSUE-FIRED' : 'FIRED'
}

function whatHappened(trigger: TestedTrigger, { isDeferred }: TriggerOwner, today: Day): string {
  const { isTicked, due, note = '', text } = trigger
  const said = `“${clipped(text, 120).replace(/\.$/, '')}”`
  if (isTicked) return `Its trigger ${said} is ticked as fired. ${RENEW_OR_SUPERSEDE}`
  if (isDeferred)
    return `${due ? `The date ${due} ${ago(due, today)}` : note}, so the deferred item ${said} is due. Take it up, or tick it as closed.`
  const cause = due
    ? `${classOf(trigger) === 'EXPIRED' ? 'Its last valid day' : 'Revisit date'} ${due} ${ago(due, today)}`
    : `A revisit trigger fired, as ${note}`
  return `${cause}. ${RENEW_OR_SUPERSEDE}`
}

function wordsOf({ kind, text }: TestedTrigger): string {
  return `${kind} ${text
    .replace(kind === 'date' ? /\P{L}+/gu : /[-‐-―−\s]+/g, ' ')
    .trim()
    .toLowerCase()}`
}

/** A renewed date is the same trigger with new evidence, so dates stay out of the id. They only order triggers with the same words. */
function identities(triggers: readonly TestedTrigger[]): Map<TestedTrigger, string> {
  return new Map(
    [...groupBy(triggers, wordsOf)].flatMap(([words, alike]) =>
      alike
        .toSorted((a, b) => compareText(a.due ?? a.text, b.due ?? b.text))
        .map((trigger, index) => [trigger, `${words} ${index + 1}`] as const),
    ),
  )
}

export function triggerFindings(
  owner: TriggerOwner,
  triggers: readonly TestedTrigger[],
  today: Day,
  dueSoonDays: number,
): Finding[] {
  const isDueSoon = ({ state, due }: TestedTrigger): boolean =>
    state === 'waiting' && due !== undefined && daysBetween(today, due) <= dueSoonDays
  const telling = triggers.filter((trigger) => trigger.state === 'fired' || trigger.isUnreadable || isDueSoon(trigger))
  if (telling.length === 0) return []
  const ids = identities(triggers)
  return telling.flatMap((trigger) => {
    const { state, line, text, due, note = '', kind, isTicked, evidence } = trigger
    const draft = {
      path: owner.path,
      line,
      about: [owner.id, ids.get(trigger) ?? ''],
      facts: [due ?? note, Number(isTicked)],
      evidence: [
        { kind: 'file', path: owner.path, line, quote: clipped(text) },
        ...(evidence ? [evidence] : []),
      ] satisfies Parameters<typeof finding>[0]['evidence'],
    }
    if (state === 'fired') {
      const signal = kind === 'issue' && !isTicked ? ISSUE_SIGNAL : trigger.restsOnHistory ? HISTORY_SIGNAL : undefined
      const message = `${owner.name}: ${whatHappened(trigger, owner, today)}`
      return finding({
        ...draft,
        ...(owner.acts && { ...owner.acts, group: `${owner.path} ${owner.id}` }),
        rule: 'trigger-fired',
        signal,
        message,
        data: { id: owner.id, class: classOf(trigger), kind, due },
      })
    }
    if (trigger.isUnreadable) {
      const advice = kind === 'date' ? 'Write it as YYYY-MM-DD.' : 'Correct it.'
      return finding({
        ...draft,
        rule: 'trigger-unreadable',
        message: `${owner.name}: Its ${kind} trigger can never fire, because ${note}. ${advice}`,
      })
    }
    if (due === undefined) return []
    const when = due === today ? 'today' : `in ${plural(daysBetween(today, due), 'day')}`
    return finding({
      ...draft,
      rule: 'trigger-due-soon',
      message: `${owner.name}: Due for another look on ${due}, ${when}.`,
      data: { due },
    })
  })
}
