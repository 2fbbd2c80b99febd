import { openingMarker, type MarkerKind } from '../checklist/markers.js'
import type { Author } from '../core/tracker.js'
import type { Client } from '../github/client.js'
import { hasWritePermission, type StoredComment } from '../github/issues.js'

/** A client that knows who may write. A failed look-up throws: it never reads as "no". */
export interface BotClient extends Client {
  canWrite(author: Author): Promise<boolean>
}

export function botClient(client: Client): BotClient {
  const writers = new Map<string, boolean>()
  return {
    ...client,
    async canWrite({ login }) {
      const answer = writers.get(login) ?? (await hasWritePermission(client, login))
      writers.set(login, answer)
      return answer
    },
  }
}

/** Any bot or writer counts as our author, so that a change of token makes no duplicate. */
export async function isTrusted(client: BotClient, author: Author): Promise<boolean> {
  return author.isBot || client.canWrite(author)
}

export interface OwnComment extends StoredComment {
  kind: string
  words: string[]
}

/** The comments with our marker and an author that we trust. */
export async function ownComments(
  client: BotClient,
  comments: readonly StoredComment[],
  ...kinds: MarkerKind[]
): Promise<OwnComment[]> {
  const own: OwnComment[] = []
  for (const comment of comments) {
    const found = openingMarker(comment.body)
    const isWanted = found !== undefined && kinds.some((kind) => kind === found.kind)
    if (isWanted && (await isTrusted(client, comment.author)))
      own.push({ ...comment, kind: found.kind, words: found.words })
  }
  return own
}
