import type { RepositoryLinks } from '../core/links.js'
import { shortDigest } from '../lib/digest.js'
import { list, paragraph, strong, type Contents, type Phrase } from '../lib/markdown/nodes.js'
import { toMarkdown } from '../lib/markdown/write.js'
import { clipped, listed, plural } from '../lib/words.js'
import { countOf, type Delta, type Difference } from './delta.js'
import type { Entry } from './entries.js'
import { mark } from './markers.js'
import { SHOWN_OF_A_RULE } from './reconcile.js'
import type { State } from './state.js'
import { itemPhrase, plainPhrase, reportLink } from './view/phrases.js'

const MOST_IN_A_CHAT = 5

function firstOf(part: Difference, most: number, phraseOf: (entry: Entry) => Phrase): Contents {
  const shown = part.entries.slice(0, most)
  return list([...shown.map(phraseOf), countOf(part) > shown.length && `${countOf(part) - shown.length} more`])
}

/** The comment on what a scan changed. Its marker says which such comment it is, and what it is about. */
export function deltaComment(delta: Delta, state: State, links: RepositoryLinks): string {
  const parts = Object.entries({ New: delta.added, Back: delta.returned, Cleared: delta.cleared })
  const told = parts.filter(([, part]) => countOf(part) > 0)
  const about = told.flatMap(([title, { entries }]) => [
    title,
    ...entries.map(({ id, fingerprint }) => id + fingerprint),
  ])
  const newest = reportLink(state)
  return toMarkdown(
    mark('delta', state.deltas, shortDigest(about.join())),
    paragraph(
      `${state.lastRun ?? ''}: ${listed(told.map(([title, part]) => `${countOf(part)} ${title.toLowerCase()}`))}.`,
      state.isClosed && ' Nothing is open now.',
      newest && [' Report: ', newest],
    ),
    told.map(([title, part]) => [
      paragraph(strong(title)),
      firstOf(part, SHOWN_OF_A_RULE, (entry) => [
        itemPhrase(links, entry),
        title === 'Back' && ` ${entry.returned ?? ''}`,
      ]),
    ]),
  )
}

/** What is new or back, for a chat. Empty when nothing is. */
export function newsSummary({ added, returned }: Delta, links: RepositoryLinks): string {
  const news = { entries: [...added.entries, ...returned.entries], unnamed: added.unnamed }
  if (countOf(news) === 0) return ''
  const where = links.repository ? ` in ${links.repository.name}` : ''
  const text = toMarkdown(
    paragraph(strong(`${plural(countOf(news), 'new thing')} to do${where}`)),
    firstOf(news, MOST_IN_A_CHAT, (entry) => plainPhrase(links, { ...entry, message: clipped(entry.message, 240) })),
  )
  // Slack reads `<!channel>` and `<@U1>` as mentions, whatever stands around them.
  return text.trimEnd().replace(/<(?=[!@#])/g, '<\u200b')
}
