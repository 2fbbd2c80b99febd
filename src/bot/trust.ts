import { openingMarker, type MarkerKind } from '../checklist/markers.js'
import type { Client } from '../github/client.js'
import { hasWritePermission, type StoredComment } from '../github/issues.js'
import type { Author } from '../model/tracker.js'

/** A client that knows who may write. A failed look-up throws: it never reads as "no". */
export interface Hub extends Client {
  canWrite(author: Author): Promise<boolean>
}

export function hubOf(client: Client): Hub {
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
export async function isTrusted(hub: Hub, author: Author): Promise<boolean> {
  return author.isBot || hub.canWrite(author)
}

export interface OwnComment extends StoredComment {
  kind: string
  words: string[]
}

/** The comments with our marker and an author that we trust. */
export async function ownComments(
  hub: Hub,
  comments: readonly StoredComment[],
  ...kinds: MarkerKind[]
): Promise<OwnComment[]> {
  const own: OwnComment[] = []
  for (const comment of comments) {
    const found = openingMarker(comment.body)
    const isWanted = found !== undefined && kinds.some((kind) => kind === found.kind)
    if (isWanted && (await isTrusted(hub, comment.author)))
      own.push({ ...comment, kind: found.kind, words: found.words })
  }
  return own
}
