import { LIMITS } from '../core/limits.js'
import { paragraph } from '../lib/markdown/nodes.js'
import { toMarkdown } from '../lib/markdown/write.js'
import type { Body } from './body.js'
import { packState } from './codec.js'
import { mark } from './markers.js'
import { printsOf, withNotes, type Note } from './notes.js'
import type { State } from './state.js'
import { checklistView, WHOLE, type Page } from './view/index.js'

const MOST_MEMORY_CHARS = 25_000
const LEAST_MEMORY_CHARS = 4000
/** Less and less, until it fits. Members of groups go first. */
const EXTENTS = [
  WHOLE,
  { ...WHOLE, members: 5 },
  { ...WHOLE, members: 0 },
  ...[5, 2, 0].map((entries) => ({ entries, members: 0 })),
]

export interface Composed {
  body: string
  spills: Map<string, string>
}

/** People's own text in the body. */
export interface TheirText extends Pick<Body, 'before' | 'after'> {
  notes: readonly Note[]
}

/** The whole body, with people's text where they put it. Undefined when that text leaves us no room. */
export function composeBody(
  state: State,
  page: Page,
  { before, after, notes }: TheirText,
  { maySpill = true } = {},
): Composed | undefined {
  for (const most of EXTENTS) {
    const ours = toMarkdown(checklistView(state, page, most))
      .trimEnd()
      .split('\n')
    const { lines, orphans } = withNotes(ours, notes)
    const frame = (memory: string): string =>
      [before, `${mark('start').value}\n${lines.join('\n')}`, `${memory}\n${mark('end').value}`, after, ...orphans]
        .filter((part) => part !== '')
        .join('\n\n')
    const room = LIMITS.bodyChars - frame('').length - 100
    if (room < LEAST_MEMORY_CHARS) continue
    const mostChars = maySpill ? Math.min(room, MOST_MEMORY_CHARS) : Infinity
    const { words, spills } = packState({ ...state, written: printsOf(ours) }, mostChars)
    const body = frame(mark('memory', ...words).value)
    // A comment for the memory is worse than a shorter list of members.
    const isWorthLess = spills.size > 0 && room < MOST_MEMORY_CHARS && most.members > 0
    if (body.length <= LIMITS.bodyChars && !isWorthLess) return { body, spills }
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
