import { openingMarker } from '../checklist/markers.js'
import { explainFailure, isApiFailure, isTransient } from '../github/failures.js'
import { createComment } from '../github/issues.js'
import type { LiveIssue } from './read-issue.js'
import type { BotClient } from './trust.js'

const MOST_UNSENT = 20
const LONGEST_UNSENT = 8000

/** The comments of one pass over the live issue. */
export interface Outbox {
  /** Never throws for what GitHub does: a comment must stop nothing else. */
  post(body: string): Promise<void>
  /** Those that the next run should look for, and post if they are not there. */
  unsent(): string[]
}

/** A reply is known by its command, and a comment on changes by its number and its subject. */
function identityOf(body: string): string {
  const { kind = '', words = [] } = openingMarker(body) ?? {}
  return [kind, ...words.slice(0, kind === 'delta' ? 2 : 1)].join(' ')
}

/** Each comment is tried once in a run: one whose request failed may be there, though no list shows it yet. */
export function outboxes(client: BotClient, warnings: string[]): (live: LiveIssue) => Outbox {
  const hasFailed = new Map<string, boolean>()
  const send = async (number: number, body: string): Promise<boolean> => {
    try {
      await createComment(client, number, body)
      return false
    } catch (error) {
      if (!isApiFailure(error)) throw error
      const { reason, cure = '' } = explainFailure(error, 'issues: write')
      const next = isTransient(error) ? 'The next run sees to it.' : cure
      const warning = `A comment on the live issue was not posted, because ${reason}. ${next}`.trim()
      if (!warnings.includes(warning)) warnings.push(warning)
      return isTransient(error)
    }
  }
  return ({ issue, own }) => {
    const posted = new Set(own.map(({ body }) => identityOf(body)))
    const unsent = new Map<string, string>()
    return {
      async post(body) {
        if (posted.has(identityOf(body))) return
        const key = identityOf(body).split(' ', 2).join(' ')
        if (!hasFailed.has(key)) hasFailed.set(key, await send(issue.number, body))
        if (hasFailed.get(key) && body.length <= LONGEST_UNSENT) unsent.set(key, body)
      },
      unsent: () => [...unsent.values()].slice(-MOST_UNSENT),
    }
  }
}
