import type { Finding } from '../../core/finding.js'
import type { Rule } from '../../core/rule.js'
import { commandLine, listed, plural } from '../../lib/words.js'

type Item = ReturnType<NonNullable<Rule['grouped']>>

/** The `data` of an `index-outdated` finding. */
export interface Omission {
  id: string
  index: string
  cure: 'mend' | 'hand' | 'tool'
}

const MOST_NAMED = 6

export const RENEW_OR_SUPERSEDE = 'Renew it, or supersede the decision.'

/** One renewal answers all the triggers of a record, so the first speaks for the rest. */
export function firedTogether([first, ...rest]: readonly Finding[]): Item {
  const { message = '', proposal, next } = first ?? {}
  const others = `${rest.length} more of its triggers fired too.`
  return { message: message.replace(RENEW_OR_SUPERSEDE, `${others} $&`), proposal, next }
}

export function omissionAdvice(omissions: readonly Omission[]): Omit<Item, 'message'> & { advice: string } {
  const mendable = omissions.filter(({ cure }) => cure === 'mend')
  const index = mendable[0]?.index
  if (omissions[0]?.cure === 'tool') return { advice: 'It is generated: run its tool again.' }
  if (index === undefined) return { advice: 'Its layout does not show where or how, so add that by hand.' }
  return {
    advice:
      mendable.length < omissions.length
        ? `${omissions.length - mendable.length} must be added by hand.`
        : 'Add what is missing.',
    proposal: { action: `adds the missing rows to \`${index}\``, request: { command: 'mend', paths: [index] } },
    next: [{ command: commandLine('decay-radar', 'mend', index) }],
  }
}

function idsOf(members: readonly Finding[]): string {
  return listed(
    members.map(({ data }) => String(data?.id)),
    MOST_NAMED,
  )
}

export function omittedTogether(members: readonly Finding[]): Item {
  const { advice, ...acts } = omissionAdvice(members.map(({ data }) => data as unknown as Omission))
  return {
    message: `The index \`${members[0]?.group ?? ''}\` does not list ${plural(members.length, 'record')}: ${idsOf(members)}. ${advice}`,
    ...acts,
  }
}

/** No box settles them all: each proposal is a decision of its own, and keeps its own boxes. */
export function stalledTogether(members: readonly Finding[]): Item {
  return {
    message: `${plural(members.length, 'record')} in \`${members[0]?.group ?? ''}\` have been proposed for half a year or more: ${idsOf(members)}. Accept or reject each one that is settled.`,
    next: [
      { when: 'Agreed?', command: 'decay-radar accept <id>' },
      { when: 'If not:', command: 'decay-radar reject <id> --reason <why>' },
    ],
  }
}
