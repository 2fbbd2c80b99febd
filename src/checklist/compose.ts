import { LIMITS } from '../core/limits.js'
import type { RepositoryLinks } from '../core/links.js'
import { shortDigest } from '../lib/digest.js'
import { list, paragraph, strong, type Contents } from '../lib/markdown/nodes.js'
import { toMarkdown } from '../lib/markdown/write.js'
import { listed } from '../lib/words.js'
import type { Body } from './body.js'
import { packState } from './codec.js'
import { mark } from './markers.js'
import { printsOf, withNotes, type Note } from './notes.js'
import { SHOWN_IN_SECTION, type Delta } from './reconcile.js'
import type { Item, State } from './state.js'
import { checklistView, itemPhrase, reportLink } from './view.js'

const MOST_MEMORY_CHARS = 25_000
const LEAST_MEMORY_CHARS = 4000

export interface Composed {
  body: string
  spills: Map<string, string>
}

/** The whole body, with people's text where they put it. Undefined when that text leaves us no room. */
export function composeBody(
  state: State,
  links: RepositoryLinks,
  { before, after }: Pick<Body, 'before' | 'after'>,
  notes: readonly Note[],
): Composed | undefined {
  for (const most of [SHOWN_IN_SECTION, 5, 2, 0]) {
    const ours = toMarkdown(checklistView(state, links, most))
      .trimEnd()
      .split('\n')
    const { lines, orphans } = withNotes(ours, notes)
    const frame = (memory: string): string =>
      [before, `${mark('start').value}\n${lines.join('\n')}`, `${memory}\n${mark('end').value}`, after, ...orphans]
        .filter((part) => part !== '')
        .join('\n\n')
    const room = LIMITS.bodyChars - frame('').length - 100
    if (room < LEAST_MEMORY_CHARS) continue
    const { words, spills } = packState({ ...state, written: printsOf(ours) }, Math.min(room, MOST_MEMORY_CHARS))
    const body = frame(mark('memory', ...words).value)
    if (body.length <= LIMITS.bodyChars) return { body, spills }
  }
  return undefined
}

export function spillComment(digest: string, data: string): string {
  return toMarkdown(
    mark('spill', digest, data),
    paragraph(
      'This comment holds the part of the checklist’s memory that does not fit above. Please leave it in place.',
    ),
  )
}

/** The comment on what a scan changed. Undefined when it changed nothing. */
export function deltaComment(
  { added, cleared, returned }: Delta,
  state: State,
  links: RepositoryLinks,
): string | undefined {
  const counts = [
    added.count > 0 && `${added.count} new`,
    returned.length > 0 && `${returned.length} back`,
    cleared.count > 0 && `${cleared.count} cleared`,
  ].filter((count) => count !== false)
  if (counts.length === 0) return undefined
  const part = (title: string, items: readonly Item[], count: number): Contents =>
    items.length > 0 && [
      paragraph(strong(title)),
      list([
        ...items
          .slice(0, SHOWN_IN_SECTION)
          .map((entry) => [itemPhrase(links, entry), title === 'Back' && ` ${entry.returned ?? ''}`]),
        count > SHOWN_IN_SECTION && `${count - Math.min(items.length, SHOWN_IN_SECTION)} more`,
      ]),
    ]
  const newest = reportLink(state)
  const text = toMarkdown(
    paragraph(
      `${state.lastRun ?? ''}: ${listed(counts)}.`,
      state.isClosed && ' Nothing is open now.',
      newest && [' Report: ', newest],
    ),
    part('New', added.items, added.count),
    part('Back', returned, returned.length),
    part('Cleared', cleared.items, cleared.count),
  )
  // The same change may happen twice in a day, and each time is a comment of its own.
  return `${mark('delta', shortDigest(text, state.deltas)).value}\n\n${text}`
}
